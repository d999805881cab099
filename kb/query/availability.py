"""Which of all the releases have a fix: what `contains` answers, for every one at once."""

from dataclasses import dataclass, replace

from kb.link.fixes import Arrival, Fix, Releases
from kb.query.fixes import Fixes


@dataclass(frozen=True, slots=True)
class Availability:
    arrivals: list[tuple[Arrival, Releases]]
    """Each with the releases that have the fix through it."""
    reverts: list[tuple[Arrival, Releases]]
    """Each with the releases that lost the fix through it."""
    lacking: Releases
    traceable: bool


def availability(fix: Fix, fixes: Fixes, among: Releases) -> Availability:
    arrivals = _through_each(fix, among)
    reverts = []
    if fix.reverts:
        reached = frozenset().union(*(arrival.reaches(among) for arrival in fix.arrivals))
        lost = reached - fix.holding(among)
        reverts = [each for _, revert in fix.reverts for each in _through_each(revert, lost)]
    return Availability(arrivals, reverts, fixes.lacking(fix, among), fix.traceable)


def _through_each(fix: Fix, among: Releases) -> list[tuple[Arrival, Releases]]:
    return [(each, replace(fix, arrivals=(each,)).holding(among)) for each in fix.arrivals]
