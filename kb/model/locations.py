"""Places in the source."""

from dataclasses import dataclass

from kb.model.value import Value


@dataclass(frozen=True, slots=True, repr=False)
class Location(Value):
    """A line of a file at `rev`, a tag or commit of the repository. A notes file has no `rev`.

    With no `path`, it is the commit `rev` itself, and `symbol` is its title.
    """

    rev: str | None
    path: str
    line: int
    end_line: int | None = None
    symbol: str | None = None

    @property
    def key(self) -> str:
        return f"{self.rev}:{self.path}:{self.line}"

    def summary(self) -> str:
        if not self.path:
            return f"commit {self.rev:.10} {self.symbol or ''}".rstrip()
        name = f"{self.symbol} in " if self.symbol else ""
        return f"{name}{self.path}:{self.line}" + (f" at {self.rev}" if self.rev else "")


@dataclass(frozen=True, slots=True, repr=False)
class Excerpt(Value):
    """The lines around a location, kept so that a reader needs no clone."""

    location: Location
    first_line: int
    text: str
