import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.claims.behaviour.sets import read_spellings
from kb.claims.behaviour.vocabulary import vocabulary

TERMINAL = vocabulary().sets[0]


def members(text):
    return [[m.written for m in spelling.members] for spelling in read_spellings(text, TERMINAL)]


PHRASINGS = [
    "Terminal Pods, those whose states are {a} or {b}, have no address.",
    "Terminal pods ({a} or {b}) are skipped.",
    "Terminal pods ({a}, {b}) are skipped.",
    "Terminal pods ({a}/{b}) are skipped.",
    "Terminal pods [{a}|{b}] are skipped.",
    "Skips terminal ({a} or {b}) pods.",
    "Skips {a} or {b} (terminal) pods.",
    "Skips {a} or {b} pods, i.e. terminal pods.",
    "Skips terminal pods, i.e. {a} or {b}.",
    "Skips terminal pods, i.e., {a} and {b} pods.",
    "Terminal pods, i.e. {a} or {b} pods, are skipped.",
    "Terminal pods (i.e. pods in the {a} or {b} phase) are skipped.",
    "Terminal pods (ie: those that are either {a} or {b}) are skipped.",
    "Terminal pods, that is, {a} or {b} ones, are skipped.",
    "Terminal pods, namely {a} and {b}, are skipped.",
    "Terminal pods, meaning {a} or {b}, are skipped.",
    "Terminal pods, {a} or {b}, are skipped.",
    "Terminal pods, which are {a} or {b}, are skipped.",
    "Terminal pods \u2014 {a} or {b} \u2014 are skipped.",
    "Terminal pods - {a} or {b} - are skipped.",
    "Skips pods in a terminal phase: {a} or {b}.",
    "Pods in a terminal state ({a} or {b}) are skipped.",
    "Pods stuck in a terminal state ({a} or {b}) are skipped.",
    "Pods that have reached a terminal phase (either {a} or {b}) are skipped.",
    "Pods that have not yet reached a terminal phase ({a} or {b}) are kept.",
    "Pods of a Job in a terminal phase ({a} or {b}) are counted.",
    "The Job controller counts terminal pods ({a} or {b}).",
    "When a pod's phase is terminal ({a} or {b}), its containers stop.",
    "Once it is terminal ({a} or {b}), a pod has no address.",
    "The kubelet assigns a terminal\n  phase ({a} or {b}, by exit code) to pods.",
    "The wait lasts until the Pod is terminal (its `.status.phase` is {a} or {b}).",
    "Terminal pods (phase={a} or phase={b}) are skipped.",
    "Terminal pods (status.phase == {a} || status.phase == {b}) are skipped.",
    "Terminal pods (in phase {a} or in phase {b}) are skipped.",
    "Terminal pods ({a} pods and {b} pods) are skipped.",
    "Terminal pods in the {a} or {b} phase are skipped.",
    "Terminal pods with a phase of {a} or {b} are skipped.",
    "Terminal pods whose phase is {a} or {b} are skipped.",
    "Terminal pods are those in phase {a} or {b}.",
    "Terminal pods are {a} or {b}, and Running pods are not.",
    "Terminal pods are defined as pods which have {a} or {b}.",
    "A pod is terminal when its phase is {a} or {b}.",
    "A pod is considered terminal if it is {a} or {b}.",
    "For a pod, terminal means {a} or {b}.",
    "The terminal phases are {a} and {b}.",
    "The terminal states are {a} and {b}.",
    "The two terminal pod phases, {a} and {b}, are final.",
    "The terminal phases of a pod are {a} (exit code 1) and {b} (exit code 0).",
    "The terminal phases {a} and {b} are final.",
    "The terminal phases are:\n  - {a}\n  - {b}",
    "Pods in a [terminal phase](https://example.com/a.b#c) ({a} or {b}) are skipped.",
    "{a} and {b} are the terminal phases.",
    "{a} and {b} pods are terminal.",
    "Pods whose phase is {a} or {b} are considered terminal.",
    "Pods in the {a} or {b} phase (terminal pods) are skipped.",
    "Pods that are {a} or {b}, and therefore terminal, are skipped.",
    "Pods that are {a} or {b} are treated as terminal.",
    "Skips pods in the {a} or {b} terminal phases.",
    "Unlike Running pods, terminal pods ({a} or {b}) are skipped.",
    "Kubelet: terminal pods ({a} or {b}) release their volumes.",
    "Terminal static pods ({a} or {b}) are restarted.",
    "Skips terminal pods (those which have already finished as {a} or {b}).",
]


@pytest.mark.parametrize("phrasing", PHRASINGS)
def test_each_phrasing_gives_its_members_however_they_are_written(phrasing):
    for a, b in [("Unready", "Succeeded"), ("Failed", "Pending"), ("succeeded", "unready")]:
        for quote in ("", "`", '"', "**"):
            text = phrasing.format(a=f"{quote}{a}{quote}", b=f"{quote}{b}{quote}")
            assert members(text) == [[a, b]], text


