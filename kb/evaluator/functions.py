"""Functions: their parameters, and one call from its arguments to its results."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from tree_sitter import Node

from ingest.go.source import parts
from ingest.go.syntax import line, text
from kb.evaluator.compiler import (
    Code,
    Expression,
    Statement,
    child,
    expression,
    named,
    statement,
    type_expression,
)
from kb.evaluator.errors import EvaluationError, UnsupportedError
from kb.evaluator.scopes import Frame, Scope
from kb.evaluator.types import UNKNOWN, Type
from kb.evaluator.values import Slice, UnknownValue, Value, Variable, slice_of, variable, zero

_CONTEXTS_AND_LOGGERS = ("context.Context", "klog.Logger", "logr.Logger")


@dataclass(frozen=True)
class Parameter:
    name: str
    written: Node
    variadic: bool = False

    @cached_property
    def type(self) -> Code[Type]:
        return type_expression(self.written)

    @cached_property
    def is_context_or_logger(self) -> bool:
        """A context or a logger: Kubernetes adds them to signatures from release to release."""
        return text(self.written) in _CONTEXTS_AND_LOGGERS


def parameters(node: Node | None) -> list[Parameter]:
    """The entries of a parameter or result list."""
    if node and node.type != "parameter_list":
        return [Parameter("_", node)]
    return [
        Parameter(name, child(entry, "type"), entry.type.startswith("variadic"))
        for entry in parts(node)
        for name in [text(name) for name in named(entry, "name")] or ["_"]
    ]


def type_parameters(node: Node) -> list[str]:
    """The names of the type parameters that a function, a method's receiver or a type declares."""
    for receiver in parameters(node.child_by_field_name("receiver")):
        return text(receiver.written).partition("[")[2].strip("]").replace(",", " ").split()
    entries = parts(node.child_by_field_name("type_parameters"))
    return [text(name) for entry in entries for name in named(entry, "name")]


class FunctionSyntax:
    """What a function's syntax says. Releases with the same file share it, compiled."""

    def __init__(self, node: Node) -> None:
        self.node = node
        self.receiver = parameters(node.child_by_field_name("receiver"))
        self.parameters = parameters(node.child_by_field_name("parameters"))
        self.results = parameters(node.child_by_field_name("result"))
        self.type_parameters = type_parameters(node)
        self.takes_pointer = any(entry.written.type == "pointer_type" for entry in self.receiver)
        self.lines = line(node), node.end_point[0] + 1

    @cached_property
    def takes_its_first_type(self) -> bool:
        """Whether it is like `To[T any](value T)`."""
        return [text(entry.written) for entry in self.parameters] == self.type_parameters[:1]

    @cached_property
    def body(self) -> Statement:
        block = self.node.child_by_field_name("body")
        if block is None or self.node.has_error:
            raise UnsupportedError("a function with a syntax error or without a body")
        # Not the block itself: parameters and the body's own variables share one scope.
        return statement(parts(block)[0]) if parts(block) else lambda _: None


@dataclass(frozen=True, slots=True)
class Native:
    """A function written in Python."""

    name: str
    run: Callable[..., Value]


@dataclass(frozen=True, slots=True, eq=False)
class Function:
    name: str
    """`package.Function` or `Type.Method`; empty for a function literal."""
    definition: FunctionSyntax
    scope: Scope
    receiver: tuple[Value, ...] = ()

    @property
    def takes_pointer(self) -> bool:
        return self.definition.takes_pointer

    def bound_to(self, receiver: Value) -> "Function":
        return Function(self.name, self.definition, self.scope, (receiver,))

    def with_contexts_and_loggers(self, arguments: Sequence[Value]) -> list[Value]:
        """The arguments, with the contexts and loggers that a rule's call leaves out."""
        given = list(arguments)
        for index, parameter in enumerate(self.definition.parameters):
            if parameter.is_context_or_logger and len(given) < len(self.definition.parameters):
                given.insert(index, UnknownValue(text(parameter.written), inert=True))
        return given

    def call(self, arguments: Sequence[Value], *, spread: bool = False) -> Value:
        """Its result, or a tuple of them. With `spread`, the last argument is `slice...`."""
        definition, file = self.definition, self.scope.file
        file.execution.step()
        if self.name:
            file.execution.entered[self.name, file.path] = definition.lines
        frame = Frame()
        scope = Scope(file, frame, self.scope.names.copy(), set())
        for name in definition.type_parameters:
            scope.declare(name, UNKNOWN)
        for parameter, receiver in zip(definition.receiver, self.receiver, strict=True):
            scope.declare(parameter.name, variable(receiver))
        self._declare_parameters(scope, list(arguments), spread)
        for result in definition.results:
            kind = result.type(scope)
            frame.results.append(Variable(kind, None if result.name == "_" else zero(kind)))
            scope.declare(result.name, frame.results[-1])
        jump = definition.body(scope)
        if jump and jump.values:
            for target, value in zip(
                frame.results, unpack(jump.values, len(frame.results)), strict=True
            ):
                target.set(value)
        while frame.deferred:
            frame.deferred.pop()()
        values = tuple(result.value for result in frame.results)
        return values[0] if len(values) == 1 else values

    def _declare_parameters(self, scope: Scope, arguments: list[Value], spread: bool) -> None:
        declared = self.definition.parameters
        if declared and declared[-1].variadic:
            last, declared = declared[-1], declared[:-1]
            kind = Type("slice", element=last.type(scope))
            rest, arguments = arguments[len(declared) :], arguments[: len(declared)]
            packed = rest[0] if spread else slice_of(kind, rest) if rest else Slice(kind)
            scope.declare(last.name, variable(packed, kind))
        if len(arguments) != len(declared):
            name = self.name or "a function"
            raise EvaluationError(f"{name} takes {len(declared)} arguments, not {len(arguments)}")
        for parameter, argument in zip(declared, arguments, strict=True):
            if parameter.name != "_":
                scope.declare(parameter.name, variable(argument, parameter.type(scope)))


def unpack(values: Sequence[Value], count: int) -> Sequence[Value]:
    """Values for `count` variables: as many expressions, or one call with as many results."""
    if len(values) == 1:
        if type(values[0]) is tuple:
            values = values[0]
        elif type(values[0]) is UnknownValue:
            return [values[0]] * count
    if len(values) != count:
        raise EvaluationError(f"{len(values)} values are given where {count} are needed")
    return values


@expression.handles("func_literal")
def _literal(node: Node) -> Expression:
    definition = FunctionSyntax(node)
    return lambda scope: Function("", definition, scope.inner())
