"""The path of an HTTP endpoint."""

from kb.claims.code import Code
from kb.claims.knowledge import LITERAL_ENDPOINTS
from kb.claims.outcomes import Outcome, unchecked
from kb.claims.presence import PRESENT, absent, used
from kb.claims.statements import Kind, Statement

KINDS = (Kind.ENDPOINT,)
SAYS = PRESENT


def judge(statement: Statement, code: Code) -> Outcome:
    """An endpoint, or one below it, must be a string of the code."""
    path = statement.term.strip("/*")
    if code.uses(path):
        return used(path, code)
    if not path.startswith(LITERAL_ENDPOINTS):
        return unchecked("the path may be put together at run time")
    words = code.declared.vocabulary.words()
    if below := min((word for word in words if word.startswith(path)), default=None):
        return used(below, code)
    return absent(statement, code, "endpoint", None, None)
