"""Sentences against the change between two made-up releases, each near miss beside its hit."""

import pytest

from ingest.declarations.records import Origin
from kb.claims.declared.reader import read_statements
from kb.model.changes import ReleaseChange
from kb.model.claims import Verdict
from kb.verify.comparison import judge
from tests.verify.harbour import Harbour

BEFORE, AFTER = Harbour("v1.29.0"), Harbour("v1.30.0")
CHANGE = ReleaseChange(AFTER, BEFORE, is_direct=True)

CONFIRMED = [
    "Promoted the `DockProbes` feature gate to beta.",
    "`DockProbes` feature made beta.",
    "Graduated relaxed mooring name validation to GA.",
    "Relaxed mooring validation has been promoted to stable.",
    "The `DockProbes` feature gate is now enabled by default.",
    "DockProbes was enabled by default.",
    "The `RelaxedMooringValidation` feature gate is now locked.",
    "Added the `NightFerrySchedules` feature gate.",
    "Added support for late boats, behind the `NightFerrySchedules` feature gate.",
    "When the `NightFerrySchedules` feature gate is enabled, boats run late.",
    "Probing of docks (feature gate `DockProbes`) is now enabled by default.",
    "Flipped the `DockProbes` feature gate to `true`.",
    "Updated `DockProbes` to beta.",
    "Promoted some metrics (`kubelet_departures_total`) from alpha to beta stability.",
    "Graduated Dock Probes (KEP #12) to beta.",
    "Added the Voyage API (`shipping.k8s.io/v1`).",
    "Docks are probed. This feature is enabled by default, with the `DockProbes` feature gate.",
    "Disabled the `TideTables` feature gate due to a leak.",
    "Boats run late. This can be disabled with the `NightFerrySchedules` feature gate.",
    "Updated etcd images to v3.5.9.",
    "Renamed `Lease.holder` to `Lease.reason`.",
    "Relaxed mooring validation is now GA.",
    "The `spec.dockProbes` field has graduated to beta.",
    "The `shipping.k8s.io/v1beta1` API is deprecated and will be removed in 1.33.",
    "kubelet: changed the `--dock-limit` default value to 20.",
    "kubeadm: added the `LocalPilots` feature gate.",
    "Removed the `OldQuays` feature gate.",
    "Added a `--show-berths` option to `kubectl top` subcommands.",
    "Added --selector to kubectl top node so that nodes can be chosen.",
    "Added the `--berth-count` flag to the kubelet.",
    "kubelet: the `--dock-limit` flag now defaults to 20.",
    "Removed the `--fog-horn` flag from the kubelet.",
    "Deprecated the kubelet's `--pilot-name` flag.",
    'kubeadm: added a new "kubeadm config validate" command.',
    "kubeadm: added the `validate` subcommand.",
    "Removed the `kubeadm config upload` command.",
    "kubelet: added the `kubelet_moorings_total` metric.",
    "Promoted the `kubelet_departures_total` metric to BETA.",
    "Added a `vessel` label to the `kubelet_departures_total` metric.",
    "Removed the `kubelet_wrecks_total` and `OldQuays` metric and gate.",
    "Added the `mooringSeconds` field to Pods.",
    "Added the `reason` field to `PodSpec`.",
    "Added `Pod.spec.reason`.",
    "kubelet: added the `berthLimit` configuration option.",
    "Promoted the Voyage API to `shipping.k8s.io/v1`.",
    "Introduced the `shipping.k8s.io/v1/Voyage` API type.",
    "Removed support for the `v1alpha1` version of `Voyage`.",
    "Updated etcd to v3.5.9.",
    "The default Go version stays at 1.22.4.",
    "The `shipping.k8s.io/admin-access` label is renamed to `shipping.kubernetes.io/admin-access`.",
    "Types: Anchor moved from pkg/harbour/framework to k8s.io/harbour/framework.",
    "`Anchor` was moved from `pkg/harbour/framework` to the staging repository.",
    "Added a `framework.Anchor` interface.",
    "Changed the signature of `Moor()` to take a ship.",
    "Deprecated `Moor`.",
    "Added the `moor` subresource.",
    "Added privileges for Voyage to the default view role.",
    "Migrated Crane Manager to contextual logging.",
    "Migrated `pkg/kubelet/cranemanager` to use contextual logging.",
    "Added a new `PreMoorCheck` function.",
    "Replaced `ropeHelperFn` helper functions with the standard library.",
    "Replaced deprecated package `k8s.io/utils/rope` with `k8s.io/utils/line` for pkg/kubelet.",
]
# Nothing shows these to be true, and nothing proves them false.
UNDECIDED = [
    "The `TideTables` feature gate is now disabled by default.",
    "Graduated the lighthouse to beta.",
    "When the `TideTables` feature gate is enabled, boats run late.",
    "Removed the late boats (feature gate `TideTables`).",
    "Fixed the `--sail-area` flag, which is an alpha feature behind the `TideTables` gate.",
    "Fixed a crash behind the new-ish `NightFerrySchedules` feature gate.",
    "Removed the `NeverThere` feature gate.",
    "Removed the `--berth-count` flag from kube-proxy.",
    "Removed the `--fog-horn` flag.",
    "Removed the `--sail-area` flag from the kubelet.",
    "Deprecated the kubelet's `--oar-count` flag.",
    "Added the `reason` field to validation rules.",
    "Disabled the `DockProbes` feature gate for kube-proxy.",
    "Counts the creation of a new `Pod`.",
    "Fixed `kubectl get pods` and `kubectl krew install`.",
    "Updated Go to 1.22.4.",
    "Changed the signature of `Sail()`.",
    "Added privileges for Voyage to the default edit role.",
    "Migrated `pkg/kubelet/tides` to contextual logging.",
    "Replaced deprecated package `k8s.io/utils/rope` with `k8s.io/utils/line` for pkg/proxy.",
    "Fixed a leak in `SomeoneElsesLibrary`.",
    "Stopped reading `shipping.k8s.io/admin-access`.",
    'Reverted "Graduates the `TideTables` feature gate to GA and enables it by default".',
    "Revert Graduates the `TideTables` feature gate to GA for the kubelet.",
    "Revert: promote `TideTables` to GA.",
    "Reverted moving the `TideTables` feature gate to GA.",
    "Reverts the promotion of `TideTables` to GA.",
    "Previously `DockProbes` was disabled by default.",
    "Types: Anchir moved from pkg/harbour/framework to k8s.io/utils/rope.",
]
# The note, the suggestion, and whether that is safe to apply unread.
CONTRADICTED = [
    ("Promoted the `TideTables` feature gate to beta.", None, False),
    ("Reverted the `DockProbes` feature gate to alpha.", "Beta", False),
    ("Types: Anchir moved from pkg/harbour/framework to k8s.io/harbour/framework.", "Anchor", True),
    ("`TideTables` feature made stable and enabled by default.", "Beta", False),
    ("Graduated relaxed mooring name validation to beta.", "GA", False),
    ("DockProbes was disabled by default.", "true", False),
    ("Flipped the `TideTables` feature gate to `true`.", "false", False),
    ("Added beta support for late boats, behind the `NightFerrySchedules` gate.", "Alpha", False),
    ("Boats that run late are now GA. See the `NightFerrySchedules` gate.", "Alpha", False),
    ("The `shipping.k8s.io/v1beta1` API will be removed in v1.31.", "1.33", False),
    ("Promoted some metrics (`kubelet_departures_total`) to stable.", "BETA", False),
    ("Added the Voyage API (`v1alpha7`).", None, False),
    ("Guarded by the `NightFerry` client-go feature gate.", "NightFerrySchedules", False),
    ("Serves the /harbourz and /tidez endpoints.", "/tidesz", False),
    ("Choose `SpreadBoatsOverEveryFreeQuay` for large fleets.", None, False),
    ("Set `quay.skipDepthCheck` to moor anywhere.", None, False),
    ("Added `spec.mooringSeconds` to Quay Details.", None, False),
    ("Added the `--limit` flag to the kubelet.", None, False),
    ("Added the `kubelet_etcd_digest` metric, which watches etcd.", None, False),
    ("kubelet: added `KubeletConfiguration.anchorWeight`.", None, False),
    ("Reports the depth in `pod.spec.quayDetails`.", "pod.spec.quay", False),
    ("Added the `TideTables` feature gate.", None, False),
    ("kubelet: added the `LocalPilots` feature gate.", None, False),
    ("Added the `NightFerrySchedule` feature gate.", "NightFerrySchedules", True),
    ("Added the `NightFerryTimeSchedule` feature gate.", "NightFerrySchedules", False),
    ("Added the `HarbourWideCurfew` feature gate.", None, False),
    ("Added the `--berth-count` flag to kube-apiserver.", None, False),
    ("Added `--show-berths` to `kubectl get`.", None, False),
    ("Added `--selector` to `kubectl get`.", None, False),
    ("Added `--namespace` to `kubectl get`.", None, False),
    ("Added the `--detect-tide` flag to kube-proxy.", "--detect-tide-mode", False),
    ("Fixed a crash with `--dock-audiences`.", None, False),
    ("Removed the `--fog-horn` flag from kube-proxy.", None, False),
    ("Removed the `--fog-hrn` flag from the kubelet.", "--fog-horn", True),
    ('kubeadm: added a new "kubeadm config frobnicate" command.', None, False),
    ("Fixed a crash in `kubeadm config validte`.", "kubeadm config validate", True),
    ("kube-proxy: added the `kubelet_moorings_total` metric.", None, False),
    (
        "Added the `kubelet_crane_lift_seconds` metric.",
        "kubelet_crane_lift_execution_seconds",
        False,
    ),
    ("Removed the `kubelet_wreck_total` metric.", "kubelet_wrecks_total", True),
    ("Added the `mooringSeconds` field to `Lease`.", None, False),
    ("Allowed `pod.spec.MooringSeconds` to change.", "pod.spec.mooringSeconds", False),
    ("Set the `BerthLimit` config file field.", "berthLimit", False),
    ("Fixed the `CraneMaxBackoffDuration` kubelet option.", "craneMaxBackoffSeconds", False),
    ("kube-proxy: added the `berthLimit` configuration option.", None, False),
    ("The `Voyage` API is promoted to `coordination.k8s.io/v1`.", None, False),
    ("Promoted the Voyege API to `shipping.k8s.io/v1`.", "Voyage", True),
    ("Removed support for the `v1beta1` version of `Voyage`.", None, False),
    ("Fixed a crash in `shipping.k8s.io/v1beta2`.", None, False),
    ("The default etcd server version stays at v3.5.1.", "3.5.9", False),
    ("Added the new `HarbourHealth` service.", None, False),
    ("Completes the aliases in `harbourcrc`.", None, False),
    (
        "Skips claims annotated with berth-expand-not-required.",
        "volume.kubernetes.io/berth-expansion-not-required",
        False,
    ),
]


