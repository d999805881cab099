"""An API group, or one of its versions."""

import re
from dataclasses import replace

from kb.claims.code import Code
from kb.claims.outcomes import Outcome, unchecked
from kb.claims.presence import PRESENT, absent, closest, present, used
from kb.claims.statements import Doubt, Kind, Statement

KINDS = (Kind.API,)
SAYS = PRESENT

_TYPE = re.compile(r"[./][A-Z]\w+$")
_WELL_FORMED = re.compile(r"v\d+(?:(?:alpha|beta)\d+)?")


def judge(statement: Statement, code: Code) -> Outcome:
    """A group version must be registered. Notes often cut a group to its first word."""
    name, known = _TYPE.sub("", statement.spellings[-1]), code.group_versions
    if name in known:
        return present(statement, "API", known[name][0].place)
    group, _, version = name.partition("/")
    if version and code.uses(name):
        return used(name, code)
    near, place = closest(name, known)
    if near and group in known and _WELL_FORMED.fullmatch(version):
        near = replace(near, slip=False)  # v1beta1 is no misspelling of v1beta2
    elif not (near and near.slip) and group.partition(".")[0] not in known:
        return unchecked(Doubt.FOREIGN.value)
    return absent(statement, code, "API", near, place)
