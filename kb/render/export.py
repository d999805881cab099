"""The knowledge base for other programs: GraphML, node-link JSON and CSV."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from enum import StrEnum

import msgspec

from kb.model.notes import Note
from kb.model.support import Support
from kb.model.value import Value
from kb.query.base import KnowledgeBase
from kb.query.graph import Graph
from kb.verify.coverage import by_note, verdict_in

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")
_COLUMNS = {
    "notes": ("id", "releases", "prs", "section", "kinds", "sigs", "authors", "text", "source"),
    "claims": ("id", "note", "kind", "term", "says", "verdict", "reason", "checked_against"),
    "findings": (
        *("id", "check", "severity", "releases", "prs", "term", "suggestion", "message"),
        *("checked_against", "evidence"),
    ),
}


class ExportFormat(StrEnum):
    GRAPHML = "graphml"
    JSON = "json"
    CSV = "csv"


class CsvTable(StrEnum):
    EDGES = "edges"
    NODES = "nodes"
    NOTES = "notes"
    CLAIMS = "claims"
    FINDINGS = "findings"


def exported(base: KnowledgeBase, form: ExportFormat, table: CsvTable = CsvTable.EDGES) -> bytes:
    import networkx

    if form is ExportFormat.CSV:
        return _csv(_table(base, table))
    if form is ExportFormat.JSON:
        return msgspec.json.encode(networkx.node_link_data(base.graph, edges="edges")) + b"\n"
    return _graphml(base.graph)


def _graphml(graph: Graph) -> bytes:
    import networkx

    graph = graph.copy()
    for _, attributes in graph.nodes(data=True):  # GraphML has no lists
        attributes.update({name: _cell(value) for name, value in attributes.items()})
    written = io.BytesIO()
    networkx.write_graphml_xml(graph, written, named_key_ids=True)
    # XML has no way to spell a control character.
    return _NOT_XML.sub("\ufffd", written.getvalue().decode()).encode()


def _table(base: KnowledgeBase, table: CsvTable) -> list[Sequence[object]]:
    """The header and the rows."""
    if table is CsvTable.NODES:
        nodes = ((node, d["kind"], d["label"]) for node, d in base.graph.nodes(data=True))
        return [("id", "kind", "label"), *nodes]
    if table is CsvTable.EDGES:
        label = {node: d["label"] for node, d in base.graph.nodes(data=True)}
        edges = (
            (source, d["relation"], target, d["basis"], label[source], label[target])
            for source, target, d in base.graph.edges(data=True)
        )
        return [("source", "relation", "target", "basis", "source_label", "target_label"), *edges]
    columns = _COLUMNS[table]
    values = getattr(base, table)()
    rows = [[getattr(value, column) for column in columns] for value in values]
    if table is not CsvTable.NOTES:
        return [columns, *rows]
    fared = _verdicts_and_support(base, values)
    return [
        (*columns, "verdict", "support", "support_evidence"),
        *([*row, *fared[note.id]] for note, row in zip(values, rows, strict=True)),
    ]


def _verdicts_and_support(
    base: KnowledgeBase, notes: Sequence[Note]
) -> dict[str, tuple[object, ...]]:
    """Of each note in its `release`, whose wording the row has."""
    made = by_note(base.claims())
    supports: dict[str, Support] = {note.id: {} for note in notes}
    own_release = {note.id: note.release for note in notes if note.releases}
    for name in {info.name for info in base.releases}.intersection(own_release.values()):
        listed = base.release(name).support.items()
        supports |= {note: support for note, support in listed if own_release[note] == name}
    return {
        note.id: (verdict_in(note, made[note.id]), tuple(rungs), tuple(rungs.values()))
        for note, rungs in zip(notes, supports.values(), strict=True)
    }


def _csv(rows: Iterable[Sequence[object]]) -> bytes:
    written = io.StringIO()
    csv.writer(written).writerows([_as_text(_cell(value)) for value in row] for row in rows)
    return written.getvalue().encode()


def _cell(value: object) -> str:
    if isinstance(value, tuple):
        return " | ".join(map(_cell, value))
    return value.summary() if isinstance(value, Value) else "" if value is None else str(value)


def _as_text(cell: str) -> str:
    """Put an apostrophe before what a spreadsheet would take for a formula.

    >>> _as_text("--from-env-file"), _as_text("a=b")
    ("'--from-env-file", 'a=b')
    """
    return f"'{cell}" if _FORMULA.match(cell) else cell
