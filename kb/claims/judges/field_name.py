"""The name of a field of an API object or a configuration file."""

import re
from dataclasses import replace

from kb.claims.code import Code
from kb.claims.knowledge import FIELD_ROOTS
from kb.claims.outcomes import Outcome, contradicted
from kb.claims.presence import PRESENT, absent, closest, present, used
from kb.claims.statements import Kind, Statement

KINDS = (Kind.FIELD,)
SAYS = PRESENT

_INDEX = re.compile(r"\[[^\]]?\]")
_LOWER_CAMEL = re.compile(r"[a-z][a-z0-9]*[A-Z]")


def judge(statement: Statement, code: Code) -> Outcome:
    """Each step of a path such as `Pod.spec.hostname` must be a field, in JSON or in Go."""
    steps = _INDEX.sub("", statement.spellings[-1]).strip(".").split(".")
    for step in steps:
        if not _is_known(step, code):
            near, place = closest(step, code.declared.fields)
            near = near and replace(near, name=statement.term.replace(step, near.name))
            return absent(statement, code, "field", near, place)
    if steps[-1].lower() not in code.fields_by_name:
        return used(steps[-1], code)
    field = code.field_at(steps)
    if steps[0] in FIELD_ROOTS and field.name != steps[-1] == field.go_name:
        right = field.name.join(statement.term.rsplit(steps[-1], 1))
        reason = f"{field.go_name} is the name in Go; in JSON and YAML it is {field.name}"
        return contradicted(reason, field.place, right, certain=False)
    return present(statement, "field", field.place)


def _is_known(step: str, code: Code) -> bool:
    """Plain Go structs have fields too, which are only words to kb; but `aName` is a JSON key."""
    if step.lower() in code.fields_by_name or step in code.identifiers:
        return True
    if _LOWER_CAMEL.match(step):
        return step[0].upper() + step[1:] in code.declared.types
    return code.uses(step) or code.uses(step.capitalize())
