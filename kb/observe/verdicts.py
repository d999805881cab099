"""From what a rule's scenarios showed to its verdict at that release."""

from collections.abc import Sequence
from dataclasses import replace

from kb.model.evidence import Basis
from kb.model.observations import ObservedRule
from kb.model.rules import Case, RuleResult, RuleVerdict
from kb.observe.api import NotServedError, RefusedError
from kb.observe.scenario import Scenario
from kb.rules.definition import Rule, has_landed
from kb.rules.live import LivePart

_GRAVEST_FIRST = (
    RuleVerdict.VIOLATED,
    RuleVerdict.UNCHECKED,
    RuleVerdict.RETIRED,
    RuleVerdict.ABSENT,
    RuleVerdict.HOLDS,
)


def not_observed(rule: Rule, release: str, reason: str) -> ObservedRule:
    result = RuleResult(rule.name, release, RuleVerdict.UNCHECKED, reason, basis=Basis.PROGRAMS)
    return ObservedRule(result)


def judge_scenarios(rule: Rule, release: str, scenarios: Sequence[Scenario]) -> ObservedRule:
    tables = [_table(scenario) for scenario in scenarios]
    verdicts = [_verdict(rule, release, *pair) for pair in zip(scenarios, tables, strict=True)]
    verdict, reason = min(verdicts, key=lambda pair: _GRAVEST_FIRST.index(pair[0]))
    cases = [case for table in tables for case in table]
    if verdict is RuleVerdict.HOLDS:
        reason = f"All {len(cases)} cases agree"
    if verdict in (RuleVerdict.ABSENT, RuleVerdict.RETIRED):
        cases = [replace(case, expected={}) for case in cases]  # nothing was promised
    played = [scenario for scenario in scenarios if not scenario.failure]
    methods = tuple(
        f"{each.part.name}: played {len(each.cases)} cases on a control plane, "
        f"to check that {_checks(each.part)}"
        for each in played
    )
    result = RuleResult(
        rule.name, release, verdict, reason, methods, cases=tuple(cases), basis=Basis.PROGRAMS
    )
    return ObservedRule(result, tuple(case.seen for each in played for case in each.cases))


def _table(scenario: Scenario) -> list[Case]:
    part = scenario.part
    return [
        Case(part.name, case.inputs, case.expected, case.results, part.name)
        for case in ([] if scenario.failure else scenario.cases)
    ]


def _verdict(
    rule: Rule, release: str, scenario: Scenario, cases: Sequence[Case]
) -> tuple[RuleVerdict, str]:
    """Dates only excuse what was seen: a release that keeps a rule early holds it."""
    part, failure = scenario.part, scenario.failure
    unchecked = RuleVerdict.UNCHECKED, f"Part {part.name}: {failure or 'it expects nothing'}"
    example = next((case for case in cases if not case.agrees), None)
    if not example and not isinstance(failure, RefusedError | NotServedError):
        return (RuleVerdict.HOLDS, "") if any(case.expected for case in cases) else unchecked
    seen = example.summary() if example else failure
    since = part.since or rule.since
    if has_landed(rule.until, release):
        return RuleVerdict.RETIRED, f"It was removed on purpose: {seen}"
    if since and not has_landed(since, release):
        return RuleVerdict.ABSENT, f"It came, or was turned on, in a later release: {seen}"
    return (RuleVerdict.VIOLATED, f"The programs break it: {seen}") if example else unchecked


def _checks(part: LivePart) -> str:
    return " ".join(part.checks.split()).rstrip(".")
