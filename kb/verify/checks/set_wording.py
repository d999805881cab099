"""A note that spells out a set must name the members that running the code gives."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from kb.claims.behaviour.sets import Spelling, read_spellings
from kb.claims.behaviour.tokens import Token, as_written
from kb.claims.behaviour.vocabulary import NamedSet, vocabulary
from kb.model.claims import Claim, Verdict
from kb.model.evidence import Basis
from kb.model.findings import Finding, Severity
from kb.model.locations import Location
from kb.model.rules import RuleResult, RuleVerdict
from kb.rules.verdicts import is_promised
from kb.verify.editions import Edition, editions, joined
from kb.verify.facts import Facts

CHECK = "set-wording"


@dataclass(frozen=True)
class _CodeSet:
    """A set as one function of one tree defines it."""

    result: RuleResult
    function: str
    members: tuple[str, ...]
    evidence: tuple[Location, ...]


def check(facts: Facts) -> Iterator[Claim | Finding]:
    outcomes = [
        outcome
        for named in vocabulary().sets
        for note in facts.notes
        if any(named.name in entry.text.lower() for entry in note.appearances)
        for edition in editions(note, facts)
        if not edition.entry.component
        for spelling in _distinct(read_spellings(edition.entry.text, named))
        for outcome in _judge(edition, spelling, named, facts)
    ]
    yield from joined(outcome for outcome in outcomes if isinstance(outcome, Claim))
    yield from (outcome for outcome in outcomes if isinstance(outcome, Finding))


def _distinct(spellings: Iterable[Spelling]) -> list[Spelling]:
    """A list that a note repeats is one claim."""
    first: dict[tuple[object, ...], Spelling] = {}
    for each in spellings:
        first.setdefault((each.complete, each.certain, *(m.word for m in each.members)), each)
    return list(first.values())


def _judge(
    edition: Edition, spelling: Spelling, named: NamedSet, facts: Facts
) -> Iterator[Claim | Finding]:
    written = [member.written for member in spelling.members]
    says = f"{named.title} {'are' if spelling.complete else 'include'} {_listed(written, 'and')}"
    claim = partial(edition.claim, "set", named.rule, ", ".join(written), says)

    code = _code_set(edition, named, facts)
    if isinstance(code, str):
        yield claim(Verdict.UNCHECKED, code)
        return
    values = {named.value_of(member.word) for member in spelling.members}
    true = {member.lower() for member in code.members}
    if not spelling.certain and values.isdisjoint(true):
        return
    wrong = [member for member in spelling.members if named.value_of(member.word) not in true]
    missing = [m for m in code.members if spelling.complete and m.lower() not in values]
    where, members = edition.tree_name(code.result), _listed(code.members, "and") or "none"
    reason = f"{code.function} at {where} is true for {members}"
    if code.result.basis is Basis.PROGRAMS:
        reason = f"the programs of {where} treat {members} as {named.name}"
    verdict = Verdict.CONTRADICTED if wrong or missing else Verdict.CONFIRMED
    stated = claim(verdict, reason, checked_against=code.result.release, evidence=code.evidence)
    yield stated
    if wrong or missing:
        yield _finding(edition, stated, spelling, code, wrong, missing)


def _code_set(edition: Edition, named: NamedSet, facts: Facts) -> _CodeSet | str:
    """The set in the first tree that defines it, or the reason why there is none."""
    results = edition.results(named.rule, facts)
    if not results:
        return edition.why_no_result(facts)
    result = next((r for r in results if r.verdict is not RuleVerdict.ABSENT), results[0])
    cases = [
        c for c in result.cases if list(c.inputs) == [named.input] and named.result in c.actual
    ]
    if not cases or (result.basis is Basis.PROGRAMS and not is_promised(result.verdict)):
        return f"{named.rule} is {result.verdict} at {result.release}: {result.reason}"
    function, part = cases[0].function, cases[0].part
    members = sorted(
        str(case.inputs[named.input])
        for case in cases
        if (case.function, case.part) == (function, part) and case.actual[named.result] is True
    )
    evidence = sorted(result.symbols, key=lambda place: place.symbol != function)
    return _CodeSet(result, function, tuple(members), tuple(evidence))


def _finding(
    edition: Edition,
    claim: Claim,
    spelling: Spelling,
    code: _CodeSet,
    wrong: Sequence[Token],
    missing: Sequence[str],
) -> Finding:
    text = edition.entry.text
    # One word for another where that mends the note; otherwise the whole list is replaced.
    swap = len(wrong) == len(missing) == 1
    faulty, right = (wrong, missing) if swap else (spelling.members, code.members)
    faults = [f'"{token.written}" is not one of them' for token in wrong]
    faults += [f"{member} is left out" for member in missing]
    return Finding.on_note(
        edition.note,
        CHECK,
        Severity.ERROR if edition.is_own_minor(code.result) else Severity.WARNING,
        f"The note says that {claim.says}, but {claim.reason}: {_listed(faults, 'and')}.",
        term=wrong[0].written if len(wrong) == 1 else as_written(text, faulty[0], faulty[-1]),
        suggestion=_listed(right, "or") or None,
        checked_against=code.result.release,
        evidence=code.evidence,
        appearances=[edition.entry],
        claim=claim.id,
        rule=claim.rule,
        correction=_corrected(text, faulty, right) if right else None,
        safe=swap and spelling.certain and edition.is_own_minor(code.result),
    )


def _corrected(text: str, faulty: Sequence[Token], right: Sequence[str]) -> str:
    """The text with other members in the place of `faulty`, quoted and joined as those were."""
    first, last = faulty[0], faulty[-1]
    opening, _, closing = as_written(text, first, first).partition(first.written)
    conjunction = "and" if "and" in as_written(text, first, last).split() else "or"
    # The outermost quotes stay where they are.
    members = _listed([f"{opening}{member}{closing}" for member in right], conjunction)
    members = members.removeprefix(opening).removesuffix(closing)
    return text[: first.start] + members + text[last.end :]


def _listed(words: Sequence[str], conjunction: str) -> str:
    return f" {conjunction} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
