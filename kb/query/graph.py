"""The graph, or a part of it, as networkx. Importing networkx is slow, so it waits until here."""

from collections.abc import Collection
from typing import TYPE_CHECKING, TypeAlias

from kb.store.reader import Store

if TYPE_CHECKING:
    import networkx

Graph: TypeAlias = "networkx.MultiDiGraph[str]"


def load_graph(store: Store, among: Collection[str] | None = None) -> Graph:
    """Nodes have a `kind` and a `label`; edges a `relation`, which is their key, and a `basis`."""
    import networkx

    bases: dict[tuple[str, str, str], list[str]] = {}
    for source, relation, target, basis in store.edges(among):
        bases.setdefault((source, target, relation), []).append(basis)
    labels = store.labels(among)
    graph: Graph = networkx.MultiDiGraph()
    for node in sorted({*labels, *(among or ()), *(end for edge in bases for end in edge[:2])}):
        kind, _, key = node.partition(":")
        graph.add_node(node, kind=kind, label=labels.get(node, key))
    for (source, target, relation), basis_list in bases.items():
        graph.add_edge(source, target, relation, relation=relation, basis="; ".join(basis_list))
    return graph
