"""Telling the user of the rules that gave no verdict, which no note might otherwise show."""

from collections import defaultdict

from kb.model.rules import RuleVerdict
from kb.verify.facts import Facts


def warn_of_unrun_rules(facts: Facts) -> None:
    """One warning for each rule and reason, with the releases that it holds for."""
    releases = defaultdict(list)
    for result in (*facts.rule_results, *facts.observed_results):
        if result.verdict is RuleVerdict.UNCHECKED:
            releases[result.rule, result.reason].append(result.release)
    warn = facts.runtime.reporter.warn
    for (rule, reason), names in releases.items():
        others = f" and {len(names) - 1} more" if len(names) > 1 else ""
        warn(f"rule {rule} is unchecked at {names[0]}{others}. {reason}.")
    with_result = {result.rule for result in (*facts.rule_results, *facts.observed_results)}
    without_result = [rule for rule in facts.rules if rule.name not in with_result]
    if need_code := ", ".join(rule.name for rule in without_result if rule.parts):
        warn(f"these rules did not run, as there is no code of this release: {need_code}.")
    if need_programs := ", ".join(rule.name for rule in without_result if not rule.parts):
        warn(
            f"these rules did not run, as they need running programs: {need_programs}. "
            "Run kb observe, and pass its results with --observations."
        )
