"""From an outcome at a tree to a verdict on a note: the tree may be later than the note."""

from dataclasses import dataclass, replace

from ingest.git.tree import Tree
from ingest.releases import order
from kb.claims.hindsight import Hindsight
from kb.claims.outcomes import Outcome
from kb.claims.presence import PRESENT
from kb.claims.spelling import is_slip
from kb.claims.statements import GONE, Doubt, Says, Statement
from kb.claims.values import is_newer, is_progress
from kb.model.claims import Verdict
from kb.model.findings import Severity
from kb.model.notes import Note
from kb.verify.editions import Edition

# An author gets a name or two wrong. More at once were right, and then changed together.
_REWORK = 3


@dataclass(frozen=True, slots=True)
class Case:
    """A statement in one edition of a note, with its outcome at the tree that answers for it."""

    edition: Edition
    statement: Statement
    outcome: Outcome
    tree: Tree
    strangers: int
    """How many of the edition's statements `is_stranger` is true of."""

    @property
    def release(self) -> str:
        return self.edition.release or self.tree.release

    @property
    def is_before_final(self) -> bool:
        """A pre-release, checked against a later tree."""
        return order(self.release).is_prerelease and self.release != self.tree.release

    @property
    def is_left_out_of_final(self) -> bool:
        releases = self.edition.note.releases
        return self.is_before_final and all(order(release).is_prerelease for release in releases)


@dataclass(frozen=True, slots=True)
class Ruling:
    outcome: Outcome
    severity: Severity | None = None
    """That of the finding, when there is one."""
    superseded_by: Note | None = None
    may_have_changed: bool = False


def rule(case: Case, hindsight: Hindsight) -> Ruling:
    """A contradiction stands unless something explains it, and is an error only when sure."""
    outcome = case.outcome
    if outcome.verdict is not Verdict.CONTRADICTED:
        return Ruling(outcome)
    if superseded := _superseded(case, hindsight):
        return superseded
    unseen = _may_have_changed(case, hindsight)
    if reason := _excuse(case, hindsight, unseen=unseen):
        return Ruling(replace(outcome, verdict=Verdict.UNCHECKED, reason=reason))
    severity = Severity.ERROR if outcome.certain and not unseen else Severity.WARNING
    return Ruling(outcome, severity, may_have_changed=unseen)


def is_stranger(statement: Statement, outcome: Outcome) -> bool:
    """Whether the tree disagrees that a name is there, and no slip of the pen explains it."""
    contradicted = outcome.verdict is Verdict.CONTRADICTED and statement.says in (*PRESENT, *GONE)
    return contradicted and not (outcome.suggestion and is_slip(statement.term, outcome.suggestion))


def _superseded(case: Case, hindsight: Hindsight) -> Ruling | None:
    statement, outcome, up_to = case.statement, case.outcome, case.tree.release
    now = outcome.suggestion or ""
    later = hindsight.sequels(up_to).superseding(case.edition.note, statement, now, up_to)
    if later:
        why = f"a note of {later.releases[0]} changes this"
    elif statement.says is Says.VERSION and is_newer(now, statement.value):
        release = hindsight.update_past(statement, case.release, up_to)
        why = f"the Dependencies section of {release} goes further" if release else ""
    else:
        why = ""
    superseded = replace(outcome, verdict=Verdict.SUPERSEDED, reason=f"{why}; {outcome.reason}")
    return Ruling(superseded, superseded_by=later) if why else None


def _may_have_changed(case: Case, hindsight: Hindsight) -> bool:
    """Whether the note may have been right in its day, with no note to say what changed.

    Anything may change after a pre-release. A patch keeps names and stages, but may change a
    default or a version, and then says so in notes that kb may not have been given.
    """
    if case.release == case.tree.release:
        return False
    changeable = case.statement.says in (Says.DEFAULT, Says.VERSION)
    return case.is_before_final or (changeable and not hindsight.has_notes(case.tree.release))


def _excuse(case: Case, hindsight: Hindsight, *, unseen: bool) -> str | None:
    """Why the disagreement is no sign of a fault, if it is none."""
    statement, outcome, now = case.statement, case.outcome, case.outcome.suggestion
    if statement.doubt is Doubt.GONE and now and now in case.edition.entry.text:
        return Doubt.GONE.value
    if unseen and now and is_progress(statement, now):
        return "the tree is later than the note, and has moved on in the usual way"
    if case.is_left_out_of_final and case.strangers >= _REWORK and is_stranger(statement, outcome):
        return "only a pre-release has this note, and its names seem to have been reworked since"
    if case.is_before_final and statement.says in PRESENT:
        was_there = hindsight.was_merged(statement.term, case.edition.note, case.tree)
        return "the name came with the note's PR, and went before the tree" if was_there else None
    return None
