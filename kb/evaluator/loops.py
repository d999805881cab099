"""The forms of `for`."""

from collections.abc import Callable, Iterator

from tree_sitter import Node

from ingest.go.source import parts
from ingest.go.syntax import text
from kb.evaluator.compiler import Jump, Statement, child, expression, optional, statement
from kb.evaluator.control import is_one_of, own_jumps
from kb.evaluator.errors import PanicError, UnsupportedError
from kb.evaluator.functions import Function, Native
from kb.evaluator.operators import truth
from kb.evaluator.runes import characters, runes
from kb.evaluator.scopes import Scope
from kb.evaluator.statements import block, left_side
from kb.evaluator.types import RUNE, UNKNOWN
from kb.evaluator.values import Map, Slice, Value, known, stored, type_of, variable

_Round = Callable[[Scope], bool]
"""Runs a loop's body once, and tells whether to go on."""
_Clause = Callable[[Scope, _Round], None]


@statement.handles("for_statement")
def _for(node: Node) -> Statement:
    body, clause = block(child(node, "body")), parts(node)[0]
    repeat = _range_clause(clause) if clause.type == "range_clause" else _counting_clause(clause)
    breaks, continues = own_jumps(node, "break"), own_jumps(node, "continue")

    def run(scope: Scope) -> Jump | None:
        exit_jump: Jump | None = None

        def one_round(inner: Scope) -> bool:
            nonlocal exit_jump
            if exit_jump:
                raise PanicError("an iterator goes on after its loop has ended")
            scope.file.execution.step()
            jump = body(inner)
            exit_jump = None if is_one_of(jump, continues) else jump
            return exit_jump is None

        repeat(scope, one_round)
        return None if is_one_of(exit_jump, breaks) else exit_jump

    return run


def _counting_clause(clause: Node) -> _Clause:
    """`for a; b; c`, `for b` and a bare `for`."""
    initializer, update = (optional(statement, clause, name) for name in ("initializer", "update"))
    if clause.type in ("for_clause", "block"):
        condition = optional(expression, clause, "condition")
    else:
        condition = expression(clause)

    def repeat(scope: Scope, one_round: _Round) -> None:
        scope = scope.inner()
        if initializer:
            initializer(scope)
        while (condition is None or truth(condition(scope))) and one_round(scope):
            if scope.file.package.has_fresh_loop_variables():
                for name in scope.own:
                    old = scope.names[name]
                    scope.names[name] = variable(old.value, old.type)
            if update:
                update(scope)

    return repeat


def _range_clause(clause: Node) -> _Clause:
    subject, left = expression(child(clause, "right")), clause.child_by_field_name("left")
    declares = any(part.type == ":=" for part in clause.children)
    names, targets = [text(name) for name in parts(left)], left_side(left)

    def repeat(scope: Scope, one_round: _Round) -> None:
        inner = scope.inner()

        def visit(*values: Value) -> bool:
            if declares and (not inner.own or scope.file.package.has_fresh_loop_variables()):
                for name, value in zip(names, values, strict=False):
                    inner.declare(name, variable(value))
            else:
                for target, value in zip(targets(inner), values, strict=False):
                    target.set(value)
            return one_round(inner)

        ranged = stored(known(subject(scope)), UNKNOWN)
        if isinstance(ranged, Function):
            ranged.call([Native("yield", visit)])
            return
        for pair in _pairs(ranged):
            if not visit(*pair):
                return

    return repeat


def _pairs(subject: Value) -> Iterator[tuple[Value, Value]]:
    if isinstance(subject, Slice):
        yield from ((index, element.value) for index, element in enumerate(subject.elements()))
    elif isinstance(subject, Map):
        entries = subject.target or {}
        yield from (entries[key] for key in list(entries) if key in entries)
    elif isinstance(subject, str):
        offset = 0
        for character in characters(subject):
            yield offset, stored(runes(character)[0], RUNE)
            offset += len(character)
    elif isinstance(subject, int):
        yield from ((stored(index, type_of(subject)), None) for index in range(subject))
    else:
        raise UnsupportedError("a range over a channel or pointer")
