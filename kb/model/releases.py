"""Releases, and how much of each kb could check."""

from dataclasses import dataclass, field

from kb.model.value import Value


@dataclass(frozen=True, slots=True, repr=False)
class Coverage(Value):
    """Counts by verdict for one release."""

    release: str
    notes: dict[str, int]
    claims: dict[str, int]
    unchecked_because: dict[str, int]
    """Unchecked claims, and notes without a claim, by reason; commonest first."""
    support: dict[str, int] = field(default_factory=dict)
    """How many notes have reached each rung of support. That confirms none of them."""

    def summary(self) -> str:
        counts = ", ".join(f"{count} {verdict}" for verdict, count in self.notes.items() if count)
        return f"{self.release} notes: {counts or 'none'}"


@dataclass(frozen=True, slots=True, repr=False)
class ReleaseInfo(Value):
    """A Kubernetes release that has notes, a tree or both, and what kb had of it."""

    name: str
    listed: bool
    """Its notes were read."""
    rev: str | None
    """The tag or commit of its own tree."""
    checked_against: str | None
    """The release whose tree stands for it: its own, else the nearest later one of its minor."""
    complete: bool
    """Its whole git history was read."""
    coverage: Coverage
    traced: bool = False
    """Every commit since the release before it was read."""
    missing_files: int | None = None
    """How many source files of its tree the clone lacked; None if that is not known."""
    missing_diffs: int | None = None
    """Of how many of its pull requests the clone lacked the changes; None if that is not known."""

    def summary(self) -> str:
        return f"{self.coverage.summary()}; tree {self.checked_against or 'unknown'}"
