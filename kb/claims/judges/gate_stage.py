"""The stage of a feature gate."""

from ingest.declarations.records import Stage
from kb.claims.code import Code
from kb.claims.outcomes import Outcome, confirmed, contradicted, unchecked
from kb.claims.statements import Kind, Says, Statement
from kb.claims.values import stage_named

KINDS = (Kind.GATE,)
SAYS = (Says.STAGE,)


def judge(statement: Statement, code: Code) -> Outcome:
    """A note that calls a gate alpha, beta or GA must agree with the gate's declared stage."""
    gate = code.gate(statement)
    if gate is None or gate.stage is None:
        return unchecked("the gate's stage is not declared")
    reason = f"{gate.name} is {gate.stage}"
    if gate.stage is stage_named(statement.value):
        return confirmed(reason, gate.place)
    if gate.stage is Stage.DEPRECATED:
        return unchecked("a deprecated gate declares no other stage")
    return contradicted(reason, gate.place, gate.stage.value, certain=code.means_gate(statement))
