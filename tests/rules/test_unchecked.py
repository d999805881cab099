"""Code that cannot be run, or found, is never `holds` or `absent`."""

import pytest

from ingest.runtime import Runtime
from kb.rules.run import run_rules
from tests.rules.running import result_of
from tests.verify.rule_notes import RULES, SOURCE, source

RULE = RULES["terminal-phases"]
POD = "pkg/api/v1/pod/util.go"
SWITCH = "switch phase {"
LINE = SOURCE[POD].partition(SWITCH)[0].count("\n") + 1


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ("go println()", f"does not support the go statement, at {POD}:{LINE}"),
        ("for {}", "steps"),
        ("IsPodPhaseTerminal(phase)", "limit"),
        ('for s := "x"; ; { s += s }', "grows past"),
        ("if elsewhere.Decides() { return true }", "elsewhere"),
        ("var pod *v1.Pod; phase = pod.Status.Phase", "panics"),
    ],
)
def test_what_the_evaluator_cannot_run(repo, statement, reason):
    result = result_of(RULE, repo, source(POD, SWITCH, f"{statement}; {SWITCH}"))
    assert result.verdict == "unchecked"
    assert reason in result.reason


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        (source(POD, "(phase v1.PodPhase)", "(phase v1.PodPhase, strict bool)"), "signature"),
        (source(POD, "IsPodPhaseTerminal", "IsPhaseFinal"), "IsPodPhaseTerminal is not in"),
        (SOURCE | {POD: "package pod\n", POD.replace("util", "phases"): SOURCE[POD]}, "has moved"),
    ],
    ids=["signature", "renamed", "moved"],
)
def test_code_that_has_moved(repo, files, reason):
    result = result_of(RULE, repo, files)
    assert result.verdict == "unchecked"
    assert reason in result.reason


def test_a_blob_that_the_clone_lacks(repo):
    repo.commit(SOURCE)
    blob = repo.git("rev-parse", f"HEAD:{POD}")
    repo.git("tag", "v1.9.0")
    (repo.path / ".git/objects" / blob[:2] / blob[2:]).unlink()
    [result] = run_rules([RULE], repo.trees(), Runtime())
    assert (result.verdict, "the clone lacks" in result.reason) == ("unchecked", True)


def test_before_its_time_it_is_absent(repo):
    assert result_of(RULE, repo, {POD: "package pod\n"}, "v1.19.0").verdict == "absent"
