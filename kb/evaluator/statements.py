"""Blocks, declarations and assignments."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from tree_sitter import Node

from ingest.go.source import parts, specs
from ingest.go.syntax import line, text
from kb.evaluator.compiler import (
    Code,
    Jump,
    Statement,
    child,
    expression,
    named,
    optional,
    statement,
    type_expression,
)
from kb.evaluator.errors import EvaluationError, UnsupportedError
from kb.evaluator.expressions import addressed, with_comma_ok
from kb.evaluator.functions import type_parameters, unpack
from kb.evaluator.operators import binary
from kb.evaluator.scopes import Scope
from kb.evaluator.types import UNKNOWN
from kb.evaluator.values import Value, Variable, stored, variable, zero

# The evaluator checks no types, so an operation that makes no sense for its values fails in Python.
_TYPE_FAULTS = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


class LazyStatement:
    """A statement that is compiled when first reached, and that puts its place on errors."""

    def __init__(self, node: Node) -> None:
        self.node = node
        self._code: Statement | None = None

    def run(self, scope: Scope) -> Jump | None:
        try:
            if self._code is None:
                self._code = statement(self.node)
            return self._code(scope)
        except EvaluationError as error:
            raise self._placed(error, scope) from None
        except _TYPE_FAULTS as cause:
            written = text(self.node).partition("\n")[0]
            raise self._placed(UnsupportedError(f"the values in `{written}`"), scope) from cause

    def _placed(self, error: EvaluationError, scope: Scope) -> EvaluationError:
        if scope.file.path:  # in a stand-in, the caller's line is the one that a reader can look up
            error.place = error.place or f"{scope.file.path}:{line(self.node)}"
        return error


@statement.handles("statement_list")
def _sequence(node: Node) -> Statement:
    lines = [LazyStatement(part).run for part in parts(node)]

    def run(scope: Scope) -> Jump | None:
        for step in lines:
            if jump := step(scope):
                return jump
        return None

    return run


@statement.handles("block")
def block(node: Node) -> Statement:
    """The statements of a block or of a `case`, in a scope of their own."""
    statements = next((part for part in parts(node) if part.type == "statement_list"), None)
    body = statement(statements) if statements else _nothing(node)
    declares = any(part.type.endswith("_declaration") for part in parts(statements))
    return (lambda scope: body(scope.inner())) if declares else body


@statement.handles("empty_statement")
def _nothing(_: Node) -> Statement:
    return lambda _: None


@statement.handles("expression_statement")
def _discarded(node: Node) -> Statement:
    value = expression(parts(node)[0])

    def run(scope: Scope) -> None:
        value(scope)

    return run


@statement.handles("return_statement")
def _return(node: Node) -> Statement:
    codes = [expression(value) for values in parts(node) for value in parts(values)]
    return lambda scope: Jump("return", "", tuple(stored(code(scope), UNKNOWN) for code in codes))


def right_side(node: Node | None, count: int) -> Code[Sequence[Value]]:
    """The values for `count` variables. Several are copied first, so that `a, b = b, a` swaps."""
    written = parts(node)
    if len(written) == 1:
        code = with_comma_ok(written[0]) if count == 2 else expression(written[0])
        return lambda scope: unpack([code(scope)], count)
    codes = [expression(value) for value in written]
    return lambda scope: unpack([stored(code(scope), UNKNOWN) for code in codes], count)


def left_side(node: Node | None) -> Code[list[Variable]]:
    codes = [None if text(target) == "_" else addressed(target) for target in parts(node)]
    return lambda scope: [code(scope) if code else Variable(UNKNOWN, None) for code in codes]


@statement.handles("short_var_declaration")
def _short_declaration(node: Node) -> Statement:
    names = [text(name) for name in parts(child(node, "left"))]
    values = right_side(child(node, "right"), len(names))

    def run(scope: Scope) -> None:
        for name, value in zip(names, values(scope), strict=True):
            if name in scope.own:
                scope.names[name].set(value)
            else:
                scope.declare(name, variable(value))

    return run


@statement.handles("assignment_statement")
def _assignment(node: Node) -> Statement:
    symbol = text(child(node, "operator"))[:-1]
    targets = left_side(child(node, "left"))
    values = right_side(child(node, "right"), len(parts(child(node, "left"))))

    def run(scope: Scope) -> None:
        for target, value in zip(targets(scope), values(scope), strict=True):
            target.set(binary(symbol, target.value, value) if symbol else value)

    return run


@statement.handles("inc_statement", "dec_statement")
def _count(node: Node) -> Statement:
    counter, change = addressed(parts(node)[0]), 1 if node.type == "inc_statement" else -1

    def run(scope: Scope) -> None:
        target = counter(scope)
        target.set(binary("+", target.value, change))

    return run


@statement.handles("var_declaration", "const_declaration", "type_declaration")
def _declaration(node: Node) -> Statement:
    specifications = [(names, compiled()) for names, compiled in declared(node)]

    def run(scope: Scope) -> None:
        for names, meanings in specifications:
            for name, meaning in zip(names, meanings(scope), strict=True):
                scope.declare(name, meaning)

    return run


Meanings = Code[Sequence[Value]]


def declared(node: Node) -> Iterator[tuple[list[str], Callable[[], Meanings]]]:
    """Each line of a `var`, `const` or `type`: its names, and a way to compile what they mean."""
    repeated = None
    for iota, part in enumerate(specs(node)):
        names = [text(name) for name in named(part, "name")]
        if part.type == "const_spec":
            repeated = part if part.child_by_field_name("value") else repeated
            yield names, partial(_constants, repeated or part, len(names), iota)
        elif part.type == "var_spec":
            yield names, partial(_variables, part, len(names))
        else:
            yield names, partial(_type, part)


def _variables(node: Node, count: int) -> Meanings:
    kind, written = optional(type_expression, node, "type"), node.child_by_field_name("value")
    if kind and not written:
        return lambda scope: [Variable(kind(scope), zero(kind(scope))) for _ in range(count)]
    values = right_side(written, count)
    return lambda scope: [variable(value, kind(scope) if kind else None) for value in values(scope)]


def _constants(node: Node, count: int, iota: int) -> Meanings:
    kind = optional(type_expression, node, "type")
    values = right_side(node.child_by_field_name("value"), count)

    def run(scope: Scope) -> list[Value]:
        inner = scope.inner()
        inner.declare("iota", iota)
        return [stored(value, kind(scope)) if kind else value for value in values(inner)]

    return run


def _type(node: Node) -> Meanings:
    underlying, name = type_expression(child(node, "type")), text(child(node, "name"))
    generic = type_parameters(node)

    def run(scope: Scope) -> list[Value]:
        inner = scope.inner()
        inner.names.update(dict.fromkeys(generic, UNKNOWN))
        kind = underlying(inner)
        if node.type == "type_spec":
            kind = replace(kind, name=name, home=scope.file.package)
        inner.declare(name, kind)  # for fields that refer to the type itself
        return [kind]

    return run
