from itertools import groupby

import pytest

from ingest.git.repository import Repository
from kb.sample.repository import build_sample
from kb.sample.story import MergeStep, Replacement, Story

ONLY = "`ready` condition is true only for pods that are not terminating"


def test_the_commit_ids_do_not_depend_on_the_users_git(tmp_path, monkeypatch):
    plain = Repository(build_sample(tmp_path / "plain")).refs
    config = tmp_path / "gitconfig"
    config.write_text("[init]\ndefaultBranch = trunk\n[core]\nautocrlf = true\n[user]\nname = X\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(config))
    monkeypatch.setenv("TZ", "Asia/Tokyo")
    configured = Repository(build_sample(tmp_path / "configured"))
    assert configured.refs == plain
    assert configured.resolve("HEAD") == plain["refs/heads/master"]
    assert (len(plain), len(configured.tags)) == (14, 10)


def test_an_edit_that_no_longer_fits_its_file_names_the_change():
    story = Story(
        (MergeStep(101, "Title", (Replacement("a.go", "old", "new"),)),), {"a.go": "other"}
    )
    with pytest.raises(ValueError, match=r"#101 needs 'new' exactly once in a\.go"):
        story.oldest()


def test_the_samples_findings(sample_base):
    found = [(f.check, f.severity, *f.releases, min(f.prs), f.term) for f in sample_base.findings()]
    assert sorted(found) == [
        ("announced-rule", "warning", "v1.23.0", 111, None),
        ("backport-gap", "warning", "v1.23.2", 150, None),
        ("duplicate-note", "info", "v1.24.0", 124, None),
        ("flag-name", "error", "v1.23.0", 113, "--max-paralel-pulls"),
        ("gate-stage", "error", "v1.24.0", 120, "ImagePullPacing"),
        ("metric-name", "error", "v1.24.0", 121, "kubelet_image_pull_retry_total"),
        ("reverted-note", "error", "v1.23.0", 114, None),
        ("rule-exception", "warning", "v1.23.0", 116, ONLY),
        ("set-wording", "error", "v1.22.1", 133, "Unready"),
        ("set-wording", "error", "v1.23.1", 132, "Unready"),
        ("set-wording", "error", "v1.24.1", 131, "Unready"),
        ("unnoted-backport", "warning", "v1.24.2", 170, None),
    ]


@pytest.mark.parametrize(
    ("rule", "minor", "verdicts"),
    [
        ("endpoint-filter", "1.24", ["violated", "holds"]),
        ("readiness-while-terminating", "1.22", ["holds"]),
        ("readiness-while-terminating", "1.23", ["violated", "holds"]),
        ("pinned-images", "1.22", ["absent"]),
        ("pinned-images", "1.23", ["violated"]),
        ("pinned-images", "1.24", ["holds"]),
    ],
)
def test_the_samples_rules_change_over_time(sample_base, rule, minor, verdicts):
    results = sample_base.rules(rule, release=minor)
    assert [verdict for verdict, _ in groupby(result.verdict for result in results)] == verdicts


def test_the_sample_has_what_raises_no_finding(sample_base):
    trace = sample_base.trace(131)
    assert (trace.originals, trace.backports) == ((130,), (131, 132, 133))
    assert {claim.verdict for claim in sample_base.claims()} >= {"confirmed", "unchecked"}
    assert [note.prs for note in sample_base.notes() if note.action_required] == [(122,)]
    assert [advisory.cve for advisory in sample_base.release("v1.23.2").advisories] == [
        "CVE-0000-0001"
    ]
    stages = [s.state["stage"] for s in sample_base.declarations() if s.name == "ProbeHandoff"]
    assert stages == ["Alpha", "Beta"]
    assert any("terminal-phases" in passage.rules for passage in sample_base.passages())
