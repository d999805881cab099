"""Pull requests with their commits, notes and relations, as the networkx graph of a build."""

from collections.abc import Iterable
from typing import Any

import networkx

from kb.link.lineage import Lineage, RecordOfPr
from kb.model.history import History, Relation
from kb.model.notes import Note


class HistoryGraph(Lineage):
    """Each edge leaves a pull request's number, and carries the record that it stands for."""

    def __init__(self, history: History, notes: Iterable[Note], *, mirror: bool) -> None:
        super().__init__(mirror=mirror)
        self._graph: networkx.MultiDiGraph[int | str] = networkx.MultiDiGraph()
        edges: list[tuple[int, int | str, str, object]] = [
            *((commit.pr, commit.sha, "commit", commit) for commit in history.commits),
            *((commit.pr, commit.sha, "bare revert", commit) for commit in history.bare_reverts),
            *((pr, note.id, "note", note) for note in notes for pr in note.prs),
            *((each.pr, each.target, each.kind, each) for each in history.relations),
        ]
        for position, (source, target, relation, record) in enumerate(edges):
            self._graph.add_edge(source, target, relation, record=record, position=position)

    def _relations(self, pr: int) -> list[Relation]:
        edges = [*self._graph.out_edges([pr], "record"), *self._graph.in_edges([pr], "record")]
        return [record for _, _, record in edges if isinstance(record, Relation)]

    def _records(self, kind: RecordOfPr, prs: Iterable[int]) -> list[Any]:
        edges = self._graph.out_edges(prs, keys=True, data=True)
        found = {data["position"]: data["record"] for _, _, key, data in edges if key == kind}
        return [found[position] for position in sorted(found)]
