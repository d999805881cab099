"""The name of a metric."""

from dataclasses import replace

from kb.claims.code import Code
from kb.claims.knowledge import OTHER_METRIC_PREFIXES
from kb.claims.outcomes import Outcome
from kb.claims.presence import PRESENT, absent, closest, present, used
from kb.claims.statements import Doubt, Kind, Statement

KINDS = (Kind.METRIC,)
SAYS = PRESENT


def judge(statement: Statement, code: Code) -> Outcome:
    """A metric must be declared, though a note may leave out its namespace and subsystem."""
    if metrics := code.metrics(statement):
        return present(statement, "metric", metrics[0].place)
    name = statement.spellings[-1]
    if code.uses(name):
        return used(name, code)
    if name.startswith(OTHER_METRIC_PREFIXES):
        statement = replace(statement, doubt=statement.doubt or Doubt.FOREIGN)
    return absent(statement, code, "metric", *closest(name, code.metrics_by_name))
