from pathlib import Path

import pytest
import yaml

from kb.verify.checks.set_wording import check
from tests.repositories import Repo
from tests.verify.rule_notes import RULES, run_check, source

HELPER = "pkg/api/v1/pod/util.go"
MEMBERS = "case v1.PodSucceeded, v1.PodFailed:"
WRONG = "Terminal pods, those whose states are `Unready` or `Succeeded`, have no address."
RIGHT = WRONG.replace("Unready", "Failed")


@pytest.fixture(scope="module")
def tagged(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("repo"))
    repo.commit({"README.md": "No helper yet."}, tag="v1.19.2")
    repo.commit(source(), tag="v1.23.13")
    return repo


def judge(text, repo, release="v1.23.13"):
    return run_check(check, RULES["terminal-phases"], {release: {7: text}}, repo)


def test_the_wrong_word_is_flagged_with_the_right_one_and_the_code(tagged):
    [claim], [finding] = judge(WRONG, tagged)
    assert (finding.check, finding.severity) == ("set-wording", "error")
    assert (finding.term, finding.suggestion, finding.correction) == ("Unready", "Failed", RIGHT)
    place = finding.evidence[0]
    assert (place.symbol, place.path, place.rev) == ("IsPodPhaseTerminal", HELPER, "v1.23.13")
    assert source()[HELPER].splitlines()[place.line - 1].startswith("func IsPodPhaseTerminal")
    assert (claim.verdict, claim.id) == ("contradicted", finding.claim)


def test_with_the_note_corrected_the_finding_goes(tagged):
    [claim], findings = judge(RIGHT, tagged)
    assert (claim.verdict, claim.checked_against, findings) == ("confirmed", "v1.23.13", [])


@pytest.mark.parametrize(
    ("members", "term", "suggestion"),
    [
        ("v1.PodSucceeded, v1.PodUnknown", "Failed", "Unknown"),
        ("v1.PodSucceeded", "Failed", "Succeeded"),
        (
            "v1.PodSucceeded, v1.PodFailed, v1.PodUnknown",
            "`Failed` or `Succeeded`",
            "Failed, Succeeded or Unknown",
        ),
    ],
)
def test_with_the_note_correct_and_the_go_changed_it_appears(repo, members, term, suggestion):
    repo.commit(source(HELPER, MEMBERS, f"case {members}:"), tag="v1.23.13")
    _, [finding] = judge(RIGHT, repo)
    assert (finding.severity, finding.term, finding.suggestion) == ("error", term, suggestion)
    assert judge(finding.correction, repo)[1] == []


@pytest.mark.parametrize(
    ("listed", "term", "corrected"),
    [
        ("succeeded or unready", "unready", "succeeded or Failed"),
        ("Succeded/Failed", "Succeded", "Succeeded/Failed"),
        ("`Succeeded`", "`Succeeded`", "`Failed` or `Succeeded`"),
        ("Failed, Unknown and Succeeded", "Unknown", "Failed and Succeeded"),
        ("**Pending** or **Running**", "**Pending** or **Running**", "**Failed** or **Succeeded**"),
    ],
)
def test_missing_and_extra_members_are_corrected(tagged, listed, term, corrected):
    _, [finding] = judge(f"Skips terminal pods ({listed}).", tagged)
    assert (finding.term, finding.correction) == (term, f"Skips terminal pods ({corrected}).")


@pytest.mark.parametrize(
    ("text", "verdicts"),
    [
        ("Skips terminal pods (v1.PodFailed or v1.PodSucceeded).", ["confirmed"]),
        ("Skips terminal pods (completed or failed).", ["confirmed"]),
        ("Counts pods that are not terminal (Pending or Running).", []),
    ],
)
def test_true_wordings_raise_nothing(tagged, text, verdicts):
    claims, findings = judge(text, tagged)
    assert ([claim.verdict for claim in claims], findings) == (verdicts, [])


@pytest.mark.parametrize(
    ("release", "severity"), [("v1.23.8", "error"), ("v1.22.11", "warning"), ("v1.19.2", "warning")]
)
def test_a_later_minors_tree_gives_only_a_warning_and_is_named(tagged, release, severity):
    _, [finding] = judge(WRONG, tagged, release)
    assert (finding.severity, finding.releases) == (severity, (release,))
    assert finding.checked_against == "v1.23.13"
    assert "v1.23.13" in finding.message


def test_exactly_the_wrong_phrasings_are_flagged(tagged):
    phrasings = yaml.safe_load(Path(__file__).with_name("set_phrasings.yaml").read_bytes())
    notes = dict(enumerate(phrasings["wrong"] + phrasings["fine"], start=1000))
    _, findings = run_check(check, RULES["terminal-phases"], {"v1.23.13": notes}, tagged)
    assert {notes[finding.prs[0]] for finding in findings} == set(phrasings["wrong"])


def test_without_a_tree_the_claim_is_unchecked(tagged):
    for repo, reason in ((tagged, "no tree of this release or a later"), (None, "no source")):
        [claim], findings = judge(WRONG, repo, "v1.24.2")
        assert (claim.verdict, findings) == ("unchecked", [])
        assert reason in claim.reason


def test_code_that_cannot_be_run_leaves_the_claim_unchecked(repo):
    repo.commit(source(HELPER, "switch phase {", "go wait()\n\tswitch phase {"), tag="v1.23.13")
    [claim], findings = judge(WRONG, repo)
    assert (claim.verdict, findings) == ("unchecked", [])
    assert HELPER in claim.reason


def test_the_real_changelogs(real_base):
    found = {
        release: (finding.severity, finding.term, finding.suggestion, finding.evidence[0].symbol)
        for finding in real_base.findings(check="set-wording")
        for release in finding.releases
    }
    fault = ("Unready", "Failed", "IsPodPhaseTerminal")
    later = ("v1.22.11", "v1.24.2", "v1.25.0-alpha.1", "v1.25.0")
    assert found == {"v1.23.8": ("error", *fault)} | dict.fromkeys(later, ("warning", *fault))
