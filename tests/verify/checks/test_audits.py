"""The notes against the history."""

import pytest

from tests.building import build, changelog, run_kb
from tests.histories import BROKEN, DOCK, FIXED, branched, pick

NOTE = "Fixed the limit of pods in a dock under a quota."
OTHER = {"pkg/dock/other.go": "package dock\n\nfunc Other() { somethingElseEntirely() }\n"}


@pytest.fixture
def audit(repo, tmp_path):
    def findings(check, releases):
        return build(tmp_path, releases, repo.path).findings(check=check)

    return findings


@pytest.fixture
def fixed(repo):
    branched(repo, 28, 29, 30).merge(1000, {DOCK: FIXED})
    return repo


@pytest.mark.parametrize(
    ("releases", "message"),
    [
        ({"v1.30.2": {1000: NOTE}}, None),
        ({"v1.30.2": {1001: NOTE}}, None),
        ({"v1.30.1": {1001: NOTE}}, "shipped in v1.30.2"),
        ({"v1.30.2": {1003: NOTE}}, "already in v1.30.1"),
        ({"v1.30.2": {1234: NOTE}}, "has no commit of #1234"),
        ({"v1.30.9": {1234: NOTE}}, None),  # no tag, so nothing is known
    ],
)
def test_a_note_in_the_wrong_release(fixed, audit, releases, message):
    pick(fixed, 1003, 1002, "v1.30.1", OTHER)
    pick(fixed, 1001, 1000, "v1.30.2", {DOCK: FIXED})
    found = audit("misplaced-note", releases)
    assert [message in finding.message for finding in found] == ([True] if message else [])


@pytest.mark.parametrize(
    ("steps", "flagged"),
    [(["revert", "tag"], True), (["tag", "revert"], False), (["revert", "again", "tag"], False)],
)
def test_a_note_for_a_reverted_change(fixed, audit, steps, flagged):
    actions = {
        "revert": lambda: fixed.merge(1001, {DOCK: BROKEN}, branch="revert-1000-topic"),
        "again": lambda: fixed.merge(1002, {DOCK: FIXED}, branch="revert-1001-revert-1000-topic"),
        "tag": lambda: fixed.git("tag", "v1.31.0"),
    }
    for step in steps:
        actions[step]()
    found = audit("reverted-note", {"v1.31.0": {1000: NOTE}})
    assert [(f.severity, f.prs) for f in found] == ([("error", (1000,))] if flagged else [])


@pytest.mark.parametrize(
    ("files", "releases", "severities"),
    [
        ({DOCK: FIXED}, {"v1.30.1": {1000: NOTE}}, []),
        ({DOCK: FIXED}, {"v1.30.1": {7: "Other."}}, ["info"]),
        ({DOCK: FIXED}, {"v1.30.1": {7: "Other."}, "v1.31.0": {1000: NOTE}}, ["warning"]),
        ({"pkg/dock/dock_test.go": "package dock\n"}, {"v1.30.1": {7: "Other."}}, []),
    ],
    ids=["noted", "noted nowhere", "noted on master", "tests only"],
)
def test_a_pick_without_a_note(fixed, audit, files, releases, severities):
    pick(fixed, 1001, 1000, "v1.30.1", files)
    assert [finding.severity for finding in audit("unnoted-backport", releases)] == severities


@pytest.mark.parametrize(
    ("between", "gaps"),
    [(OTHER, [("v1.29.1",)]), ({DOCK: FIXED}, []), ({DOCK: None}, [])],
    ids=["missed", "mended by another PR", "never had the code"],
)
def test_a_backport_gap(fixed, audit, between, gaps):
    pick(fixed, 1001, 1000, "v1.30.1", {DOCK: FIXED})
    pick(fixed, 1002, 1000, "v1.28.1", {DOCK: FIXED})
    pick(fixed, 1004, 1003, "v1.29.1", between)
    assert [f.releases for f in audit("backport-gap", {"v1.30.1": {1001: NOTE}})] == gaps


@pytest.mark.parametrize(("claimed", "right"), [("1.30.1", ["1.30.2"]), ("1.30.2", [])])
def test_where_a_regression_came_from(repo, audit, claimed, right):
    branched(repo, 30, files={DOCK: FIXED})
    pick(repo, 1001, 1000, "v1.30.1", OTHER)
    pick(repo, 1003, 1002, "v1.30.2", {DOCK: BROKEN})
    pick(repo, 1005, 1004, "v1.30.3", {DOCK: FIXED})
    releases = {"v1.30.3": {1005: f"Fixed a regression introduced in {claimed} in docks."}}
    assert [finding.suggestion for finding in audit("regression-origin", releases)] == right


@pytest.mark.parametrize(
    ("title", "files", "severities"),
    [
        ("Mend the dock", {DOCK: FIXED}, ["info"]),
        ("Security fix for the dock", {DOCK: FIXED}, ["warning"]),
        ("Update the changelog", {"CHANGELOG.md": "# v1.30.1\n"}, []),
    ],
)
def test_a_fix_merged_straight_into_a_branch(repo, audit, title, files, severities):
    branched(repo, 30).git("checkout", "-q", "release-1.30")
    repo.merge(1001, files, title=title)
    repo.git("tag", "v1.30.1")
    found = audit("unnoted-backport", {"v1.30.1": {7: "Other."}})
    assert [finding.severity for finding in found] == severities
    assert all("merged straight into the branch" in finding.message for finding in found)


@pytest.mark.parametrize(
    ("since", "tagged", "skipped"),
    [
        ("v1.30.2", False, ["v1.30.2"]),
        ("v1.30.2", True, ["v1.30.2"]),
        (None, True, ["v1.30.2"]),
        (None, False, []),  # the number may never have been used
        ("v1.30.1", True, []),  # the later section covers both
    ],
)
def test_a_release_that_the_changelog_skips(fixed, tmp_path, since, tagged, skipped):
    pick(fixed, 1003, 1002, "v1.30.1", OTHER)
    pick(fixed, 1001, 1000, "v1.30.2", {DOCK: FIXED})
    pick(fixed, 1005, 1004, "v1.30.3", {"README.md": "Docks.\n"})
    if not tagged:
        fixed.git("tag", "-d", "v1.30.2")
    text = changelog({"v1.30.1": {1003: "Other."}, "v1.30.3": {1005: "Documented docks."}})
    if since:
        text = text.replace("# v1.30.3\n", f"# v1.30.3\n\n## Changelog since {since}\n")
    (tmp_path / "notes.md").write_text(text)
    base = build(tmp_path, repo=fixed.path, notes=(tmp_path / "notes.md",))
    assert [finding.term for finding in base.findings(check="skipped-release")] == skipped
    [unnoted] = base.findings(check="unnoted-backport")
    assert (unnoted.prs, unnoted.releases) == ((1000, 1001), ("v1.30.3",))
    assert ("in v1.30.2 without" if tagged else "in v1.30.3 or before") in unnoted.message


def test_an_audit_that_cannot_run_says_so(fixed, tmp_path):
    pick(fixed, 1001, 1000, "v1.30.2", {DOCK: FIXED})
    (tmp_path / "draft.md").write_text(changelog({"v1.30.2": {1000: NOTE}}))
    done = run_kb("check", tmp_path / "draft.md", "--repo", fixed.path, "--jobs", 1)
    assert "unnoted-backport is unchecked for v1.30.2: the clone lacks the tag" in done.stderr
