"""The stability of a metric."""

from ingest.declarations.records import Stage
from kb.claims.code import Code
from kb.claims.outcomes import Outcome, confirmed, contradicted, unchecked
from kb.claims.statements import Kind, Says, Statement
from kb.claims.values import stage_named

KINDS = (Kind.METRIC,)
SAYS = (Says.STAGE,)

_STABILITY = {Stage.ALPHA: "ALPHA", Stage.BETA: "BETA", Stage.GA: "STABLE"}


def judge(statement: Statement, code: Code) -> Outcome:
    """A note that calls a metric alpha, beta or stable must agree with its stability level."""
    metrics = [metric for metric in code.metrics(statement) if metric.stability]
    if not metrics:
        return unchecked("the metric's stability is not declared")
    for metric in metrics:
        if metric.stability == _STABILITY[stage_named(statement.value)]:
            return confirmed(f"{metric.name} is {metric.stability}", metric.place)
    metric = metrics[0]
    return contradicted(f"{metric.name} is {metric.stability}", metric.place, metric.stability)
