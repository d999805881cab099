"""The path of a file or folder of the source."""

from kb.claims.code import Code
from kb.claims.outcomes import Outcome, unchecked
from kb.claims.presence import PRESENT, absent, present
from kb.claims.spelling import nearest
from kb.claims.statements import Kind, Statement

KINDS = (Kind.PATH,)
SAYS = PRESENT


def judge(statement: Statement, code: Code) -> Outcome:
    """A path must be in the tree, from its root or from that of a staging module."""
    path, paths = statement.term.rstrip("/"), code.declared.paths
    if path in paths or any(known.endswith(f"/{path}") for known in paths):
        return present(statement, "path", None)
    folder = path.partition("/")[0]
    near = nearest(path, sorted(known for known in paths if known.startswith(f"{folder}/")))
    if near and near.slip:
        return absent(statement, code, "path", near, None, certain=False)
    return unchecked(code.gap or "files move and go without a note")
