"""A label of a metric."""

from kb.claims.code import Code
from kb.claims.outcomes import Outcome, confirmed, contradicted, unchecked
from kb.claims.spelling import nearest
from kb.claims.statements import Kind, Says, Statement

KINDS = (Kind.METRIC,)
SAYS = (Says.LABEL,)


def judge(statement: Statement, code: Code) -> Outcome:
    """A label that a note gives a metric must be among the metric's declared labels."""
    metrics, label = code.metrics(statement), statement.value
    for metric in metrics:
        if label in (metric.labels or ()):
            return confirmed(f"{metric.name} has the label {label}", metric.place)
    if not metrics or any(metric.labels is None for metric in metrics):
        return unchecked("the metric's labels are not declared")
    metric = metrics[0]
    labels = metric.labels or ()
    near = nearest(label, labels)
    overlapping = (name for name in labels if name in label or label in name)
    reason = f"{metric.name} has no label {label}; it has {', '.join(labels) or 'none'}"
    # A plain word may describe a label rather than name it.
    certain = "_" in label or bool(near and near.slip)
    suggestion = near.name if near else next(overlapping, None)
    return contradicted(reason, metric.place, suggestion, certain=certain)
