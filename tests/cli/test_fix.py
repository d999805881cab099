"""`kb check --fix`, `--diff` and `--review` on the release team's folder."""

import json

import pytest

from tests.building import changelog, contents, run_kb
from tests.cli.test_check import GATES
from tests.ingest.notes.writing import team_folder

NOTES = {
    101: "Old wording.",
    102: "Pods &amp; nodes start sooner.",
    103: "Use `a&lt;b`.",
    104: "Nothing is wrong here.",
}
MAP = (
    "pr: 101  # by ann\r\nreleasenote:\r\n  text: Undoes &#35;900\r\n    for pods &amp; nodes.\r\n"
)
FOLDER = "release-1.30/release-notes"


@pytest.fixture
def check(repo):
    repo.commit({"go.mod": "module k8s.io/kubernetes\n"}, tag="v1.30.0")
    team_folder(repo.path, NOTES, {"pr-101-map.yaml": MAP.replace("&#35;900", "PR&#35;900")})
    repo.commit({})
    return lambda *options: run_kb("check", FOLDER, "--repo", ".", *options, cwd=repo.path)


def test_fix_corrects_the_maps_once(check, repo):
    done = check("--fix")
    assert done.stdout.splitlines()[-1] == "3 findings fixed in 2 files, 1 left"
    assert repo.git("status", "--short").splitlines() == [
        f"M {FOLDER}/maps/pr-101-map.yaml",
        f"?? {FOLDER}/maps/pr-102-map.yaml",
    ]
    fixed = contents(repo.path / FOLDER)
    assert fixed["maps/pr-101-map.yaml"].decode() == MAP.replace("&#35;", "PR#").replace("amp;", "")
    assert check("--fix").stdout.splitlines()[-1] == "0 findings fixed in 0 files, 1 left"
    assert contents(repo.path / FOLDER) == fixed


def test_diff_writes_nothing(check, repo):
    done = check("--diff")
    assert "+    Pods & nodes start sooner." in done.stdout.splitlines()
    assert done.stderr.splitlines()[-1] == "3 findings would be fixed in 2 files, 1 left"
    assert repo.git("status", "--short") == ""


def test_one_sentence_mends_all_of_a_notes_faults(check):
    mended = "Undoes PR#900 for pods & nodes."
    findings = [f for f in json.loads(check("--format", "json").stdout) if f["prs"] == [101]]
    assert [(f["correction"], f["safe"]) for f in findings] == [(mended, True)] * 2
    first, second, *_ = json.loads(check("--format", "sarif").stdout)["runs"][0]["results"]
    assert first["fixes"] == second["fixes"]
    (change,) = first["fixes"][0]["artifactChanges"]
    assert change["artifactLocation"]["uri"] == f"{FOLDER}/maps/pr-101-map.yaml"
    lines = MAP.replace("&#35;900", "PR&#35;900").splitlines()
    for each in reversed(change["replacements"]):
        row, start, _, end = (number - 1 for number in each["deletedRegion"].values())
        lines[row] = lines[row][:start] + each["insertedContent"]["text"] + lines[row][end:]
    assert lines[2:] == ["  text: Undoes PR#900", "    for pods & nodes."]


def test_a_name_is_mended_in_the_release_and_left_in_its_pre_release(repo):
    gates = "pkg/features/kube_features.go"
    repo.commit({gates: GATES.replace("DockProbes", "Other") % "true"}, tag="v1.29.0")
    repo.commit({gates: GATES % "false"}, tag="v1.30.0")
    note = {101: "Added the `DockProbe` feature gate."}
    text = changelog({"v1.30.0-alpha.1": note, "v1.30.0": note})
    (repo.path / "CHANGELOG.md").write_text(text)
    done = run_kb("check", "CHANGELOG.md", "--repo", ".", "--fix", cwd=repo.path)
    assert (repo.path / "CHANGELOG.md").read_text() == text.replace("DockProbe", "DockProbes", 1)
    assert done.stdout.startswith("partly fixed #101: ")


def test_two_things_for_stdout_are_refused(check):
    done = check("--diff", "--format", "json")
    assert (done.returncode, "Choose one" in done.stderr) == (2, True)
