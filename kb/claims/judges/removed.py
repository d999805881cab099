"""That something is removed, or gives way to another name."""

from kb.claims.code import Code
from kb.claims.knowledge import COMPONENTS, MULTI_COMMAND
from kb.claims.outcomes import Outcome, confirmed, contradicted, unchecked
from kb.claims.statements import GONE, Kind, Says, Statement

KINDS = tuple(Kind)
SAYS = GONE

_ELSEWHERE = unchecked("the name is still in the code, perhaps for something else")


def judge(statement: Statement, code: Code) -> Outcome:
    """A removal is confirmed by absence, and contradicted by the very declaration staying."""
    by_kind = {Kind.GATE: _gate, Kind.FLAG: _flag, Kind.METRIC: _metric}
    remains = by_kind.get(code.kind_of(statement), _word)(statement, code)
    if remains is None:
        return unchecked(code.gap) if code.gap else confirmed("the code no longer has it")
    if remains.certain and (statement.says is Says.RENAMED or statement.value):
        return unchecked("an old name may stay beside the new, or in another component")
    return (
        contradicted(remains.reason, remains.place, certain=False) if remains.certain else remains
    )


def _gate(statement: Statement, code: Code) -> Outcome | None:
    gate = code.gate(statement)
    if gate is None or (statement.component == "kubeadm" and gate.component != "kubeadm"):
        return None
    if not code.means_gate(statement):
        return _ELSEWHERE
    state = ", locked to its default" if gate.locked else ""
    return contradicted(f"the gate {gate.name} is still declared{state}", gate.place)


def _flag(statement: Statement, code: Code) -> Outcome | None:
    """Components share flag names, so only the note's own component can contradict it."""
    flags, component = code.flags(statement), statement.component
    for flag in flags:
        if flag.component == component and component not in MULTI_COMMAND:
            return contradicted(f"{component} still declares {flag.name}", flag.place)
    others = set(COMPONENTS) - {component} if component else set()
    return None if all(f.component.partition(" ")[0] in others for f in flags) else _ELSEWHERE


def _metric(statement: Statement, code: Code) -> Outcome | None:
    metrics = code.metrics(statement)
    if not metrics:
        return None
    if any(metric.deprecated_in for metric in metrics):
        return unchecked("the metric is still declared, but as deprecated, which may hide it")
    if all(metric.name != statement.term for metric in metrics):
        return _ELSEWHERE
    return contradicted(f"the metric {metrics[0].name} is still declared", metrics[0].place)


def _word(statement: Statement, code: Code) -> Outcome | None:
    name = statement.spellings[-1]
    if name in code.group_versions or name.rstrip("/") in code.declared.paths:
        return _ELSEWHERE
    word = name if "/" in name else name.rpartition(".")[2]
    return _ELSEWHERE if code.uses(word.strip("/")) else None
