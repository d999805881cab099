"""When the earlier side of a change can settle a statement."""

from kb.kinds.shared.kind import SubjectKind
from kb.model.changes import ReleaseChange
from kb.model.statements import Statement

ONE_SIDE = "kb has not read the release before, so it cannot tell that this changed"


def why_not_absent_before(
    statement: Statement, kind: SubjectKind, change: ReleaseChange
) -> str | None:
    """Why the subject's absence from the earlier side would not show that this release made it."""
    if change.before is None or not change.is_direct:
        return ONE_SIDE
    return change.before.gap(kind.name, statement.subject.owner)
