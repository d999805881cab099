"""The one place where a statement meets its evidence, whichever source gives that."""

from collections.abc import Iterable
from dataclasses import replace

import msgspec

from ingest.cache import Cache, digest
from ingest.git.tree import MissingObjectError
from kb.evidence.tree import INCOMPLETE, READERS
from kb.kinds import all_kinds
from kb.kinds.shared.kind import Aspect, SubjectKind
from kb.model.evidence import EvidenceSource
from kb.model.judgements import Judgement, confirmed, contradicted, unchecked
from kb.model.statements import GONE, PRESENT, UNSAID_KIND, Says, Statement


def judge_all(
    statements: Iterable[Statement], source: EvidenceSource, cache: Cache
) -> dict[Statement, Judgement]:
    """How each statement fares. The source is read only for those that were not judged before."""
    shelf = cache.shelf("judgements", Judgement, __name__, *READERS)
    keys = {s: digest(source.cache_key, msgspec.msgpack.encode(s)) for s in statements}
    known = shelf.get(keys.values())
    if new := [statement for statement, key in keys.items() if key not in known]:
        try:
            judged = {keys[statement]: judge(statement, source) for statement in new}
        except MissingObjectError:
            return {statement: not_judged(statement, INCOMPLETE) for statement in keys}
        if source.is_lasting:
            shelf.put(judged)
        known |= judged
    return {statement: known[key] for statement, key in keys.items()}


def judge(statement: Statement, source: EvidenceSource) -> Judgement:
    kind = _kind_of(statement, source)
    if statement.says in PRESENT:
        judgement = kind.judge_name(statement, source)
    elif statement.says in GONE:
        judgement = _judge_removal(statement, kind, source)
    elif statement.says is Says.DEPRECATED and kind.title:
        judgement = _judge_deprecation(statement, kind, source)
    elif aspect := kind.aspects.get(statement.says):
        judgement = _judge_value(statement, kind, aspect, source)
    else:
        judgement = unchecked("the code declares nothing to compare this with")
    timeline = _timeline(statement, kind, source) if kind.title else None
    return replace(judgement, check=_check_name(kind, statement.says), declaration=timeline)


def not_judged(statement: Statement, reason: str) -> Judgement:
    """The judgement of a statement for which there is no evidence."""
    kind = all_kinds()[statement.subject.kind]
    return replace(unchecked(reason), check=_check_name(kind, statement.says))


def check_names() -> list[str]:
    """The names of the claims that can be contradicted."""
    kinds = all_kinds().values()
    shared = (Says.NAMED, Says.REMOVED, Says.DEPRECATED)
    return sorted({_check_name(kind, says) for kind in kinds for says in (*shared, *kind.aspects)})


def _check_name(kind: SubjectKind, says: Says) -> str:
    if says in PRESENT:
        return kind.name_check or f"{kind.name}-name"
    if says in GONE:
        return Says.REMOVED.value
    return kind.aspects[says].check if says in kind.aspects else says.value


def _kind_of(statement: Statement, source: EvidenceSource) -> SubjectKind:
    """The kind that the sentence gives a name, else that of a declaration of that name."""
    said = all_kinds()[statement.subject.kind]
    if said.name != UNSAID_KIND:
        return said
    return next((kind for kind in all_kinds().values() if kind.recognises(statement, source)), said)


def _judge_removal(statement: Statement, kind: SubjectKind, source: EvidenceSource) -> Judgement:
    """A removal is confirmed by absence, and contradicted by the very declaration staying."""
    remains = kind.remains(statement, source)
    if remains is None:
        gap = source.gap(kind.name, statement.subject.owner)
        return unchecked(gap) if gap else confirmed("the code no longer has it")
    if remains.certain and (statement.says is Says.RENAMED or statement.value):
        return unchecked("an old name may stay beside the new, or in another component")
    return replace(remains, certain=False)


def _judge_deprecation(
    statement: Statement, kind: SubjectKind, source: EvidenceSource
) -> Judgement:
    """The lack of a mark contradicts nothing: a note is itself how a deprecation is announced."""
    for found in kind.find(statement, source):
        if found.is_deprecated:
            return confirmed("the declaration is marked as deprecated", found.place)
    return unchecked("no declaration is marked as deprecated, and none has to be")


def _judge_value(
    statement: Statement, kind: SubjectKind, aspect: Aspect, source: EvidenceSource
) -> Judgement:
    """The value in the note must be that of some declaration that the note may speak of."""
    candidates = kind.find(statement, source)
    values = [found.values.get(aspect.key) for found in candidates]
    agreement = [None if v is None else aspect.agrees(statement.value, v) for v in values]
    if True not in agreement and (None in agreement or not agreement):
        return unchecked(f"the code does not show the {kind.name}'s {aspect.key}")
    found = candidates[agreement.index(True) if True in agreement else 0]
    declared = found.values[aspect.key]
    reason = f"{found.name} {aspect.describe(declared)}"
    if True in agreement:
        return confirmed(reason, found.place)
    suggestion = aspect.suggest(statement.value, declared)
    sure = kind.is_sure(statement, found, source)
    return contradicted(reason, found.place, suggestion, certain=sure)


def _timeline(statement: Statement, kind: SubjectKind, source: EvidenceSource) -> str | None:
    """The timeline that the statement belongs to. What was removed has one too."""
    names = [found.name for found in kind.find(statement, source)]
    if statement.says in GONE:
        names.append(statement.term)
    return f"{kind.name}:{names[0]}" if names else None
