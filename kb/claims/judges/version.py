"""The version of Go, of etcd or of another dependency."""

import re

from kb.claims.code import Code
from kb.claims.outcomes import Outcome, confirmed, contradicted, unchecked
from kb.claims.statements import Kind, Says, Statement
from kb.claims.values import same_version

KINDS = (Kind.DEPENDENCY,)
SAYS = (Says.VERSION,)


def judge(statement: Statement, code: Code) -> Outcome:
    """The version in a note must be the one that the tree pins."""
    pins = code.pins(statement)
    if not pins:
        return unchecked("the tree pins no dependency of that name")
    for pin in pins:
        if same_version(statement.value, pin.version):
            return confirmed(f"{pin.name} is at {pin.version}", pin.place)
    pin = pins[0]
    if not re.match(r"v?\d+\.", pin.version):
        return unchecked("the tree pins a commit or an image tag, not a version")
    return contradicted(f"{pin.name} is at {pin.version}", pin.place, pin.version, certain=False)
