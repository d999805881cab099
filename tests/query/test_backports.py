"""Backports without a test, and fixes that missed a branch."""

import json

from tests.building import build, run_kb
from tests.histories import DOCK, FIXED, branched, pick

TEST = {"pkg/dock/dock_test.go": "package dock\n\nfunc TestLimit(t *testing.T) { Limit(1) }\n"}
NOTE = "Fixed the limit of pods in a dock under a quota."


def test_a_backport_that_dropped_its_test(repo, tmp_path):
    branched(repo, 29, 30).merge(1000, {DOCK: FIXED, **TEST})
    pick(repo, 1001, 1000, "v1.30.1", {DOCK: FIXED, **TEST})
    pick(repo, 1002, 1000, "v1.29.1", {DOCK: FIXED})
    pick(repo, 1004, 1003, "v1.29.2", {"README.md": "No code, so no test is due.\n"})
    base = build(tmp_path, repo=repo.path)
    [found] = base.untested_backports()
    assert (found.pr, found.release, found.originals) == (1002, "v1.29.1", (1000,))
    assert found.original_has_test is True
    assert base.untested_backports("1.30") == []
    assert "#1000 has a test" in run_kb("backports", "untested", "--kb", tmp_path).stdout


def test_only_a_branch_that_still_took_patches_missed_a_fix(tmp_path):
    notes = {
        "v1.26.1": {900: "The last patch of a branch that ended before the fix."},
        "v1.27.1": {1010: "Mended a typo in a log."},
        "v1.28.1": {1002: NOTE},
        "v1.29.1": {1011: "Raised the timeout of a probe."},
        "v1.30.1": {1001: NOTE},
        "v1.31.0": {1000: NOTE},
        "v1.31.1": {1012: "Quietened the scheduler."},
    }
    base = build(tmp_path, notes)
    [found] = base.uneven_fixes()
    assert (found.pr, found.reached) == (1000, ("v1.28.1", "v1.30.1", "v1.31.0"))
    assert (found.missed, found.gaps) == (("1.27", "1.29"), ("1.29",))
    assert (base.uneven_fixes("1.29"), base.uneven_fixes("1.26")) == ([found], [])
    printed = run_kb("backports", "uneven", "--format", "json", "--kb", tmp_path).stdout
    assert json.loads(printed)[0]["missed"] == ["1.27", "1.29"]


def test_a_change_of_release_branches_alone_is_due_to_no_later_minor(repo, tmp_path):
    branched(repo, 28, 29, 30)
    for pr, minor in ((1001, 28), (1002, 29)):
        repo.git("checkout", "-q", f"release-1.{minor}")
        repo.merge(pr, {DOCK: FIXED}, title="Clamp the limit on old branches")
        repo.git("tag", f"v1.{minor}.1")
    pick(repo, 1004, 1003, "v1.30.1", {"README.md": "Still supported.\n"})
    base = build(tmp_path, repo=repo.path)
    assert [commit.pr for commit in base.trace(1001).commits] == [1001, 1002]
    assert base.uneven_fixes() == []
