"""What notes claim, and how each claim fared."""

from dataclasses import dataclass, field
from enum import StrEnum

from kb.model.locations import Location
from kb.model.value import Value


class Verdict(StrEnum):
    """Gravest first: a note takes the first verdict that any of its claims has."""

    CONTRADICTED = "contradicted"
    SUPERSEDED = "superseded"
    CONFIRMED = "confirmed"
    EXISTS = "exists"
    """The name is in the code. That says nothing of what the note says about it."""
    UNCHECKED = "unchecked"


@dataclass(frozen=True, slots=True, repr=False)
class Claim(Value):
    """One thing that a note says, with its verdict."""

    id: str
    note: str
    kind: str
    """Such as `gate-default`, `removed` or `behaviour`."""
    term: str
    """The name or words that it is about, as written."""
    says: str
    """The claim in plain words, such as "NodeSwap is on by default"."""
    verdict: Verdict
    reason: str
    """What the code says or, when unchecked, why not. Coverage groups by this, so an unchecked
    claim's reason does not repeat the term."""
    releases: tuple[str, ...] = ()
    """The releases whose wording makes this claim; empty for all of the note's."""
    checked_against: str | None = None
    evidence: tuple[Location, ...] = ()
    rule: str | None = None
    declaration: str | None = None
    """`kind:name`, such as `gate:NodeSwap`."""
    superseded_by: str | None = None
    """The id of the later note."""
    compared_with: str | None = None
    """The earlier release that `before` is from, for a claim that something changed."""
    before: dict[str, str] | None = field(default=None, hash=False)
    after: dict[str, str] | None = field(default=None, hash=False)
    """The subject's values there and at `checked_against`; None where it is not declared."""

    def summary(self) -> str:
        return f"{self.verdict}: {self.says} ({self.reason})"
