import subprocess

import pytest

from tests.building import build, contents
from tests.histories import DOCK, FIXED, branched, pick

NOTE = "Fixed the limit of pods in a dock under a quota."


def bases(base, pr):
    return {(r.pr, r.target, r.basis) for r in base.trace(pr).relations}


@pytest.fixture
def fixed(repo):
    """#1000 is on master, after 1.29 and 1.30 branched."""
    branched(repo, 29, 30).merge(1000, {DOCK: FIXED}, title="Clamp the limit")
    return repo


def test_a_family_and_each_commits_first_release(fixed, tmp_path):
    pick(fixed, 1001, 1000, "v1.30.1", {DOCK: FIXED})
    pick(fixed, 1002, 1000, "v1.29.1", {DOCK: FIXED})
    base = build(tmp_path, {"v1.30.1": {1001: NOTE}, "v1.29.1": {1000: NOTE}}, fixed.path)
    for member in (1000, 1001, 1002):
        trace = base.trace(member)
        assert (trace.originals, trace.backports, len(trace.notes)) == ((1000,), (1001, 1002), 2)
    assert [(c.pr, c.release) for c in trace.commits] == [
        (1002, "v1.29.1"),
        (1001, "v1.30.1"),
        (1000, None),
    ]
    assert base.findings() == []


@pytest.mark.parametrize(
    ("message", "content", "basis"),
    [
        ("Clamp\n\n(cherry picked from commit {sha})", f"{FIXED}\n", "cherry picked from commit"),
        ("Clamp the limit (#1000)", f"{FIXED}\n", "squash subject"),
        ("By hand", FIXED, "patch id"),
        ("By hand", FIXED.replace("clampTo", "roundTo"), None),
    ],
)
def test_a_manual_pick(fixed, tmp_path, message, content, basis):
    message = message.format(sha=fixed.git("rev-parse", "HEAD^2"))
    fixed.git("checkout", "-q", "release-1.30")
    fixed.merge(1001, {DOCK: content}, title="For 1.30", message=message)
    fixed.git("tag", "v1.30.1")
    found = bases(build(tmp_path, repo=fixed.path), 1001)
    assert [(pr, target, basis in why) for pr, target, why in found] == (
        [(1001, 1000, True)] if basis else []
    )


def test_without_history_wording_joins_branches_but_not_one_release(tmp_path):
    other = "Raised the timeout of the dock's health probe."
    releases = {"v1.29.3": {1002: NOTE}, "v1.30.1": {1001: NOTE, 1003: other, 1004: other}}
    base = build(tmp_path, releases | {"v1.31.0": {1000: NOTE}})
    assert bases(base, 1000) == {(1001, 1000, "same wording"), (1002, 1000, "same wording")}
    assert bases(base, 1003) == set()


def test_a_mirrors_flattened_merge(repo, tmp_path):
    def copied(files, message, number):
        repo.commit(files, f"{message}\n\nKubernetes-commit: {number:040}")

    repo.commit({"go.mod": "module k8s.io/dock\n", "dock.go": "package dock\n"})
    copied({}, "Merge pull request #900 from a/start\n\nStart", 1)
    repo.git("tag", "v0.30.0")
    repo.git("checkout", "-q", "-b", "release-1.30")
    copied({"dock.go": FIXED}, "Clamp the limit", 2)
    copied({}, "Merge pull request #1001 from a/automated-cherry-pick-of-#1000-up\n\nPick", 3)
    repo.git("tag", "kubernetes-1.30.1")
    notes = {1001: NOTE, 1005: "Added the `--dock-limit` flag to the kubelet."}
    base = build(tmp_path, {"v1.30.1": notes}, repo.path)
    trace = base.trace(1000)
    assert [(c.pr, c.release) for c in trace.commits] == [(1001, "v1.30.1")]
    assert [(s.path, s.name) for s in trace.symbols] == [("dock.go", "Limit")]
    assert base.findings() == []  # what a mirror lacks is no finding


@pytest.mark.parametrize(
    ("options", "symbols"),
    [
        (["--bare"], ["Limit"]),
        (["--bare", "--filter=blob:none"], []),
        (["--bare", "--depth=1", "--no-single-branch"], []),
    ],
    ids=["bare", "blobless", "shallow"],
)
def test_a_clone_is_only_read_and_what_it_lacks_is_unchecked(fixed, tmp_path, options, symbols):
    pick(fixed, 1001, 1000, "v1.30.1", {DOCK: FIXED})
    fixed.git("config", "uploadpack.allowFilter", "true")
    clone = tmp_path / "clone"
    subprocess.run(["git", "clone", "-q", *options, fixed.path.as_uri(), clone], check=True)
    before = contents(clone)
    base = build(tmp_path / "out", {"v1.30.1": {1001: NOTE}}, clone)
    trace = base.trace(1001)
    assert [symbol.name for symbol in trace.symbols] == symbols
    assert bool(trace.unchecked) != bool(symbols)
    assert (base.findings(), contents(clone)) == ([], before)


def test_a_ref_that_looks_like_an_option_stays_a_ref(fixed, tmp_path):
    fixed.git("update-ref", "refs/heads/--output=x", "master")
    fixed.merge(1010, {"--all/-x.go": "package x\n\nfunc Odd() {}\n"})
    refs = {"v1.31.0": "--output=x", "v1.31.1": "master"}
    base = build(tmp_path, {"v1.31.1": {1010: NOTE}}, fixed.path, refs=refs)
    assert [commit.release for commit in base.trace(1000).commits] == ["v1.31.0"]
    assert [symbol.path for symbol in base.trace(1010).symbols] == ["--all/-x.go"]
