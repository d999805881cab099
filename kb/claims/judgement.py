"""Hand each statement to the judge of its kind."""

import importlib
import pkgutil
from dataclasses import replace
from functools import cache
from types import ModuleType

from kb.claims import judges
from kb.claims.code import Code
from kb.claims.outcomes import Outcome, unchecked
from kb.claims.statements import Kind, Says, Statement


@cache
def _judges() -> dict[tuple[Kind, Says], ModuleType]:
    found = pkgutil.iter_modules(judges.__path__, f"{judges.__name__}.")
    modules = [importlib.import_module(module.name) for module in found]
    return {(k, says): module for module in modules for k in module.KINDS for says in module.SAYS}


def judge_names() -> list[str]:
    return sorted(set(map(_name, _judges().values())))


def judge(statement: Statement, code: Code) -> Outcome:
    """How the statement fares against the code."""
    kind = code.kind_of(statement)
    module = _judges().get((kind, statement.says))
    if module is None:
        return not_judged(statement, "the code declares nothing to compare this with")
    outcome: Outcome = module.judge(statement, code)
    return replace(outcome, check=_name(module), declaration=_declaration(statement, kind, code))


def not_judged(statement: Statement, reason: str) -> Outcome:
    """The outcome of a statement that no judge got to see."""
    module = _judges().get((statement.kind, statement.says))
    return replace(unchecked(reason), check=_name(module) if module else statement.says.value)


def _name(module: ModuleType) -> str:
    return module.__name__.rpartition(".")[2].replace("_", "-")


def _declaration(statement: Statement, kind: Kind, code: Code) -> str | None:
    """The timeline that the statement belongs to. What was removed has one too."""
    match kind:
        case Kind.GATE:
            names = [gate.name] if (gate := code.gate(statement)) else []
        case Kind.FLAG:
            names = [flag.name for flag in code.flags(statement)]
        case Kind.METRIC:
            names = [metric.name for metric in code.metrics(statement)]
        case _:
            return None
    if statement.says in (Says.REMOVED, Says.RENAMED):
        names.append(statement.term)
    return f"{kind}:{names[0]}" if names else None