@pytest.mark.parametrize(
    ("text", "listed"),
    [
        ("Terminal pods (Succeeded) are skipped.", ["Succeeded"]),
        ("Terminal pods, those whose phase is Failed, are skipped.", ["Failed"]),
        ("The only terminal phase is Succeeded.", ["Succeeded"]),
        ("Only Succeeded pods are terminal.", ["Succeeded"]),
        ("Terminal pods (Failed, Unknown, or Succeeded) go.", ["Failed", "Unknown", "Succeeded"]),
        ("Terminal pods are Failed or Unknown or Succeeded.", ["Failed", "Unknown", "Succeeded"]),
        ("Terminal pods (Failed or Succeeded, or Lost) go.", ["Failed", "Succeeded", "Lost"]),
        ("Terminal pods (Succeded or Failed) go.", ["Succeded", "Failed"]),
        ("Terminal pods (Completed or Failed) go.", ["Completed", "Failed"]),
        ("Terminal pods (Not Ready or Failed) go.", ["Not Ready", "Failed"]),
        ("Terminal pods (v1.PodRunning or v1.PodFailed) go.", ["v1.PodRunning", "v1.PodFailed"]),
        ("Pods in a terminal phase (Completed or Error) go.", ["Completed", "Error"]),
        ("Terminal pods are Failed or Succeeded, not Unready.", ["Failed", "Succeeded"]),
    ],
)
def test_other_lists(text, listed):
    assert members(text) == [listed]


@pytest.mark.parametrize(
    "text",
    [
        "Terminal pods (completed or failed) are skipped.",
        "Terminal pods (succeeded, wedged or failed) are skipped.",
        "Failed and Succeeded pods are terminal.",
    ],
)
def test_a_loose_list_does_not_claim_to_be_complete(text):
    assert [spelling.complete for spelling in read_spellings(text, TERMINAL)] == [False]


@pytest.mark.parametrize(
    "text",
    [
        # The same words, and no list of the set.
        "Terminal pods are removed, while Unready or Succeeded probes are logged.",
        "Terminal pods are unready.",
        "Terminal pods, which are not ready, are skipped.",
        "Terminal pods (Ready=False) are skipped.",
        "For terminal pods, Ready and Succeeded conditions are cleared.",
        "Drains terminal pods (Running pods are left alone).",
        "Drains terminal pods: Running and Failed probes are logged.",
        "Drains terminal pods. Unready or Succeeded pods are listed.",
        "Terminal pods in the Failed phase are collected first.",
        "A rejected pod moves to a terminal phase (Failed).",
        "Failed is a terminal phase.",
        "Pods move from Pending or Running to a terminal phase.",
        "A terminal pod that was Running or Failed before the restart is skipped.",
        "Pods no longer go from a terminal phase to Running or Failed.",
        # Contrasts and negations.
        "Terminal pods and Unready or Succeeded pods are listed apart.",
        "Terminal pods, Unready pods and Failed pods are listed apart.",
        "Lists terminal, Unready and Failed pods.",
        "Lists Unready, Failed and terminal pods.",
        "Lists Unready or Failed pods, terminal pods and mirror pods.",
        "Terminal pods, unlike Unready or Running pods, are skipped.",
        "Terminal pods (not Pending or Running) are skipped.",
        "Terminal pods (as opposed to Pending or Running ones) are skipped.",
        "Terminal pods are neither Pending nor Running.",
        "Pending and Running pods are not terminal.",
        "Pods that are not Pending or Running are terminal.",
        "Non-terminal pods (Pending or Running) are counted.",
        "Nonterminal pods (Pending or Running) are counted.",
        "Pods in a non terminal phase (Pending, Running or Unknown) are counted.",
        # Examples.
        "Terminal pods (e.g. Succeeded) are skipped.",
        "Terminal pods, such as Evicted or Failed ones, are skipped.",
        "Terminal pods, including Failed and Evicted ones, are skipped.",
        "Terminal pods (Failed, etc.) are skipped.",
        "Terminal pods (Failed, ...) are skipped.",
        "Terminal pods (Failed, for example) are skipped.",
        "Terminal pods (evicted or completed) are skipped.",
        "Terminal pods (Evicted or OOMKilled) are skipped.",
        # Other things that end, and other terminals.
        "Terminating pods (Running or Pending) keep their address.",
        "Terminated containers (Error or Succeeded) are logged.",
        "Jobs in a terminal state (Complete or Failed) lose their pods.",
        "Terminal Jobs (Complete or Failed) lose their pods.",
        "Pods are deleted when the Job reaches a terminal phase (Complete or Failed).",
        "Pods are deleted when the Pipeline reaches a terminal phase (Cancelled or Failed).",
        "Pods are deleted with Pipelines in a terminal state (Cancelled or Failed).",
        "The terminal states of a Job are Complete and Failed, whatever its pods do.",
        "The Job's terminal conditions (Complete or Failed) wait for its pods.",
        "A pod's containers in a terminal state (Terminated or Failed) are pruned.",
        "CSRs in a terminal state (Denied or Failed) are collected.",
        "Volumes in a terminal phase (Released or Failed) are reported.",
        "Retries stop at a terminal state (Canceled or Succeeded).",
        "kubectl prints the pod's phase to the terminal (Running or Failed).",
        "kubectl colours pods in the terminal: Running or Failed.",
        "An interactive terminal (Running or Pending pods only) can be attached.",
    ],
)
def test_near_misses_are_left_alone(text):
    assert members(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "Pods that are not terminal (Pending or Running) are counted.",
        "Terminal pods are unready and stopped, or Pending.",
        "Pending or Running pods become terminal when the node goes.",
    ],
)
def test_a_list_that_may_describe_other_pods_is_never_certain(text):
    assert not any(spelling.certain for spelling in read_spellings(text, TERMINAL))


@given(
    st.lists(
        st.sampled_from(
            ["terminal", "pods", "phase", "(", ")", ",", "or", "Failed", "`Lost`", "is", ".", "not"]
        )
    )
)
def test_members_point_at_their_own_text(words):
    text = " ".join(words)
    for spelling in read_spellings(text, TERMINAL):
        assert all(text[member.start : member.end] == member.written for member in spelling.members)
