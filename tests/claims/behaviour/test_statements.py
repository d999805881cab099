import pytest

from kb.claims.behaviour.statements import is_stated
from tests.verify.rule_notes import RULES


@pytest.mark.parametrize(
    ("rule", "text", "stated"),
    [
        ("pinned-images", "The kubelet won't delete pinned images.", True),
        ("pinned-images", "Pinned images are protected from removal.", True),
        ("pinned-images", "Fixed an issue that let the kubelet remove pinned images.", True),
        ("pinned-images", "Fixed the collector so that pinned images are not removed.", True),
        ("pinned-images", "Pinned images are no longer protected from removal.", False),
        ("pinned-images", "Fixed a bug where pinned images were never removed.", False),
        ("pinned-images", "Reverted the change by which pinned images are not removed.", False),
        ("pinned-images", "Images can be pinned. Logs are not removed.", False),
        ("pinned-images", "Dropped the pinned version of the pause image.", False),
        ("endpoint-filter", "Completed pods no longer appear in Endpoints.", True),
        ("endpoint-filter", "Terminal pods now appear in Endpoints.", False),
        ("readiness-while-terminating", "Terminating pods report their readiness.", True),
        ("readiness-while-terminating", "Terminating pods no longer report readiness.", False),
        ("startup-probe", "A container is not-ready until its startup probe passes.", True),
        ("startup-probe", "A container is ready before its startup probe passes.", False),
        ("eviction-budget", "Evicting a Pending pod ignores its disruption budget.", True),
        ("eviction-budget", "Evicting a Pending pod now checks its disruption budget.", False),
        ("terminal-not-ready", "Terminal pods never report a Ready condition.", True),
        ("azure-unready-nodes", "Unready nodes are removed from Azure load balancers.", True),
        ("azure-unready-nodes", "Unready nodes are not removed from Azure load balancers.", False),
    ],
)
def test_a_statement_is_told_from_its_opposite(rule, text, stated):
    assert is_stated(text, RULES[rule].stated_as) == stated
