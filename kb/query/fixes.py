"""A fix: a PR with its backport family, where it landed, and which releases hold it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property

from ingest.notes.records import Advisory
from ingest.releases import canonical, in_order, minor, order
from kb.link.families import Family, family
from kb.link.graph import key_of
from kb.model.history import Commit, Relation, RelationKind
from kb.model.notes import Note
from kb.query import notes
from kb.query.timeline import Timeline
from kb.store import schema
from kb.store.reader import Store


@dataclass(frozen=True, slots=True)
class Landing:
    """The first release of one branch to hold a change."""

    pr: int | None
    release: str
    mainline: bool
    """It was on master, so later minors hold it too."""
    sha: str | None = None
    """The commit; None when only a note says so."""
    date: str = ""


@dataclass(frozen=True)
class Fix:
    timeline: Timeline
    landings: tuple[Landing, ...]
    reverts: tuple[tuple[int, "Fix"], ...] = ()
    """Each with the member of the family that it names."""
    traceable: bool = False
    """A complete history would show it, so a release whose history does not show it lacks it."""

    def reach(self, landing: Landing) -> frozenset[str]:
        return self.timeline.reach(landing.release, mainline=landing.mainline)

    def undone_by(self, landing: Landing) -> list["Fix"]:
        """The reverts that count against a landing: all but those that came before it."""
        return [
            revert
            for target, revert in self.reverts
            if target == landing.pr or not revert.precedes(landing)
        ]

    def precedes(self, other: Landing) -> bool:
        return any(
            other.release in self.reach(own)
            and (own.release != other.release or "" < own.date < other.date)
            for own in self.landings
        )

    def held_through(self, landing: Landing) -> frozenset[str]:
        return self.reach(landing).difference(*(fix.held for fix in self.undone_by(landing)))

    @cached_property
    def held(self) -> frozenset[str]:
        """The releases that have it."""
        return frozenset().union(*map(self.held_through, self.landings))

    @cached_property
    def lacking(self) -> frozenset[str]:
        """The releases known not to have it. Of those in neither set, kb cannot tell."""
        if not self.landings:
            return self.timeline.complete if self.traceable else frozenset()
        last = max((landing.release for landing in self.landings), key=order)
        # What a later release brings as new, master lacked when the earlier minors branched; so
        # these have it only by a backport, which their notes or history would show.
        earlier = self.timeline.before(last) & self.timeline.seen
        searched = self.timeline.complete if self.traceable else ()
        return earlier.union(searched, *map(self.reach, self.landings)) - self.held


class Fixes:
    """Works out each family once."""

    def __init__(self, store: Store, timeline: Timeline, *, mirror: bool) -> None:
        self._store, self._timeline, self._mirror = store, timeline, mirror
        self.relations_of = cache(self._relations_of)
        self.family = cache(self._family)
        self.of_pr = cache(self._of_pr)

    def _family(self, pr: int) -> Family:
        return family(pr, self.relations_of)

    def of_note(self, note: Note) -> list[Fix]:
        """The fixes that a note announces: one for each PR, or the note alone if it cites none."""
        if note.prs:
            return [self.of_pr(pr) for pr in note.prs]
        advised = (landing for cve in note.cves for landing in self._advised.get(cve, ()))
        return [Fix(self._timeline, (*_noted(note, None), *advised))]

    @cached_property
    def _advised(self) -> dict[str, list[Landing]]:
        return {each.cve: list(_fixed(each)) for each in self._store.all(schema.ADVISORY)}

    def _relations_of(self, pr: int) -> tuple[Relation, ...]:
        node, kinds = [f"pr:{pr}"], list(RelationKind)
        edges = self._store.edges_from(node, *kinds) + self._store.edges_to(node, *kinds)
        return tuple(
            Relation(int(key_of(source)), RelationKind(kind), int(key_of(target)), basis)
            for source, kind, target, basis in edges
        )

    def _of_pr(self, pr: int, asking: frozenset[int] = frozenset()) -> Fix:
        """`asking` holds the PRs whose reverts led here, and so ends a circle of reverts."""
        relatives = self.family(pr)
        members = sorted(relatives.members)
        commits = self._store.get(schema.COMMIT, members)
        merged = {commit.pr for commit in commits}
        landings = [landing for commit in commits for landing in _merged(commit)]
        # Where git shows the landing on a branch, it outranks what a note of that branch says.
        shown = {minor(landing.release) for landing in landings}
        for note in notes.citing(self._store, members):
            cited = next((member for member in members if member in note.prs), pr)
            landings += [new for new in _noted(note, cited) if minor(new.release) not in shown]
        asking = asking.union(members)
        reverts = [
            (relation.target, self._of_pr(relation.pr, asking))
            for member in members
            for relation in self.relations_of(member)
            if relation.kind is RelationKind.REVERTS and relation.pr not in asking
        ]
        for commit in self._store.get(schema.BARE_REVERT, members):
            pushed = tuple(replace(landing, pr=None) for landing in _merged(commit))
            reverts.append((commit.pr, Fix(self._timeline, pushed)))
        return Fix(
            self._timeline,
            tuple(sorted(dict.fromkeys(landings), key=lambda landing: order(landing.release))),
            tuple(reverts),
            traceable=bool(merged) and (not self._mirror or merged.issuperset(relatives.originals)),
        )


def _merged(commit: Commit) -> Iterator[Landing]:
    for release in filter(None, (commit.release, *commit.also_in)):
        mainline = commit.mainline and release == commit.release
        yield Landing(commit.pr, release, mainline, commit.sha, commit.date)


def _fixed(advisory: Advisory) -> Iterator[Landing]:
    """An advisory names a fix on every branch then alive, so the next minor is born with it."""
    fixed = in_order(filter(None, (canonical(word) for f in advisory.fixed for word in f.split())))
    yield from (Landing(None, release, mainline=False) for release in fixed)
    for major, newest in map(minor, fixed[-1:]):
        yield Landing(None, f"v{major}.{newest + 1}.0", mainline=True)


def _noted(note: Note, pr: int | None) -> Iterator[Landing]:
    """What a note first lists in x.y.0 or its pre-releases was on master; in a patch, not."""
    for release in note.releases[:1]:
        yield Landing(pr, release, mainline=order(release).micro == 0)
