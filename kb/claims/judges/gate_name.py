"""The name of a feature gate."""

from dataclasses import replace

from kb.claims.code import Code
from kb.claims.outcomes import Outcome, contradicted
from kb.claims.presence import PRESENT, absent, present
from kb.claims.spelling import nearest
from kb.claims.statements import Kind, Statement

KINDS = (Kind.GATE,)
SAYS = PRESENT


def judge(statement: Statement, code: Code) -> Outcome:
    """A gate must be spelt as users have to type it, which is not always its name in Go."""
    if gate := code.gate(statement):
        return present(statement, "gate", gate.name_place)
    if gate := code.gates_by_go_name.get(statement.term):
        reason = f"{gate.go_name} is only the gate's name in Go; users have to type {gate.name}"
        return contradicted(reason, gate.name_place, gate.name)
    near = nearest(statement.term, code.declared.gates)
    place = code.declared.gates[near.name][0].name_place if near else None
    outcome = absent(statement, code, "feature gate", near, place)
    # All gates are in tables that kb reads. But "the `Pod` feature gate" may describe, not name.
    unknown = not (statement.doubt or code.uses(statement.term))
    return replace(outcome, certain=outcome.certain or unknown)
