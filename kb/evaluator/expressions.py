"""Names, operators, selectors, indexes and type assertions."""

from tree_sitter import Node

from ingest.go.source import parts
from ingest.go.syntax import text
from kb.evaluator import containers, members
from kb.evaluator.compiler import (
    Code,
    Expression,
    child,
    expression,
    optional,
    place,
    type_expression,
    unsupported,
)
from kb.evaluator.errors import PanicError, UnsupportedError
from kb.evaluator.functions import Function, Native
from kb.evaluator.operators import binary, truth, unary
from kb.evaluator.scopes import Namespace, Scope
from kb.evaluator.types import UNKNOWN, Type
from kb.evaluator.values import (
    Map,
    UnknownValue,
    Value,
    Variable,
    pointer_to,
    type_of,
    unboxed,
    variable,
    zero,
)


@expression.handles("identifier", "iota", "true", "false", "nil")
def _name(node: Node) -> Expression:
    name = text(node)

    def run(scope: Scope) -> Value:
        found = scope.names[name] if name in scope.names else scope.file.lookup(name)
        return found.value if type(found) is Variable else found

    return run


@place.handles("identifier")
def _named_place(node: Node) -> Code[Variable]:
    name = text(node)
    return lambda scope: _as_variable(scope.lookup(name))


@expression.handles("parenthesized_expression")
def _parenthesized(node: Node) -> Expression:
    return expression(parts(node)[0])


@place.handles("parenthesized_expression")
def _parenthesized_place(node: Node) -> Code[Variable]:
    return addressed(parts(node)[0])


def addressed(node: Node) -> Code[Variable]:
    """The variable that an expression names, or else one that holds its value."""
    if place.knows(node):
        return place(node)
    value = expression(node)
    return lambda scope: _as_variable(value(scope))


def _as_variable(found: Value) -> Variable:
    return found if isinstance(found, Variable) else Variable(type_of(found), found)


@expression.handles("binary_expression")
def _binary(node: Node) -> Expression:
    symbol = text(child(node, "operator"))
    left, right = expression(child(node, "left")), expression(child(node, "right"))
    if symbol == "&&":
        return lambda scope: truth(left(scope)) and right(scope)
    if symbol == "||":
        return lambda scope: truth(left(scope)) or right(scope)
    return lambda scope: binary(symbol, left(scope), right(scope))


@expression.handles("unary_expression")
def _unary(node: Node) -> Expression:
    symbol, operand = text(child(node, "operator")), child(node, "operand")
    if symbol == "<-":
        return unsupported(node, "channel receive")
    if symbol == "&":
        target = addressed(operand)
        return lambda scope: pointer_to(target(scope))
    value = expression(operand)
    if symbol == "*":
        return lambda scope: follow(value(scope)).value
    return lambda scope: unary(symbol, value(scope))


@place.handles("unary_expression")
def _unary_place(node: Node) -> Code[Variable]:
    if text(child(node, "operator")) == "*":
        pointer = expression(child(node, "operand"))
        return lambda scope: follow(pointer(scope))
    value = _unary(node)
    return lambda scope: _as_variable(value(scope))


def follow(pointer: Value) -> Variable:
    if isinstance(pointer, Type):
        return Variable(UNKNOWN, pointer.pointer)
    return variable(pointer) if isinstance(pointer, UnknownValue) else pointer.follow()


@place.handles("selector_expression")
def _selector_place(node: Node) -> Code[Variable]:
    member = _member(node)
    return lambda scope: _as_variable(member(scope))


@expression.handles("selector_expression")
def _selector(node: Node) -> Expression:
    member = _member(node)

    def run(scope: Scope) -> Value:
        found = member(scope)
        return found.value if type(found) is Variable else found

    return run


def _member(node: Node) -> Expression:
    """`owner.name`: a variable where it is one, else a value."""
    operand, name = _variable_or_value(child(node, "operand")), text(child(node, "field"))

    def run(scope: Scope) -> Value:
        owner = operand(scope)
        value = owner.value if isinstance(owner, Variable) else owner
        if isinstance(value, Namespace):
            return value.member(name)
        return members.field(value, name) or _other_member(_as_variable(owner), name)

    return run


def _variable_or_value(node: Node) -> Expression:
    """Like `addressed`, but what is no variable is left bare, which is quicker."""
    if node.type == "identifier":
        name = text(node)
        return lambda scope: scope.lookup(name)
    return _member(node) if node.type == "selector_expression" else addressed(node)


def callee(node: Node) -> Expression:
    """An expression that is about to be called. There, a method hides a field that lies deeper."""
    if node.type != "selector_expression":
        return expression(node)
    operand, name = addressed(child(node, "operand")), text(child(node, "field"))

    def run(scope: Scope) -> Value:
        owner = operand(scope)
        if isinstance(owner.value, Namespace | UnknownValue):
            found = owner.value.member(name)
        else:
            found = members.method(owner, name) or members.field(owner.value, name)
            found = found or _other_member(owner, name)
        return found.value if type(found) is Variable else found

    return run


def _other_member(owner: Variable, name: str) -> Value:
    if isinstance(owner.value, Type):
        raise UnsupportedError("method expressions")
    return members.method(owner, name) or members.absent_field(owner.value, name)


@place.handles("index_expression")
def _index_place(node: Node) -> Code[Variable]:
    operand, index = expression(child(node, "operand")), expression(child(node, "index"))

    def run(scope: Scope) -> Variable:
        container = operand(scope)
        if isinstance(container, Function | Native | Type):  # the index is a type argument
            return _as_variable(container)
        return containers.element(container, index(scope))

    return run


@expression.handles("index_expression")
def _index(node: Node) -> Expression:
    target = _index_place(node)
    return lambda scope: target(scope).value


@expression.handles("slice_expression")
def _slice(node: Node) -> Expression:
    operand = expression(child(node, "operand"))
    bounds = [optional(expression, node, name) for name in ("start", "end", "capacity")]
    return lambda scope: containers.sliced(
        operand(scope), *(bound(scope) if bound else None for bound in bounds)
    )


@expression.handles("type_assertion_expression")
def _assertion(node: Node) -> Expression:
    attempt = with_comma_ok(node)

    def run(scope: Scope) -> Value:
        value, ok = attempt(scope)
        if ok is False:
            raise PanicError(f"the value is no {text(child(node, 'type'))}")
        return value

    return run


def with_comma_ok(node: Node) -> Expression:
    """The right side of `value, ok := ...`."""
    if node.type not in ("index_expression", "type_assertion_expression"):
        return expression(node)
    operand = expression(child(node, "operand"))
    if node.type == "index_expression":
        key = expression(child(node, "index"))
        return lambda scope: _entry(operand(scope), key(scope))
    kind = type_expression(child(node, "type"))
    return lambda scope: _asserted(operand(scope), kind(scope))


def _entry(table: Map | UnknownValue, key: Value) -> tuple[Value, Value]:
    return (table, table) if isinstance(table, UnknownValue) else containers.lookup(table, key)


def _asserted(value: Value, kind: Type) -> tuple[Value, Value]:
    if isinstance(value, UnknownValue):
        return value, value
    if not members.has_type(value, kind):
        return zero(kind), False
    return value if kind.kind == "interface" else unboxed(value), True