def gravest(text, change=CHANGE):
    judgements = [judge(statement, change) for statement in read_statements(text)]
    return min(judgements, key=lambda each: list(Verdict).index(each.verdict), default=None)


@pytest.mark.parametrize("text", CONFIRMED)
def test_a_note_that_the_change_bears_out(text):
    assert gravest(text).verdict is Verdict.CONFIRMED


@pytest.mark.parametrize("text", UNDECIDED)
def test_a_note_that_the_change_does_not_settle(text):
    judgement = gravest(text)
    assert judgement is None or judgement.verdict in (Verdict.EXISTS, Verdict.UNCHECKED)


@pytest.mark.parametrize(("text", "suggestion", "safe"), CONTRADICTED)
def test_a_note_that_the_change_contradicts(text, suggestion, safe):
    judgement = gravest(text)
    assert judgement.verdict is Verdict.CONTRADICTED
    assert (judgement.suggestion, judgement.safe) == (suggestion, safe)


@pytest.mark.parametrize(
    "change",
    [ReleaseChange(AFTER), ReleaseChange(AFTER, BEFORE, is_direct=False)],
    ids=["no earlier release", "minors in between"],
)
@pytest.mark.parametrize(
    "text",
    [
        "Promoted the `DockProbes` feature gate to beta.",
        "Added the `--berth-count` flag to the kubelet.",
        "Removed the `OldQuays` feature gate.",
        "Updated etcd to v3.5.9.",
    ],
)
def test_a_verb_of_change_needs_both_sides(text, change):
    assert gravest(text, change).verdict in (Verdict.EXISTS, Verdict.UNCHECKED)


