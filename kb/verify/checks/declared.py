"""What a note says of a gate, flag, metric, field or version must agree with its declaration."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from ingest.cache import digest
from ingest.git.tree import Tree
from ingest.releases import minor, minor_name
from kb.claims.batches import judge_all, read_all
from kb.claims.hindsight import Hindsight
from kb.claims.judgement import judge_names, not_judged
from kb.claims.presence import PRESENT
from kb.claims.rulings import Case, Ruling, is_stranger, rule
from kb.claims.statements import Statement
from kb.claims.wording import corrected, plainly, wrong_words
from kb.model.claims import Claim
from kb.model.findings import Finding, Severity
from kb.model.locations import Location
from kb.verify.editions import Edition, editions, joined
from kb.verify.facts import Facts

NAMES = judge_names()

_Stated = tuple[Edition, Statement]


def check(facts: Facts) -> Iterator[Claim | Finding]:
    """Go tree by tree, oldest first, so that only one tree's declarations are in memory."""
    own = [e for note in facts.notes for e in editions(note, facts) if not e.entry.component]
    minors = {minor(release) for release in facts.scope}
    context = (n.text for n in facts.all_notes if n.releases and minor(n.releases[0]) in minors)
    statements = read_all([*(edition.entry.text for edition in own), *context], facts.runtime)

    trees = {r: facts.trees.for_release(r) for r in {edition.release for edition in own} if r}
    by_tree: dict[Tree | None, list[_Stated]] = defaultdict(list)
    for edition in own:
        for statement in statements[edition.entry.text]:
            if _is_about_now(statement, edition):
                by_tree[trees.get(edition.release or "")].append((edition, statement))

    hindsight = Hindsight(facts, statements)
    results = [r for tree in facts.trees for r in _at_tree(by_tree[tree], tree, hindsight, facts)]
    claims = [result for result in results if isinstance(result, Claim)]
    yield from joined([*reversed(claims), *_without_tree(by_tree[None], facts)])
    yield from (result for result in reversed(results) if isinstance(result, Finding))


def _is_about_now(statement: Statement, edition: Edition) -> bool:
    """What was so in an earlier minor, or will be in a later one, is no claim about this one."""
    return not (statement.minor and edition.release) or statement.minor == minor_name(
        edition.release or ""
    )


def _at_tree(
    stated: Sequence[_Stated], tree: Tree, hindsight: Hindsight, facts: Facts
) -> Iterator[Claim | Finding]:
    outcomes = judge_all((statement for _, statement in stated), tree, facts.runtime)
    strangers = Counter(e.entry.source for e, s in stated if is_stranger(s, outcomes[s]))
    for edition, statement in stated:
        case = Case(edition, statement, outcomes[statement], tree, strangers[edition.entry.source])
        ruling = rule(case, hindsight)
        claim = _claim(edition, statement, ruling, tree)
        yield claim
        if ruling.severity:
            yield _finding(edition, statement, claim, ruling, ruling.severity)


def _without_tree(stated: Sequence[_Stated], facts: Facts) -> Iterator[Claim]:
    for edition, statement in stated:
        if not facts.trees:
            reason = "no source was read"
        elif edition.release is None:
            reason = "the note names no release"
        else:
            reason = "the repository has no tree of this release or a later one of its minor"
        yield _claim(edition, statement, Ruling(not_judged(statement, reason)), None)


def _claim(edition: Edition, statement: Statement, ruling: Ruling, tree: Tree | None) -> Claim:
    """Editions that say the same and fare the same share a claim's id."""
    outcome, says = ruling.outcome, plainly(statement)
    place = outcome.place
    return Claim(
        id=f"{outcome.check}-{digest(edition.note.id, says, outcome.verdict)[:10]}",
        note=edition.note.id,
        kind=outcome.check,
        term=wrong_words(statement),
        says=says,
        verdict=outcome.verdict,
        reason=outcome.reason,
        releases=tuple(filter(None, [edition.entry.kubernetes_release])),
        checked_against=tree.release if tree else None,
        evidence=(Location(tree.rev, place.path, place.line),) if tree and place else (),
        declaration=outcome.declaration,
        superseded_by=ruling.superseded_by.id if ruling.superseded_by else None,
    )


def _finding(
    edition: Edition, statement: Statement, claim: Claim, ruling: Ruling, severity: Severity
) -> Finding:
    tree, suggestion = claim.checked_against, ruling.outcome.suggestion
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
