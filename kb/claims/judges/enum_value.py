"""A value that a flag or field accepts."""

from kb.claims.code import Code
from kb.claims.outcomes import Outcome, unchecked
from kb.claims.presence import PRESENT, absent, closest, present
from kb.claims.statements import Kind, Statement

KINDS = (Kind.VALUE,)
SAYS = PRESENT


def judge(statement: Statement, code: Code) -> Outcome:
    """A value that is no constant, but a slip away from a member of an enum, is misspelt."""
    constants = code.declared.constants
    if statement.term in constants:
        return present(statement, "value", constants[statement.term][0].place)
    members = {value: found for value, found in constants.items() if any(c.type for c in found)}
    near, place = closest(statement.term, members)
    if near and near.slip:
        return absent(statement, code, "value", near, place, certain=False)
    return unchecked("the value is like no member of an enum")
