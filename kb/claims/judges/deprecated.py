"""That a gate, flag or metric is deprecated."""

from ingest.declarations.records import Stage
from kb.claims.code import Code
from kb.claims.outcomes import Outcome, confirmed, unchecked
from kb.claims.statements import Kind, Says, Statement

KINDS = (Kind.GATE, Kind.FLAG, Kind.METRIC)
SAYS = (Says.DEPRECATED,)


def judge(statement: Statement, code: Code) -> Outcome:
    """A mark in the declaration confirms a deprecation.

    The lack of one contradicts nothing: a note is itself how Kubernetes announces a deprecation.
    """
    gate = code.gate(statement)
    marked = [gate.place] if gate and gate.stage is Stage.DEPRECATED else []
    marked += (f.place for f in code.own_flags(statement) if f.deprecated or _says_so(f.usage))
    marked += (m.place for m in code.metrics(statement) if m.deprecated_in or _says_so(m.help))
    if marked:
        return confirmed("the declaration is marked as deprecated", marked[0])
    return unchecked("no declaration is marked as deprecated, and none has to be")


def _says_so(help_text: str) -> bool:
    return "deprecated" in help_text.lower()
