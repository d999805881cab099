"""That a subject has a value, such as a stage, a default or a version, or has come to have it."""

from dataclasses import replace

from kb.kinds.shared.kind import Aspect, SubjectKind
from kb.model.changes import ReleaseChange
from kb.model.claims import Verdict
from kb.model.evidence import EvidenceSource
from kb.model.judgements import Judgement, confirmed, contradicted, exists, unchecked
from kb.model.statements import Says, Statement, Tense
from kb.verify.judges.sides import ONE_SIDE, why_not_absent_before


def judge_value(
    statement: Statement, kind: SubjectKind, aspect: Aspect, change: ReleaseChange
) -> Judgement:
    after = _compare(statement, kind, aspect, change.after)
    if statement.tense is Tense.PAST:
        return replace(after, certain=False)
    if statement.tense is Tense.STATE or after.verdict is not Verdict.CONFIRMED:
        return after
    before = _compare(statement, kind, aspect, change.before) if change.before else None
    return _judge_as_change(after, before, statement, kind, change)


def judge_deprecation(statement: Statement, kind: SubjectKind, change: ReleaseChange) -> Judgement:
    """The lack of a mark contradicts nothing: a note is itself how a deprecation is announced."""
    after = _marked_as_deprecated(statement, kind, change.after)
    if after.verdict is not Verdict.CONFIRMED:
        return unchecked("no declaration is marked as deprecated, and none has to be")
    if statement.tense is Tense.STATE:
        return after
    before = _marked_as_deprecated(statement, kind, change.before) if change.before else None
    return _judge_as_change(after, before, statement, kind, change)


def judge_difference(statement: Statement, kind: SubjectKind, change: ReleaseChange) -> Judgement:
    """The note may mean a namesake that kb does not list, so this contradicts nothing."""
    if change.before is None or not change.is_direct:
        return unchecked(ONE_SIDE)
    key = statement.value.lower()
    earlier = {old.subject: old.values.get(key) for old in kind.owned(statement, change.before)}
    for found in kind.owned(statement, change.after):
        was, now = earlier.get(found.subject), found.values.get(key)
        if was and now and was != now:
            return confirmed(f"the {key} of {found.name} was {was}, and is {now}", found.place)
    return unchecked(f"no declaration of that name has another {key} than before")


def _judge_as_change(
    after: Judgement,
    before: Judgement | None,
    statement: Statement,
    kind: SubjectKind,
    change: ReleaseChange,
) -> Judgement:
    """The note is right about the release. It also says that the release before was different."""
    if change.before and before and before.verdict is Verdict.CONFIRMED:
        earlier = change.before.release
        if statement.says is Says.STAGE and statement.tense is Tense.CHANGE:
            reason = f"that is no change: {after.reason}, as it already was at {earlier}"
            return contradicted(reason, after.place, certain=False)
        return exists(f"{after.reason}, as it already was at {earlier}", after.place)
    why_not: str | None = ONE_SIDE
    if change.before and before and change.is_direct:
        if before.verdict is Verdict.CONTRADICTED:
            was = f"at {change.before.release}, {before.reason}"
            return replace(after, reason=f"{after.reason}; {was}")
        was_there = kind.owned(statement, change.before)
        why_not = before.reason if was_there else why_not_absent_before(statement, kind, change)
    if why_not and statement.tense is Tense.CHANGE:
        return exists(f"{after.reason}; {why_not}", after.place)
    return after


def _compare(
    statement: Statement, kind: SubjectKind, aspect: Aspect, source: EvidenceSource
) -> Judgement:
    """The value in the note must be that of some declaration that the note may speak of."""
    candidates = kind.owned(statement, source)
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


def _marked_as_deprecated(
    statement: Statement, kind: SubjectKind, source: EvidenceSource
) -> Judgement:
    owned = kind.owned(statement, source)
    for found in owned:
        if found.is_deprecated:
            return confirmed(f"{found.name} is marked as deprecated", found.place)
    reason = "it is not marked as deprecated"
    return contradicted(reason) if owned else unchecked(reason)