def test_a_state_needs_only_one_side():
    judgement = gravest("The `DockProbes` gate is now beta.", ReleaseChange(AFTER))
    assert judgement.verdict is Verdict.CONFIRMED


def test_a_judgement_keeps_both_sides():
    judgement = gravest("Promoted the `DockProbes` feature gate to beta.")
    assert (judgement.before["stage"], judgement.after["stage"]) == ("Alpha", "Beta")


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Fixed a crash with `--berth-counts`.", Verdict.CONTRADICTED),
        ("Fixed a crash with `--lighthouse-colour`.", Verdict.UNCHECKED),
        ("Removed the `OldQuays` feature gate.", Verdict.UNCHECKED),
    ],
)
def test_a_mirror_shows_a_near_miss_but_no_absence(text, verdict):
    mirror = ReleaseChange(Harbour("v1.30.0", gap="a mirror"), BEFORE, is_direct=True)
    assert gravest(text, mirror).verdict is verdict


@pytest.mark.parametrize("root", ["spec", "status", "metadata"])
def test_the_root_of_a_path_alone_in_a_mirror_that_has_it_only_as_a_word(root):
    class Mirror(Harbour):
        def words(self):
            return super().words() | {root: Origin.CODE}

    change = ReleaseChange(Mirror("v1.30.0", gap="a mirror"))
    judgement = gravest(f"Fixed a crash when the `{root}` field is empty.", change)
    assert judgement.verdict is Verdict.EXISTS
