"""Traces, look-ups and the manners of results, on the sample and on real data."""

import dataclasses
import subprocess
import sys

import networkx
import pandas
import pytest

import kb
from tests.building import build


def names(rows):
    return [row.name for row in rows]


def test_a_trace_is_the_same_from_any_member(sample_base):
    original, pick = sample_base.trace(150), sample_base.trace("#153")
    assert (original.originals, original.backports) == ((150,), (151, 153))
    assert dataclasses.astuple(original)[1:] == dataclasses.astuple(pick)[1:]
    assert names(pick.symbols) == ["Delay"]
    assert "TestDelayAfterManyCrashes" in names(pick.tests)
    assert [(b.minor, b.release, b.gap) for b in pick.branches] == [
        ("1.22", "v1.22.2", False),
        ("1.23", None, True),
        ("1.24", "v1.24.2", False),
        ("1.25", "v1.25.0-alpha.1", False),
    ]


def test_a_traces_graph_is_a_subgraph(sample_base):
    part = sample_base.trace(130).graph
    assert isinstance(part, networkx.MultiDiGraph)
    assert networkx.utils.graphs_equal(part, sample_base.graph.subgraph(part))
    assert part.edges["pr:131", "pr:130", "backport_of"]["basis"]


def test_nodes_carry_what_people_filter_on(sample_base):
    note, pr = sample_base.graph.nodes["note:1.24-131"], sample_base.graph.nodes["pr:131"]
    assert (note["sigs"], note["kinds"]) == (("Apps", "Network"), ("bug",))
    assert (note["verdict"], note["date"], pr["date"]) == ("contradicted", *["2022-03-20"] * 2)


def test_links_follow_a_move_and_go_stale(repo, tmp_path):
    old, new = (
        "package a\n\nfunc Keep() int {\n\treturn 1\n}\n",
        "package a\n\nfunc Keep() int {\n\treturn 2\n}\n",
    )
    repo.commit({"a/a.go": old}, tag="v1.22.0")
    repo.merge(10, {"a/a.go": new})
    repo.git("tag", "v1.22.1")
    repo.commit({"a/a.go": None, "a/b.go": new}, tag="v1.22.2")
    repo.commit({"a/b.go": "package a\n"}, tag="v1.22.3")
    base = build(tmp_path / "out", {"v1.22.1": {10: "Mended a count."}}, repo.path)

    fates = [base.trace(10, at=at).symbols[0].fate for at in ("v1.22.1", "v1.22.2", None)]
    assert fates == ["", "moved to a/b.go by v1.22.2", "stale: gone by v1.22.3"]
    assert [span.presence for span in base.symbol("Keep").history] == ["present", "moved", "gone"]


@pytest.mark.parametrize(
    "typed",
    [
        "Delay",
        "restart.Delay",
        "pkg/kubelet/restart/delay.go:Delay",
        "pkg/kubelet/restart/delay.go",
    ],
)
def test_a_symbol_by_name_or_path(sample_base, typed):
    found = sample_base.symbol(typed)
    assert {150, 151, 153} <= {pr for note in found.notes for pr in note.prs}
    assert "TestDelayAfterManyCrashes" in names(found.tests)


def test_a_method_by_its_bare_name(sample_base):
    assert sample_base.symbol("ListImages").rules == ("pinned-images",)


def test_a_gates_history_and_notes(sample_base):
    gate = sample_base.gate("ProbeHandoff")
    assert [(span.first, span.state["stage"]) for span in gate.history] == [
        ("v1.22.0", "Alpha"),
        ("v1.23.0", "Beta"),
    ]
    assert [note.prs for note in gate.notes] == [(101,), (110,)]
    assert sample_base.flag("legacy-log-links") == sample_base.flag("--legacy-log-links")


def test_diff_marks_the_changes_that_no_note_names(sample_base):
    found = sample_base.diff("v1.22.0", "v1.23.0")
    assert {(c.name, c.change, c.mentioned) for c in found.declarations} == {
        ("ProbeHandoff", "changed", True),
        ("--max-parallel-pulls", "added", False),
    }
    assert ("pinned-images", "absent", "violated") in [
        (r.rule, r.before, r.after) for r in found.rules
    ]


def test_a_release_counts_each_note_once(sample_base):
    release = sample_base.release("1.24.1")
    assert sum(release.coverage.notes.values()) == len(release.notes)
    assert [release.coverage] == sample_base.coverage("v1.24.1")
    assert release.verdicts[release.findings[0].note] == "contradicted"


def test_a_release_without_a_tree_is_unchecked(tmp_path):
    base = build(tmp_path, {"v1.24.2": {1: "Mended."}})
    assert {result.verdict for result in base.rules(release="v1.24.2")} == {"unchecked"}
    assert "code unchecked" in repr(base.diff("v1.24.2", "v1.24.2"))


def test_results_are_frozen_brief_and_fit_for_pandas_and_jupyter(sample_base):
    base = sample_base
    results = [
        *(base.trace(130), base.release("v1.24.1"), base.contains(130, "v1.24.1")),
        *(base.diff("v1.22.0", "v1.24.2"), base.rule("endpoint-filter"), base.symbol("Delay")),
        *(base.gate("ProbeHandoff"), base.findings()[0], base.search("pods")[0]),
    ]
    for result in results:
        assert len(repr(result)) < 220
        assert result._repr_html_().startswith("<table>")
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(result, dataclasses.fields(result)[0].name, None)
    assert set(pandas.DataFrame(base.findings())["severity"]) == {"error", "warning", "info"}
    assert list(pandas.DataFrame(base.trace(150).commits)["pr"]) == [153, 151, 150]


def test_a_note_stays_text_in_jupyter(tmp_path):
    found = build(tmp_path, {"v1.24.2": {1: "Shows <img src=x> now."}}).search("shows")
    for html in (found._repr_html_(), found[0]._repr_html_()):
        assert "&lt;img src=x&gt;" in html


def test_a_trace_needs_no_heavy_import(sample_folder):
    program = f"import kb, sys; kb.load({str(sample_folder)!r}).trace(130); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    assert not {"networkx", "git", "tree_sitter", "markdown_it", "rich"} & set(done.stdout.split())


def test_the_public_names():
    assert set(kb.__all__) >= {"load", "KnowledgeBase", "Trace", "Finding", "InputError"}
    assert all(hasattr(kb, name) for name in kb.__all__)


def test_the_real_garbage_collector_fix(real_base):
    found = real_base.trace(61201)
    assert found.backports == (61317,)
    assert [(commit.pr, commit.release) for commit in found.commits] == [(61317, "v1.9.6")]
    assert names(found.symbols) == ["GarbageCollector.Sync"]
    assert "TestGarbageCollectorSync" in names(found.tests)


def test_the_real_endpoint_filter_and_its_move(real_base):
    found = real_base.symbol("ShouldPodBeInEndpoints")
    assert "endpoint-filter" in found.rules
    assert "TestShouldPodBeInEndpoints" in names(found.tests)
    assert (110258,) in [note.prs for note in found.notes]
    assert [(span.first, span.last, span.presence) for span in found.history] == [
        ("v1.19.2", "v1.19.2", "present"),
        ("v1.23.13", "v1.23.13", "present"),
        ("v1.28.7", "v1.28.7", "moved"),
    ]
