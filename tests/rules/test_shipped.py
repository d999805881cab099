"""Each shipped rule notices a one-line fault in the sample's Go, and ignores a rewrite."""

import pytest

from tests.rules.running import result_of
from tests.verify.rule_notes import RULES, source

POD = "pkg/api/v1/pod/util.go"
FILTER = "pkg/controller/util/endpoint/controller_utils.go"
ENDPOINTS = "pkg/controller/endpoint/endpoints_controller.go"
SLICES = "pkg/controller/endpointslice/"
KUBELET = "pkg/kubelet/"
EVICTION = "pkg/registry/core/pod/storage/eviction.go"
AZURE = "staging/src/k8s.io/legacy-cloud-providers/azure/azure.go"

# The rule, the file and a passage; a faulty passage, and a harmless one.
EDITS = [
    (
        ("terminal-phases", POD, "case v1.PodSucceeded, v1.PodFailed:"),
        ("case v1.PodSucceeded, v1.PodUnknown:", 'case "Failed", v1.PodSucceeded:'),
    ),
    (
        ("endpoint-filter", FILTER, "(includeTerminating || !leaving)"),
        ("(includeTerminating || leaving)", "!(leaving && !includeTerminating)"),
    ),
    (
        ("endpoint-filter", ENDPOINTS, "!endpointutil.ShouldPodBeInEndpoints(pod, publishAll)"),
        ('pod.Status.PodIP == ""', "endpointutil.ShouldPodBeInEndpoints(pod, publishAll) == false"),
    ),
    (
        ("publish-not-ready", ENDPOINTS, "publishAll || podutil.IsPodReady(pod)"),
        ("podutil.IsPodReady(pod)", "up := podutil.IsPodReady(pod); up || publishAll"),
    ),
    (
        ("endpoint-conditions", f"{SLICES}utils.go", "answering && !leaving"),
        ("answering", "!(leaving || !answering)"),
    ),
    (
        ("terminal-not-ready", f"{KUBELET}status/generate.go", "podutil.IsPodPhaseTerminal(phase)"),
        ("phase == v1.PodSucceeded", "phase == v1.PodFailed || phase == v1.PodSucceeded"),
    ),
    (
        ("readiness-while-terminating", f"{KUBELET}prober/worker.go", "w.probeType != readiness"),
        ("w.probeType != startup", "(w.probeType == liveness || w.probeType == startup)"),
    ),
    (
        (
            "readiness-while-terminating",
            f"{KUBELET}kubelet.go",
            "kl.probeManager.StopLivenessAndStartup(pod)",
        ),
        ("kl.probeManager.RemovePod(pod)", "m := kl.probeManager; m.StopLivenessAndStartup(pod)"),
    ),
    (
        (
            "deleting-slices",
            f"{SLICES}endpointslice_controller.go",
            "existing = dropEndpointSlicesPendingDeletion(existing)",
        ),
        (
            "dropEndpointSlicesPendingDeletion(existing)",
            "kept := dropEndpointSlicesPendingDeletion(existing); existing = kept",
        ),
    ),
    (
        ("startup-probe", f"{KUBELET}prober/prober_manager.go", "if started {"),
        ("if container.State.Running != nil {", "if *container.Started {"),
    ),
    (
        ("eviction-budget", EVICTION, "pod.Status.Phase == v1.PodPending"),
        ("pod.Status.Phase == v1.PodUnknown", '"Pending" == string(pod.Status.Phase)'),
    ),
    (
        (
            "pinned-images",
            f"{KUBELET}kuberuntime/kuberuntime_image.go",
            "images[i].Pinned = image.Pinned",
        ),
        ("// images[i].Pinned = image.Pinned", "if image.Pinned { images[i].Pinned = true }"),
    ),
    (
        ("pinned-images", f"{KUBELET}images/image_gc_manager.go", "record.used || record.pinned"),
        ("record.used", "keep := record.pinned; keep || record.used"),
    ),
    (
        ("azure-unready-nodes", AZURE, "condition.Status != v1.ConditionTrue"),
        ("condition.Status == v1.ConditionFalse", "!(condition.Status == v1.ConditionTrue)"),
    ),
]


def test_every_rule_has_an_edit():
    assert {rule for (rule, _, _), _ in EDITS} == set(RULES)


@pytest.mark.parametrize(("place", "edits"), EDITS, ids=[place[0] for place, _ in EDITS])
def test_a_fault_violates_and_a_rewrite_holds(repo, place, edits):
    (rule, path, old), (fault, rewrite) = place, edits
    held = result_of(RULES[rule], repo, source(path, old, rewrite), "v1.24.3")
    assert held.verdict == "holds", held.reason
    broken = result_of(RULES[rule], repo, source(path, old, fault), "v1.24.4")
    assert broken.verdict == "violated", broken.reason
    assert broken.counter_examples
    assert path in {place.path for place in broken.evidence}
