"""What one release's running programs offered, and what they did."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from ingest.releases import canonical, order
from kb.model.rules import RuleResult, RuleVerdict
from kb.model.subjects import Declaration
from kb.model.value import Value

_SEEN = (RuleVerdict.HOLDS, RuleVerdict.VIOLATED)


@dataclass(frozen=True, slots=True)
class ObservedRule:
    result: RuleResult
    seen: tuple[dict[str, Any], ...] = ()
    """For each of the result's cases, the objects that were read back."""


@dataclass(frozen=True, slots=True, repr=False)
class Observation(Value):
    release: str
    versions: dict[str, str]
    """What each program gave as its version, with a vendor's mark if it has one."""
    rules: tuple[ObservedRule, ...] = ()
    declarations: tuple[Declaration, ...] = ()

    def __post_init__(self) -> None:
        if canonical(self.release) != self.release:
            raise ValueError(f"{self.release!r} is no release")
        for result in self.results:
            if result.release != self.release:
                raise ValueError(
                    f"the observation of {self.release} has a result of {result.release}"
                )

    @property
    def results(self) -> tuple[RuleResult, ...]:
        return tuple(rule.result for rule in self.rules)

    def updated_by(self, later: "Observation") -> "Observation":
        """What is later wins, but `unchecked` replaces no verdict. Two builds are never mixed."""
        if any(self.versions.get(name, own) != own for name, own in later.versions.items()):
            return later
        rules = {rule.result.rule: rule for rule in self.rules}
        for rule in later.rules:
            earlier = rules.get(rule.result.rule, rule).result.verdict
            if rule.result.verdict is not RuleVerdict.UNCHECKED or earlier is RuleVerdict.UNCHECKED:
                rules[rule.result.rule] = rule
        declarations = {each.subject: each for each in (*self.declarations, *later.declarations)}
        return replace(
            later,
            versions=self.versions | later.versions,
            rules=tuple(rules[name] for name in sorted(rules)),
            declarations=tuple(declarations[subject] for subject in sorted(declarations)),
        )

    def verdicts_alone(self) -> "Observation":
        """What a knowledge base keeps. The objects seen and the declarations stay in the file."""
        return replace(self, rules=tuple(map(ObservedRule, self.results)), declarations=())

    def summary(self) -> str:
        return f"{self.release}: {len(self.rules)} rules, {len(self.declarations)} declarations"


def best_results(read: Iterable[RuleResult], observed: Iterable[RuleResult]) -> list[RuleResult]:
    """One result for each rule and release: the programs outrank the tree.

    Their `absent` does not, as it may only mean that a gate is off, which a tree's table turns on.
    """
    best = {(result.rule, result.release): result for result in read}
    for seen in observed:
        own = best.get((seen.rule, seen.release))
        if own is None or own.verdict is RuleVerdict.UNCHECKED or seen.verdict in _SEEN:
            best[seen.rule, seen.release] = seen
    return sorted(best.values(), key=lambda result: (result.rule, order(result.release)))


def contradicts(seen: RuleResult, read: RuleResult) -> bool:
    return seen.verdict in _SEEN and read.verdict not in (seen.verdict, RuleVerdict.UNCHECKED)
