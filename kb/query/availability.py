"""Which of all the releases have a fix: what `contains` answers, for every one at once."""

from collections.abc import Hashable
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


class Availabilities:
    def __init__(self, fixes: Fixes, releases: Releases) -> None:
        self._fixes, self._releases = fixes, releases
        self._by_route: dict[Hashable, tuple[list[Releases], Releases]] = {}

    def of(self, fix: Fix) -> Availability:
        held, lacking = self._sets(fix) if fix.reverts else self._shared_sets(fix)
        reverts: list[tuple[Arrival, Releases]] = []
        for _, revert in fix.reverts:
            reached = frozenset().union(*(each.reaches(lacking) for each in fix.arrivals))
            reverts += zip(revert.arrivals, _through_each(revert, reached), strict=True)
        arrivals = list(zip(fix.arrivals, held, strict=True))
        return Availability(arrivals, reverts, lacking, fix.traceable)

    def _sets(self, fix: Fix) -> tuple[list[Releases], Releases]:
        return _through_each(fix, self._releases), self._fixes.lacking(fix, self._releases)

    def _shared_sets(self, fix: Fix) -> tuple[list[Releases], Releases]:
        """Thousands of fixes came by the same releases, and were never reverted."""
        arrivals = ((a.release, a.mainline, a.commit and a.commit.also_in) for a in fix.arrivals)
        route = fix.traceable, *arrivals
        if route not in self._by_route:
            self._by_route[route] = self._sets(fix)
        return self._by_route[route]


def _through_each(fix: Fix, among: Releases) -> list[Releases]:
    return [replace(fix, arrivals=(each,)).holding(among) for each in fix.arrivals]
