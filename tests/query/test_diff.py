"""What a diff leaves out: superseded bumps, and what its filters do not ask for."""

import pytest

import kb
from tests.building import build, run_kb


@pytest.mark.parametrize(
    ("patch", "next_minor", "in_doubt"),
    [
        ("Kubernetes is now built with Golang 1.21.9", "Updated Go to 1.22.1", False),
        ("Kubernetes is now built with Golang 1.22.10", "Updated Go to 1.22.9", True),
        ("Kubernetes is now built with Golang 1.21.9", "Updated etcd to 3.5.9", True),
        ("Updated Go to 1.21.9 for CVE-2031-1000", "Kubernetes is now built with Go 1.22.1", True),
    ],
)
def test_a_newer_version_supersedes_a_bump(tmp_path, patch, next_minor, in_doubt):
    base = build(tmp_path, {"v1.29.1": {10: patch}, "v1.30.0": {20: next_minor}})
    assert bool(base.diff("v1.29.1", "v1.30.0").undecided) == in_doubt


@pytest.fixture(scope="module")
def upgrade(sample_base):
    return lambda **filters: sample_base.diff("v1.22.0", "v1.24.2", **filters)


def test_by_component(upgrade):
    kubelet, whole = upgrade(component="Kubelet"), upgrade()
    assert {change.component for change in kubelet.declarations} == {"kubelet"}
    assert "--max-parallel-pulls" in {change.name for change in kubelet.declarations}
    assert (113,) in [note.prs for note in kubelet.notes]
    assert len(kubelet.notes) < len(whole.notes)
    assert "belong to no one program" in kubelet.unchecked[-1]


def test_by_sig_and_kind(upgrade):
    whole = upgrade()
    wanted = [note for note in whole.notes if "Network" in note.sigs and "bug" in note.kinds]
    assert upgrade(sig="sig/network", kind="bug").notes == wanted != []
    gates = [change for change in whole.declarations if change.kind == "gate"]
    assert upgrade(kind="gates").declarations == gates != []


@pytest.mark.parametrize(
    ("filters", "advice"),
    [({"component": "kublet"}, "kubelet"), ({"sig": "nod"}, "Node"), ({"kind": "flga"}, "flag")],
)
def test_a_mistyped_filter_is_no_empty_diff(upgrade, filters, advice):
    with pytest.raises(kb.NotFoundError, match=advice):
        upgrade(**filters)


def test_the_summary(sample_folder):
    printed = run_kb("diff", "v1.22.2", "v1.24.0", "--summary", "--kb", sample_folder).stdout
    assert "CVEs back again: 1 (CVE-0000-0001)" in printed
    assert "Removals that no note mentions: " in printed
    assert len(printed.splitlines()) < 12
