import pytest
from msgspec.structs import replace

from kb.verify.checks.behaviour import check
from tests.repositories import Repo
from tests.verify.rule_notes import RULES, run_check, source

SLICES = replace(RULES["deleting-slices"], announced_by=(7,))
STATES = "An EndpointSlice that is marked for deletion is skipped."
ON_TOPIC = "Counts each EndpointSlice that is marked for deletion."
CONDITIONS = "Endpoints have serving and terminating conditions. "


@pytest.fixture(scope="module")
def tagged(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("repo"))
    repo.commit(source(), tag="v1.24.2")
    return repo


@pytest.mark.parametrize(
    ("release", "pr", "text", "verdict", "reason"),
    [
        ("v1.24.2", 7, STATES, "confirmed", "holds at v1.24.2"),
        ("v1.24.1", 9, STATES, "confirmed", "a later tree of the same minor"),
        ("v1.23.8", 7, STATES, "confirmed", "a later minor"),
        ("v1.23.8", 9, STATES, "unchecked", "a later minor"),
        ("v1.25.0", 7, STATES, "unchecked", "no tree"),
        ("v1.24.2", 9, ON_TOPIC, "unchecked", "shares a rule's topic"),
        ("v1.24.2", 7, "Logs are shorter.", "unchecked", "cites a PR that announced"),
        ("v1.24.2", 7, STATES.replace("is skipped", "is not skipped"), "unchecked", "not state"),
    ],
)
def test_a_note_takes_the_verdict_only_of_a_rule_that_it_states(
    tagged, release, pr, text, verdict, reason
):
    [claim], findings = run_check(check, SLICES, {release: {pr: text}}, tagged)
    assert (claim.kind, claim.rule, claim.verdict) == ("behaviour", "deleting-slices", verdict)
    assert reason in claim.reason
    assert findings == []


def test_a_rule_without_wording_trusts_its_announcement_on_its_topic(tagged):
    notes = {"v1.24.2": {7: ON_TOPIC, 8: STATES, 9: "Logs are shorter."}}
    claims, _ = run_check(check, replace(SLICES, stated_as=()), notes, tagged)
    assert sorted(claim.verdict for claim in claims) == ["confirmed", "unchecked"]


def test_a_wrongly_listed_set_is_not_confirmed_by_its_rule(tagged):
    rule = replace(RULES["terminal-phases"], announced_by=(7,))
    notes = {"v1.24.2": {7: "Skips terminal pods (Unready or Failed)."}}
    assert run_check(check, rule, notes, tagged) == ([], [])


@pytest.mark.parametrize(
    ("sentence", "verdicts"),
    [
        ("`ready` is only true when pods are not terminating.", ["contradicted"]),
        ("Terminating endpoints are never ready.", ["contradicted"]),
        ("Only serving endpoints are ready.", ["contradicted"]),
        ("With publishNotReadyAddresses endpoints are never not ready.", ["confirmed"]),
        ("Terminating pods are never ready, unless publishNotReadyAddresses is set.", []),
        ("Without publishNotReadyAddresses, terminating pods are never ready.", []),
        ("`ready` is only logged when pods are terminating.", []),
        ("Pods are not only ready but serving.", []),
    ],
)
def test_only_and_never_are_held_against_the_table(tagged, sentence, verdicts):
    notes = {"v1.24.2": {9: CONDITIONS + sentence}}
    claims, findings = run_check(check, RULES["endpoint-conditions"], notes, tagged)
    assert [claim.verdict for claim in claims if claim.term != claim.rule] == verdicts
    assert len(findings) == verdicts.count("contradicted")
    for finding in findings:
        assert (finding.check, finding.severity) == ("rule-exception", "warning")
        assert "with publishNotReadyAddresses" in finding.message
        assert finding.evidence[0].symbol == "podToEndpoint"


def test_the_real_changelogs(real_base):
    [finding] = real_base.findings(check="rule-exception")
    assert (finding.prs, finding.rule) == ((92968,), "endpoint-conditions")
    confirmed = {
        claim.rule for claim in real_base.release("v1.23.8").claims if claim.verdict == "confirmed"
    }
    assert confirmed >= {"deleting-slices", "readiness-while-terminating", "terminal-not-ready"}
