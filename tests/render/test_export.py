import csv
import io
import json

import networkx
import pytest

from kb.render.export import CsvTable, ExportFormat, exported
from tests.building import build

HOSTILE = {
    1: '=HYPERLINK("http://example.invalid","click") was fixed.',
    2: "--flag is <b>bold</b> & \x01 odd.",
    3: '@everyone, +1, and a plain, quoted "comma".',
}


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    return build(tmp_path_factory.mktemp("hostile"), {"v1.24.2": HOSTILE})


def shape(graph):
    return dict(graph.nodes(data="kind")), sorted(graph.edges(data="relation"))


@pytest.mark.parametrize("name", ["sample_base", "hostile"])
def test_the_graph_reads_back(request, name):
    base = request.getfixturevalue(name)
    graphml = io.BytesIO(exported(base, ExportFormat.GRAPHML))
    links = json.loads(exported(base, ExportFormat.JSON))
    assert base.graph.number_of_edges() > 5
    assert shape(networkx.read_graphml(graphml)) == shape(base.graph)
    assert shape(networkx.node_link_graph(links, edges="edges")) == shape(base.graph)


def rows(base, table):
    return list(csv.DictReader(io.StringIO(exported(base, ExportFormat.CSV, table).decode())))


@pytest.mark.parametrize("table", CsvTable)
def test_no_cell_is_a_formula(hostile, sample_base, table):
    cells = [
        cell
        for base in (hostile, sample_base)
        for row in rows(base, table)
        for cell in row.values()
    ]
    assert cells
    assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]


def test_the_text_survives(hostile):
    assert rows(hostile, CsvTable.NOTES)[0]["text"] == f"'{HOSTILE[1]}"
