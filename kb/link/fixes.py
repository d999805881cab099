"""A fix: where a change and its backports arrived, what reverted them, and who holds it now."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from ingest.notes.records import Advisory
from ingest.releases import canonical, first_holding, in_order, minor, order
from kb.model.history import Commit
from kb.model.notes import Note

Releases = frozenset[str]


@dataclass(frozen=True, slots=True)
class Arrival:
    """The first release of one branch to have a change."""

    pr: int | None
    release: str
    mainline: bool
    """It was on master, so later minors have it too."""
    commit: Commit | None = None
    """None when only a note or an advisory says so."""

    def reaches(self, among: Releases) -> Releases:
        """Those of the releases that got the change this way, reverted since or not."""
        firsts = self.commit.first_releases if self.commit and self.mainline else (self.release,)
        return _reached(firsts, self.mainline, among)

    def precedes(self, other: "Arrival") -> bool:
        if self.release != other.release:
            return bool(self.reaches(frozenset([other.release])))
        own, theirs = self.commit, other.commit
        return bool(own and theirs and (own.date, own.pr) < (theirs.date, theirs.pr))


@dataclass(frozen=True, slots=True)
class Fix:
    """It keeps no set of releases: each question names those that it asks about."""

    arrivals: tuple[Arrival, ...]
    """Oldest release first."""
    reverts: tuple[tuple[int, "Fix"], ...] = ()
    """Each with the member of the family that it names."""
    traceable: bool = False
    """A complete history would show it, so a release whose history does not show it lacks it."""

    def holding(self, among: Releases) -> Releases:
        """Those of the releases that have the change."""
        return frozenset().union(*(self._standing(arrival, among) for arrival in self.arrivals))

    def arrivals_in(self, release: str) -> list[Arrival]:
        """The arrivals by which a release has the change; the last is on its own branch, if any."""
        return [each for each in self.arrivals if self._standing(each, frozenset([release]))]

    def revert_in(self, release: str) -> Arrival | None:
        """What took the change out before a release, unless it came back."""
        if self.arrivals_in(release):
            return None
        reaching = (each for each in self.arrivals if each.reaches(frozenset([release])))
        reverts = (revert for arrival in reaching for revert in self._reverts_of(arrival))
        return next((each for revert in reverts for each in revert.arrivals_in(release)), None)

    def _standing(self, arrival: Arrival, among: Releases) -> Releases:
        reverted = (revert.holding(among) for revert in self._reverts_of(arrival))
        return arrival.reaches(among).difference(*reverted)

    def _reverts_of(self, arrival: Arrival) -> Iterator["Fix"]:
        """A revert counts against every arrival but those that came after it."""
        for target, revert in self.reverts:
            if target == arrival.pr or not any(each.precedes(arrival) for each in revert.arrivals):
                yield revert


def merged(commit: Commit, pr: int | None) -> Iterator[Arrival]:
    for release in commit.first_releases:
        yield Arrival(pr, release, commit.mainline and release == commit.release, commit)


def noted(note: Note, pr: int | None) -> Iterator[Arrival]:
    """What a note first lists in x.y.0 or its pre-releases was on master; in a patch, not."""
    for release in note.releases[:1]:
        yield Arrival(pr, release, mainline=order(release).micro == 0)


def advised(advisory: Advisory) -> Iterator[Arrival]:
    """An advisory names a fix on every branch then alive, so the next minor is born with it."""
    fixed = in_order(filter(None, (canonical(word) for f in advisory.fixed for word in f.split())))
    whole_fix = {minor(release): release for release in fixed}  # if two programs needed one
    yield from (Arrival(None, release, mainline=False) for release in whole_fix.values())
    for major, newest in map(minor, fixed[-1:]):
        yield Arrival(None, f"v{major}.{newest + 1}.0", mainline=True)


@lru_cache(maxsize=1)
def as_one_set(releases: tuple[str, ...]) -> Releases:
    """The same object each time, so that the cache below need not compare a thousand names."""
    return frozenset(releases)


@lru_cache(maxsize=2048)
def _reached(firsts: tuple[str, ...], mainline: bool, among: Releases) -> Releases:
    return frozenset(name for name in among if first_holding(firsts, name, mainline=mainline))
