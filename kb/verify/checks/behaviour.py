"""A note about behaviour takes its verdict from its rule, whose table must bear out each "only"."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from kb.claims.behaviour.absolutes import Absolute, read_absolutes
from kb.model.claims import Claim, Verdict
from kb.model.findings import Finding, Severity
from kb.model.rules import Case, Cell, RuleInfo
from kb.verify.announcements import RuleLink, rule_links
from kb.verify.editions import joined
from kb.verify.facts import Facts

EXCEPTION = "rule-exception"
NAMES = (EXCEPTION,)


def check(facts: Facts) -> Iterator[Claim | Finding]:
    outcomes: list[Claim | Finding] = []
    observed = {result.rule for result in facts.observed_results}
    answerable = (rule.info for rule in facts.rules if rule.parts or rule.name in observed)
    for link in rule_links(facts, answerable):
        outcomes.append(link.claim(facts))
        for absolute in read_absolutes(link.edition.entry.text, link.rule.terms):
            outcomes += _judge(link, absolute, facts)
    yield from joined(outcome for outcome in outcomes if isinstance(outcome, Claim))
    yield from (outcome for outcome in outcomes if isinstance(outcome, Finding))


def _judge(link: RuleLink, absolute: Absolute, facts: Facts) -> Iterator[Claim | Finding]:
    edition, rule = link.edition, link.rule
    claim = partial(edition.claim, "behaviour", rule.name, absolute.written, absolute.written)
    result = link.result(facts)
    if result is None:
        yield claim(Verdict.UNCHECKED, edition.why_no_result(facts))
        return
    columns = {column for term, _ in absolute.excluded for column in rule.terms[term]}
    cases = [case for case in result.cases if _sets_all(case, columns)]
    if not cases:
        yield claim(Verdict.UNCHECKED, f"the rule has no table for it at {result.release}")
        return
    exceptions = [
        case
        for case in cases
        if all(_has(case, rule.terms[term]) == value for term, value in absolute.excluded)
    ]
    evidence = sorted(result.symbols, key=lambda p: p.symbol != (exceptions or cases)[0].function)
    decided = partial(claim, checked_against=result.release, evidence=tuple(evidence))
    tree = edition.tree_name(result)
    if not exceptions:
        yield decided(Verdict.CONFIRMED, f"none of {len(cases)} cases at {tree} is an exception")
        return
    when = _circumstance(exceptions, absolute, rule)
    reason = f"the code at {tree} has an exception{when}: {exceptions[0].summary()}"
    contradicted = decided(Verdict.CONTRADICTED, reason)
    yield contradicted
    yield Finding.on_note(
        edition.note,
        EXCEPTION,
        Severity.WARNING,  # true in the main, and some rows are states that no cluster reaches
        f'The note says "{" ".join(absolute.written.split())}", but {reason}.',
        term=absolute.written,
        checked_against=result.release,
        evidence=evidence,
        appearances=[edition.entry],
        claim=contradicted.id,
        rule=rule.name,
    )


def _circumstance(exceptions: Sequence[Case], absolute: Absolute, rule: RuleInfo) -> str:
    """The rule's other terms that are true of every exception."""
    said = {term for term, _ in absolute.excluded}
    shared = [
        term
        for term, cells in rule.terms.items()
        if term not in said and all(_has(case, cells) for case in exceptions)
    ]
    return f" with {' and '.join(shared)}" if shared else ""


def _sets_all(case: Case, columns: set[str]) -> bool:
    """A field that is unset is neither true nor false, and so bears on no claim."""
    return all(_row(case).get(column, "unset") != "unset" for column in columns)


def _has(case: Case, cells: Mapping[str, Cell]) -> bool:
    return cells.items() <= _row(case).items()


def _row(case: Case) -> dict[str, Cell]:
    return case.inputs | case.actual
