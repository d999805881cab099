import pytest
from msgspec.structs import replace

from kb.verify.checks.announced_rule import check
from tests.repositories import Repo
from tests.verify.rule_notes import RULES, run_check, source

RULE = replace(RULES["pinned-images"], announced_by=(7,))
BROKEN = source("pkg/kubelet/kuberuntime/kuberuntime_image.go", "= image.Pinned", "= false")
NOTE = "Pinned images are no longer removed."


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    """#8 picks #7 into a release in which the rule is violated."""
    repo = Repo(tmp_path_factory.mktemp("repo"))
    repo.commit(BROKEN, tag="v1.24.0")
    repo.merge(8, {"a": ""}, branch="automated-cherry-pick-of-#7-upstream-release-1.24")
    repo.commit({}, tag="v1.24.1")
    repo.commit(source(), tag="v1.24.2")
    return repo


@pytest.mark.parametrize(
    ("release", "pr", "text", "severities"),
    [
        ("v1.24.0", 7, NOTE, ["error"]),
        ("v1.24.1", 8, NOTE, ["error"]),
        ("v1.24.0", 9, NOTE, ["warning"]),
        ("v1.24.2", 7, NOTE, []),
        ("v1.23.0", 7, NOTE, []),
        ("v1.24.0", 7, "Logs are shorter.", []),
        ("v1.24.0", 7, "Pinned images can still be removed.", []),
        ("v1.24.0", 9, "Lists pinned images first.", []),
    ],
)
def test_only_a_note_that_states_a_violated_rule_is_flagged(history, release, pr, text, severities):
    _, findings = run_check(check, RULE, {release: {pr: text}}, history)
    assert [finding.severity for finding in findings] == severities
    assert all(f.evidence[0].symbol.endswith(".ListImages") for f in findings)


def test_the_real_changelogs(real_base):
    [finding] = real_base.findings(check="announced-rule")
    assert (finding.prs, finding.rule, finding.severity) == ((103299,), "pinned-images", "error")
    assert finding.checked_against == "v1.23.13"
    assert finding.evidence[0].path.endswith("kuberuntime_image.go")
