"""The name of an environment variable."""

from kb.claims.code import Code
from kb.claims.outcomes import Outcome, unchecked
from kb.claims.presence import PRESENT, absent, used
from kb.claims.spelling import nearest
from kb.claims.statements import Kind, Statement

KINDS = (Kind.VARIABLE,)
SAYS = PRESENT


def judge(statement: Statement, code: Code) -> Outcome:
    """A variable must occur somewhere. Vendored code reads some too, so this is never certain."""
    vocabulary = code.declared.vocabulary
    if vocabulary.origin(statement.term):
        return used(statement.term, code)
    if code.gap:
        return unchecked(code.gap)
    near = nearest(statement.term, sorted(filter(str.isupper, vocabulary.words())))
    place = vocabulary.place(near.name) if near else None
    return absent(statement, code, "variable", near, place, certain=False)
