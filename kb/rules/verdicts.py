"""From what each part of a rule gave at one tree to the rule's verdict there."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from ingest.git.tree import Tree
from kb.model.locations import Location
from kb.model.rules import RuleResult, RuleVerdict
from kb.rules.binding import WhyUnbound
from kb.rules.definition import Part, Rule, has_landed
from kb.rules.tables import TruthTable


@dataclass(frozen=True, slots=True)
class PartResult:
    """One part at one tree: its table, or else why it has none."""

    part: Part
    table: TruthTable | None = None
    why_unbound: WhyUnbound | None = None
    problem: str = ""
    unreadable: bool = False
    """The clone lacks a file, so nothing can be said, not even that the rule is absent."""

    @property
    def failure(self) -> str:
        """Why a part that should have been checked was not, or not in full."""
        if self.table:
            return self.table.problem
        return self.problem if self.unreadable or self.why_unbound is WhyUnbound.LOST else ""


def judge(rule: Rule, tree: Tree, outcomes: Sequence[PartResult]) -> RuleResult:
    """The result without its cases and tests."""
    verdict, reason = _within_promised_releases(rule, tree, outcomes, *_verdict(outcomes))
    outcomes = worth_showing(outcomes, verdict)
    tables = [outcome.table for outcome in outcomes if outcome.table]
    at_fault = [table for table in tables if table.counter_example]
    return RuleResult(
        rule.name,
        tree.release,
        verdict,
        reason,
        methods=tuple(filter(None, map(_method, outcomes))),
        stand_ins=tuple(sorted({entry for table in tables for entry in table.stand_ins})),
        symbols=_functions(tables, tree),
        evidence=_functions(at_fault, tree) if verdict is RuleVerdict.VIOLATED else (),
    )


def is_promised(verdict: RuleVerdict) -> bool:
    return verdict not in (RuleVerdict.ABSENT, RuleVerdict.RETIRED)


def worth_showing(outcomes: Sequence[PartResult], verdict: RuleVerdict) -> list[PartResult]:
    """That a rule cannot be run on code from before its time, or after, is not worth telling."""
    return [outcome for outcome in outcomes if is_promised(verdict) or not outcome.failure]


def _verdict(outcomes: Sequence[PartResult]) -> tuple[RuleVerdict, str]:
    cases = sum(len(outcome.table.cases) for outcome in outcomes if outcome.table)
    for outcome in outcomes:
        if outcome.table and (example := outcome.table.counter_example):
            return RuleVerdict.VIOLATED, f"{_what_fails(outcome)}: {example.summary()}"
    for outcome in outcomes:
        if outcome.failure:
            reason = f'The part "{outcome.part.name}" could not run: {outcome.failure}'
            return RuleVerdict.UNCHECKED, reason
    elsewhere = "; ".join(
        outcome.problem for outcome in outcomes if outcome.why_unbound is WhyUnbound.ELSEWHERE
    )
    if cases:
        rest = f". Not in this repository, so not checked: {elsewhere}" if elsewhere else ""
        return RuleVerdict.HOLDS, f"All {cases:,} cases agree{rest}"
    if elsewhere:
        return RuleVerdict.UNCHECKED, f"Its code is not in this repository: {elsewhere}"
    return RuleVerdict.ABSENT, "The code that it is about does not exist yet"


def _within_promised_releases(
    rule: Rule, tree: Tree, outcomes: Sequence[PartResult], verdict: RuleVerdict, reason: str
) -> tuple[RuleVerdict, str]:
    """Outside the releases that promise a rule, code that does not keep it breaks nothing."""
    unseen = all(outcome.why_unbound is WhyUnbound.ELSEWHERE for outcome in outcomes) and bool(
        tree.mirror
    )
    if verdict is RuleVerdict.HOLDS or unseen or any(outcome.unreadable for outcome in outcomes):
        return verdict, reason
    if has_landed(rule.until, tree.release):
        by = f", by #{rule.retired_by[0]}" if rule.retired_by else ""
        return RuleVerdict.RETIRED, f"It was removed on purpose{by}"
    if rule.since and not has_landed(rule.since, tree.release):
        return RuleVerdict.ABSENT, "The feature came in a later release"
    return verdict, reason


def _method(outcome: PartResult) -> str:
    name, table = outcome.part.name, outcome.table
    if table and table.cases:
        ran = f"{name}: ran {table.cases[0].function} on {len(table.cases):,} cases"
        rest = f"; on others, {table.problem}" if table.problem else ""
        return f"{ran} to check that {_one_line(outcome.part.checks)}{rest}"
    if outcome.why_unbound is WhyUnbound.ELSEWHERE:
        return f"{name}: not run, as this repository does not hold {outcome.problem}"
    return f"{name}: not run, as {outcome.failure}" if outcome.failure else ""


def _what_fails(outcome: PartResult) -> str:
    own_words = _one_line(outcome.part.fails)
    return (
        own_words or f"The rule expects that {_one_line(outcome.part.checks)}, but a case differs"
    )


def _one_line(sentence: str) -> str:
    return " ".join(sentence.split()).rstrip(".")


def _functions(tables: Iterable[TruthTable], tree: Tree) -> tuple[Location, ...]:
    places = dict.fromkeys(place for table in tables for place in table.functions)
    return tuple(replace(place, rev=tree.rev) for place in places)
