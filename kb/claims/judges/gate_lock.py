"""Whether a feature gate is locked."""

from kb.claims.code import Code
from kb.claims.outcomes import Outcome, confirmed, contradicted, unchecked
from kb.claims.statements import Kind, Says, Statement

KINDS = (Kind.GATE,)
SAYS = (Says.LOCKED,)


def judge(statement: Statement, code: Code) -> Outcome:
    """A gate that a note calls locked must be locked to its default."""
    gate = code.gate(statement)
    if gate is None or gate.locked is None:
        return unchecked("the gate's lock is not declared")
    if gate.locked:
        return confirmed(f"{gate.name} is locked to its default", gate.place)
    return contradicted(f"{gate.name} is not locked to its default", gate.place)
