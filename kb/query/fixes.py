"""The lineage of pull requests as the store has it, and which releases are known to lack a fix."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any

from ingest.releases import order
from kb.link.fixes import Arrival, Fix, Releases, advised, noted
from kb.link.graph import key_of
from kb.link.lineage import Lineage, RecordOfPr
from kb.model.history import Relation, RelationKind
from kb.model.notes import Note
from kb.query.notes import citing
from kb.query.timeline import Timeline
from kb.store import schema
from kb.store.reader import Store

_RELATION_KINDS = frozenset(RelationKind)


class Fixes(Lineage):
    def __init__(self, store: Store, timeline: Timeline, *, mirror: bool) -> None:
        super().__init__(mirror=mirror)
        self._store, self.timeline = store, timeline
        # One trace asks for the same commits and notes several times.
        self._read = lru_cache(maxsize=64)(self._read_records)

    def _relations(self, pr: int) -> list[Relation]:
        edges = self._store.edges_at(f"pr:{pr}", _RELATION_KINDS)
        return [
            Relation(int(key_of(source)), RelationKind(kind), int(key_of(target)), basis)
            for source, kind, target, basis in edges
        ]

    def _records(self, kind: RecordOfPr, prs: Iterable[int]) -> list[Any]:
        return list(self._read(kind, tuple(prs)))

    def _read_records(self, kind: RecordOfPr, prs: tuple[int, ...]) -> list[Any]:
        if kind == "note":
            return citing(self._store, prs)
        return self._store.get(schema.COMMIT if kind == "commit" else schema.BARE_REVERT, prs)

    def of_note(self, note: Note) -> list[Fix]:
        """The fixes that a note announces: one for each PR, or the note alone if it cites none."""
        if note.prs:
            return [self.fix(pr) for pr in note.prs]
        arrivals = (arrival for cve in note.cves for arrival in self._advised.get(cve, ()))
        return [Fix((*noted(note, None), *arrivals))]

    def lacking(self, fix: Fix, among: Releases) -> Releases:
        """Those of the releases that are known not to have a fix."""
        searched = self.timeline.complete & among if fix.traceable else frozenset()
        if not fix.arrivals:
            return searched
        last = max((arrival.release for arrival in fix.arrivals), key=order)
        # What a later release brings as new, master lacked when the earlier minors branched; so
        # these have it only by a backport, which their notes or history would show.
        earlier = (self.timeline.seen & among) - Arrival(None, last, mainline=True).reaches(among)
        reached = (arrival.reaches(among) for arrival in fix.arrivals)
        return earlier.union(searched, *reached) - fix.holding(among)

    @cached_property
    def _advised(self) -> dict[str, list[Arrival]]:
        return {each.cve: list(advised(each)) for each in self._store.all(schema.ADVISORY)}
