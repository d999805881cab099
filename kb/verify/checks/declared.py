"""What a note says of a gate, flag, metric, field or version must agree with its declaration."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from ingest.cache import digest
from ingest.releases import minor, minor_name, order
from kb.claims.declared.reader import read_all
from kb.model.claims import Claim
from kb.model.evidence import EvidenceSource
from kb.model.findings import Finding, Severity
from kb.model.locations import Location
from kb.model.statements import PRESENT, Statement
from kb.verify.comparison import check_names, judge_all, not_judged
from kb.verify.editions import Edition, editions, joined
from kb.verify.facts import Facts
from kb.verify.hindsight import Hindsight
from kb.verify.messages import corrected, plainly, wrong_words
from kb.verify.rulings import JudgedStatement, Ruling, resembles_no_declared_name, rule

NAMES = check_names()

_Stated = tuple[Edition, Statement]


def check(facts: Facts) -> Iterator[Claim | Finding]:
    """Go source by source, oldest first, so that only one tree's declarations are in memory."""
    own = [e for note in facts.notes for e in editions(note, facts) if not e.entry.component]
    minors = {minor(release) for release in facts.scope}
    context = (n.text for n in facts.all_notes if n.releases and minor(n.releases[0]) in minors)
    statements = read_all([*(edition.entry.text for edition in own), *context], facts.runtime)

    releases = {edition.release for edition in own if edition.release}
    answering = {r: source.release for r in releases if (source := facts.sources.for_release(r))}
    by_source: dict[str, list[_Stated]] = defaultdict(list)
    for edition in own:
        for statement in statements[edition.entry.text]:
            if _is_about_now(statement, edition):
                by_source[answering.get(edition.release or "", "")].append((edition, statement))

    hindsight = Hindsight(facts, statements)
    unanswered = [
        _claim(e, s, Ruling(not_judged(s, facts.sources.why_none(e.release))), None)
        for e, s in by_source.pop("", [])
    ]
    results: list[Claim | Finding] = []
    for release in sorted(by_source, key=order):
        if source := facts.sources.for_release(release):
            results += _against(source, by_source[release], hindsight, facts)
    yield from joined([*(r for r in reversed(results) if isinstance(r, Claim)), *unanswered])
    yield from (result for result in reversed(results) if isinstance(result, Finding))


def _is_about_now(statement: Statement, edition: Edition) -> bool:
    """What was so in an earlier minor, or will be in a later one, is no claim about this one."""
    if statement.minor and edition.release:
        return statement.minor == minor_name(edition.release)
    return True


def _against(
    source: EvidenceSource, stated: Sequence[_Stated], hindsight: Hindsight, facts: Facts
) -> Iterator[Claim | Finding]:
    judgements = judge_all((statement for _, statement in stated), source, facts.runtime.cache)
    unknown_names = Counter(
        edition.entry.source
        for edition, statement in stated
        if resembles_no_declared_name(statement, judgements[statement])
    )
    for edition, statement in stated:
        unknown = unknown_names[edition.entry.source]
        judged = JudgedStatement(edition, statement, judgements[statement], source.release, unknown)
        ruling = rule(judged, hindsight)
        claim = _claim(edition, statement, ruling, source)
        yield claim
        if ruling.severity:
            yield _finding(edition, statement, claim, ruling, ruling.severity)


def _claim(
    edition: Edition, statement: Statement, ruling: Ruling, source: EvidenceSource | None
) -> Claim:
    """Editions that say the same and fare the same share a claim's id."""
    judgement, says = ruling.judgement, plainly(statement)
    place = judgement.place
    return Claim(
        id=f"{judgement.check}-{digest(edition.note.id, says, judgement.verdict)[:10]}",
        note=edition.note.id,
        kind=judgement.check,
        term=wrong_words(statement),
        says=says,
        verdict=judgement.verdict,
        reason=judgement.reason,
        releases=tuple(filter(None, [edition.entry.kubernetes_release])),
        checked_against=source.release if source else None,
        evidence=(Location(source.rev, place.path, place.line),) if source and place else (),
        declaration=judgement.declaration,
        superseded_by=ruling.superseded_by.id if ruling.superseded_by else None,
    )


def _finding(
    edition: Edition, statement: Statement, claim: Claim, ruling: Ruling, severity: Severity
) -> Finding:
    tree, suggestion = claim.checked_against, ruling.judgement.suggestion
    caveat = " That may have changed since the note." if ruling.may_have_changed else ""
    at = tree if tree == edition.release else f"{tree} (a later tree of the same minor)"
    lead = "At" if statement.says in PRESENT else f"The note says that {claim.says}, but at"
    return Finding.on_note(
        edition.note,
        claim.kind,
        severity,
        f"{lead} {at} {claim.reason}.{caveat}",
        term=claim.term,
        suggestion=suggestion,
        checked_against=tree,
        evidence=claim.evidence,
        appearances=[edition.entry],
        claim=claim.id,
        correction=corrected(edition.entry.text, statement, suggestion),
    )
