"""From a judgement at a tree to a verdict on a note: the tree may be later than the note."""

from dataclasses import dataclass, replace

from ingest.releases import order
from kb.kinds.shared.spelling import is_slip
from kb.kinds.shared.values import is_newer, is_progress
from kb.model.claims import Verdict
from kb.model.findings import Severity
from kb.model.judgements import Judgement
from kb.model.notes import Note
from kb.model.statements import GONE, PRESENT, Doubt, Says, Statement
from kb.verify.editions import Edition
from kb.verify.hindsight import Hindsight

# An author gets a name or two wrong. More at once were right, and then changed together.
_REWORK = 3


@dataclass(frozen=True, slots=True)
class JudgedStatement:
    """A statement in one edition of a note, with its judgement at the tree that answers for it."""

    edition: Edition
    statement: Statement
    judgement: Judgement
    checked_against: str
    unknown_names: int
    """How many of the edition's statements `resembles_no_declared_name` is true of."""

    @property
    def release(self) -> str:
        return self.edition.release or self.checked_against

    @property
    def is_before_final(self) -> bool:
        """A pre-release, checked against a later tree."""
        return order(self.release).is_prerelease and self.release != self.checked_against

    @property
    def is_left_out_of_final(self) -> bool:
        releases = self.edition.note.releases
        return self.is_before_final and all(order(release).is_prerelease for release in releases)


@dataclass(frozen=True, slots=True)
class Ruling:
    judgement: Judgement
    severity: Severity | None = None
    """That of the finding, when there is one."""
    superseded_by: Note | None = None
    may_have_changed: bool = False


def rule(case: JudgedStatement, hindsight: Hindsight) -> Ruling:
    """A contradiction stands unless something explains it, and is an error only when sure."""
    judgement = case.judgement
    if judgement.verdict is not Verdict.CONTRADICTED:
        return Ruling(judgement)
    if superseded := _superseded(case, hindsight):
        return superseded
    unseen = _may_have_changed(case, hindsight)
    if reason := _excuse(case, hindsight, unseen=unseen):
        return Ruling(replace(judgement, verdict=Verdict.UNCHECKED, reason=reason))
    severity = Severity.ERROR if judgement.certain and not unseen else Severity.WARNING
    return Ruling(judgement, severity, may_have_changed=unseen)


def resembles_no_declared_name(statement: Statement, judgement: Judgement) -> bool:
    """Whether the tree disagrees that a name is there, and no slip of the pen explains it."""
    contradicted = judgement.verdict is Verdict.CONTRADICTED and statement.says in (*PRESENT, *GONE)
    return contradicted and not (
        judgement.suggestion and is_slip(statement.term, judgement.suggestion)
    )


def _superseded(case: JudgedStatement, hindsight: Hindsight) -> Ruling | None:
    statement, judgement, up_to = case.statement, case.judgement, case.checked_against
    now = judgement.suggestion or ""
    later = hindsight.sequels(up_to).superseding(case.edition.note, statement, now, up_to)
    if later:
        why = f"a note of {later.releases[0]} changes this"
    elif statement.says is Says.VERSION and is_newer(now, statement.value):
        release = hindsight.update_past(statement, case.release, up_to)
        why = f"the Dependencies section of {release} goes further" if release else ""
    else:
        why = ""
    superseded = replace(judgement, verdict=Verdict.SUPERSEDED, reason=f"{why}; {judgement.reason}")
    return Ruling(superseded, superseded_by=later) if why else None


def _may_have_changed(case: JudgedStatement, hindsight: Hindsight) -> bool:
    """Whether the note may have been right in its day, with no note to say what changed.

    Anything may change after a pre-release. A patch keeps names and stages, but may change a
    default or a version, and then says so in notes that kb may not have been given.
    """
    if case.release == case.checked_against:
        return False
    changeable = case.statement.says in (Says.DEFAULT, Says.VERSION)
    return case.is_before_final or (changeable and not hindsight.has_notes(case.checked_against))


def _excuse(case: JudgedStatement, hindsight: Hindsight, *, unseen: bool) -> str | None:
    """Why the disagreement is no sign of a fault, if it is none."""
    statement, judgement, now = case.statement, case.judgement, case.judgement.suggestion
    if statement.doubt is Doubt.GONE and now and now in case.edition.entry.text:
        return Doubt.GONE.value
    if unseen and now and is_progress(statement, now):
        return "the tree is later than the note, and has moved on in the usual way"
    if (
        case.is_left_out_of_final
        and case.unknown_names >= _REWORK
        and resembles_no_declared_name(statement, judgement)
    ):
        return "only a pre-release has this note, and its names seem to have been reworked since"
    if case.is_before_final and statement.says in PRESENT:
        was_there = hindsight.was_merged(statement.term, case.edition.note)
        return "the name came with the note's PR, and went before the tree" if was_there else None
    return None
