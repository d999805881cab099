"""Calls: of functions, methods, conversions, stand-ins, and of code that is not there."""

from collections.abc import Callable, Sequence
from functools import partial

from tree_sitter import Node

from ingest.go.source import parts
from ingest.go.syntax import text
from kb.evaluator.compiler import (
    Code,
    Expression,
    Statement,
    child,
    expression,
    statement,
    type_expression,
)
from kb.evaluator.errors import EvaluationError, PanicError
from kb.evaluator.expressions import callee, follow
from kb.evaluator.functions import Function, Native
from kb.evaluator.operators import convert
from kb.evaluator.scopes import Scope
from kb.evaluator.stand_ins import inert_result
from kb.evaluator.types import UNKNOWN, Type
from kb.evaluator.values import Reference, Struct, Value, known, stored


@expression.handles("call_expression")
def _call(node: Node) -> Expression:
    prepare = _prepared(node)
    return lambda scope: prepare(scope)()


@statement.handles("defer_statement")
def _defer(node: Node) -> Statement:
    prepare = _prepared(parts(node)[0])
    return lambda scope: scope.frame.deferred.append(prepare(scope))


@expression.handles("type_conversion_expression")
def _conversion(node: Node) -> Expression:
    return _applied(child(node, "type"), expression(child(node, "operand")))


def _applied(written: Node, operand: Expression) -> Expression:
    """`[]byte(text)`, and `first[T](list)`, which the grammar cannot tell from a conversion."""
    if written.type == "pointer_type":  # the star of `*first[T](list)` belongs to the result
        pointer = _applied(parts(written)[0], operand)
        return lambda scope: follow(pointer(scope)).value
    if written.type != "generic_type":
        kind = type_expression(written)
        return lambda scope: convert(operand(scope), kind(scope))
    package, _, name = text(child(written, "type")).rpartition(".")
    type_argument = type_expression(parts(parts(child(written, "type_arguments"))[0])[0])

    def run(scope: Scope) -> Value:
        target = scope.lookup(package).member(name) if package else scope.lookup(name)
        value = operand(scope)
        if type(target) is Function and target.definition.takes_its_first_type:
            value = stored(value, type_argument(scope))  # the 5 of ptr.To[int32](5) is an int32
        return _bind(target, lambda _: [value], scope, spread=False)()

    return run


def _prepared(node: Node) -> Code[Callable[[], Value]]:
    """Evaluates a call's function and arguments, and gives the call that is left to make."""
    function = callee(child(node, "function"))
    written = parts(child(node, "arguments"))
    spread = bool(written) and written[-1].type == "variadic_argument"
    if spread:
        written[-1] = parts(written[-1])[0]
    codes = [expression(argument) for argument in written]

    def arguments(scope: Scope) -> Sequence[Value]:
        values = [code(scope) for code in codes]
        return values[0] if len(values) == 1 and type(values[0]) is tuple else values

    def frozen_arguments(scope: Scope) -> Sequence[Value]:
        return [stored(value, UNKNOWN) for value in arguments(scope)]

    deferred = node.parent is not None and node.parent.type == "defer_statement"
    evaluate = frozen_arguments if deferred else arguments
    return lambda scope: _bind(function(scope), evaluate, scope, spread)


def _bind(
    target: Value, arguments: Code[Sequence[Value]], scope: Scope, spread: bool
) -> Callable[[], Value]:
    execution = scope.file.execution
    if type(target) is Type:
        return partial(convert, arguments(scope)[0], target)
    if target is None:
        raise PanicError("call of a nil function")
    if not scope.file.is_script and (stand_in := execution.stand_in(target.name)):
        return partial(stand_in.run, arguments(scope) if stand_in.reads_arguments else ())
    if type(target) is Function:
        values = arguments(scope)
        if scope.file.is_script:
            values = target.with_contexts_and_loggers(values)
        return partial(target.call, values, spread=spread)
    if type(target) is Native:
        return partial(_call_native, target, arguments(scope), spread)
    if target.inert:
        return partial(inert_result, target)
    if any(map(_is_shared, arguments(scope))):
        raise EvaluationError(f"{target.name} may change its arguments, and has no stand-in")
    execution.relied_on.add(f"{target.name} is not run")
    return lambda: target


def _call_native(target: Native, arguments: Sequence[Value], spread: bool) -> Value:
    if spread:
        *fixed, last = arguments
        rest = map(ord, last) if isinstance(last, str) else known(last).values()
        arguments = [*fixed, *rest]
    return target.run(*arguments)


def _is_shared(value: Value) -> bool:
    """Whether code that is given this value could change, or call, something of the caller's."""
    if isinstance(value, Struct):
        return any(_is_shared(field.value) for field in value.fields.values())
    if isinstance(value, Reference):
        return value.target is not None
    return isinstance(value, Function)
