"""A note has one verdict in a release, whichever command shows it."""

import json

import pytest

from kb.verify.coverage import count_verdicts
from tests.building import build, changelog, run_kb

FLAGS = """package options

import "github.com/spf13/pflag"

func AddFlags(fs *pflag.FlagSet) {
	fs.IntVar(&limit, "max-dock-pulls", 5, "The most pulls at once.")
}
"""
WRONG, RIGHT = (f"The kubelet has the flag `--max-{word}-pulls`." for word in ("dok", "dock"))


@pytest.fixture
def tagged(repo):
    repo.commit({"cmd/kubelet/app/options/options.go": FLAGS}, tag="v1.30.0-beta.0")
    repo.commit({}, tag="v1.30.0")
    return repo


def test_a_fault_that_the_final_notes_mended_stays_with_the_beta(tagged, tmp_path):
    base = build(tmp_path, {"v1.30.0-beta.0": {7: WRONG}, "v1.30.0": {7: RIGHT}}, tagged.path)
    [note] = base.notes()
    final = base.release("v1.30.0").verdicts[note.id]
    assert final in ("exists", "confirmed")
    assert base.verdict(note) == base.graph.nodes[f"note:{note.id}"]["verdict"] == final
    assert base.verdicts() == base.coverage("v1.30.0")[0].notes
    assert base.verdict(note, "v1.30.0-beta.0") == "contradicted"
    assert base.release("v1.30.0-beta.0").verdicts[note.id] == "contradicted"
    beta_alone = count_verdicts([note], base.claims(), checked={"v1.30.0-beta.0"})
    assert beta_alone["contradicted"] == 1


def test_an_error_names_the_tree_that_was_read(tagged, tmp_path):
    (tmp_path / "draft.md").write_text(changelog({"v1.30.0": {7: WRONG}}))
    options = ("--repo", tagged.path, "--rev", "v1.30.0-beta.0", "--format", "json", "--jobs", 1)
    done = run_kb("check", tmp_path / "draft.md", *options)
    [finding] = json.loads(done.stdout)
    assert (finding["checked_against"], finding["releases"]) == ("v1.30.0-beta.0", ["v1.30.0"])
    assert "t v1.30.0-beta.0 (taken for v1.30.0) " in finding["message"]
    assert "older than v1.30.0" in done.stderr
