"""How one statement fared against one tree."""

from dataclasses import dataclass

from ingest.declarations.records import Place
from kb.model.claims import Verdict


@dataclass(frozen=True, slots=True)
class Outcome:
    verdict: Verdict
    reason: str
    place: Place | None = None
    suggestion: str | None = None
    """What the code has in the place of the wrong words."""
    certain: bool = False
    """The contradiction does not rest on a guess at what the note means."""
    check: str = ""
    """The kind of claim, which names its finding."""
    declaration: str | None = None


def confirmed(reason: str, place: Place | None = None) -> Outcome:
    return Outcome(Verdict.CONFIRMED, reason, place)


def exists(reason: str, place: Place | None = None) -> Outcome:
    return Outcome(Verdict.EXISTS, reason, place)


def contradicted(
    reason: str, place: Place | None = None, suggestion: str | None = None, *, certain: bool = True
) -> Outcome:
    return Outcome(Verdict.CONTRADICTED, reason, place, suggestion, certain)


def unchecked(reason: str) -> Outcome:
    """Coverage groups by the reason, so it does not repeat the name."""
    return Outcome(Verdict.UNCHECKED, reason)
