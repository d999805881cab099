"""The code and tests behind a commit."""

from dataclasses import dataclass
from enum import StrEnum

from ingest.releases import span
from kb.model.value import Value


@dataclass(frozen=True, slots=True, repr=False)
class Symbol(Value):
    """A Go declaration that a commit changed. A method is named `Type.Method`."""

    path: str
    name: str
    kind: str = "function"
    """`function`, `method`, `type`, `constant` or `variable`."""
    change: str = "changed"
    """`added`, `changed` or `removed`."""
    line: int = 0


@dataclass(frozen=True, slots=True, repr=False)
class LinkedTest(Value):
    """A Go test, or a Ginkgo spec named by its text, and why it is linked."""

    path: str
    name: str
    basis: str = "changed"
    """Such as "added", "changed", "changed helper newPod" or "calls Cloud.updateNodeCaches"."""
    line: int = 0
    exercises: tuple[str, ...] = ()
    """The names of the changed symbols that it calls."""


@dataclass(frozen=True, slots=True, repr=False)
class Change(Value):
    """What one commit did to the source."""

    sha: str
    files: tuple[str, ...] = ()
    """Every changed path, generated and vendored ones too."""
    symbols: tuple[Symbol, ...] = ()
    tests: tuple[LinkedTest, ...] = ()
    """The tests that it added or changed."""
    calling_tests: tuple[LinkedTest, ...] = ()
    """Other tests, which call what it changed."""
    unchecked: tuple[str, ...] = ()
    """What could not be read, and why."""


class Presence(StrEnum):
    PRESENT = "present"
    MOVED = "moved"
    GONE = "gone"
    UNCHECKED = "unchecked"


@dataclass(frozen=True, slots=True, repr=False)
class SymbolSpan(Value):
    """Where the symbol or test once linked as `name` in `path` stands from `first` to `last`."""

    name: str
    path: str
    first: str
    last: str
    presence: Presence
    now_at: str | None = None
    """Its path in those releases, unless it is gone."""
    now_named: str | None = None
    """Its name in those releases, if it was exported or unexported."""

    def summary(self) -> str:
        return f"{self.name} {span(self.first, self.last)} {self.presence} {self.now_at or ''}"


@dataclass(frozen=True, slots=True, repr=False)
class CodeLinks(Value):
    changes: tuple[Change, ...] = ()
    spans: tuple[SymbolSpan, ...] = ()
