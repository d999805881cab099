"""Whether a feature gate is on by default."""

from kb.claims.code import Code
from kb.claims.outcomes import Outcome, confirmed, contradicted, unchecked
from kb.claims.statements import Kind, Says, Statement
from kb.claims.values import switch_named

KINDS = (Kind.GATE,)
SAYS = (Says.DEFAULT,)


def judge(statement: Statement, code: Code) -> Outcome:
    """A note that turns a gate on or off must agree with the gate's declared default."""
    gate, enabled = code.gate(statement), switch_named(statement.value)
    if gate is None or gate.default is None or enabled is None:
        return unchecked("the gate's default is not declared")
    reason = f"{gate.name} is {'on' if gate.default else 'off'} by default"
    if gate.default == enabled:
        return confirmed(reason, gate.place)
    default = str(gate.default).lower()
    return contradicted(reason, gate.place, default, certain=code.means_gate(statement))
