"""The key of a label, an annotation or a taint."""

from kb.claims.code import Code
from kb.claims.outcomes import Outcome, unchecked
from kb.claims.presence import PRESENT, absent, closest, present, used
from kb.claims.statements import Kind, Statement

KINDS = (Kind.KEY,)
SAYS = PRESENT


def judge(statement: Statement, code: Code) -> Outcome:
    """A key under one of Kubernetes' domains must be a string of the code."""
    constants = code.declared.constants
    key = statement.spellings[-1]
    if key in constants:
        return present(statement, "key", constants[key][0].place)
    if code.uses(key):
        return used(key, code)
    name = key.partition("/")[2]
    near, place = closest(key, {value: found for value, found in constants.items() if "/" in value})
    if not (near and near.slip) and (code.uses(name) or f"vendor/{key}" in code.declared.paths):
        return unchecked("the key may be put together at run time")
    return absent(statement, code, "label, annotation or taint", near, place)
