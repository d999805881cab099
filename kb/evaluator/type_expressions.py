"""Types as they are written."""

from collections.abc import Iterator
from functools import partial

from tree_sitter import Node

from ingest.go.source import parts
from ingest.go.syntax import text
from kb.evaluator.compiler import (
    Code,
    child,
    expression,
    named,
    type_expression,
)
from kb.evaluator.errors import UnsupportedError
from kb.evaluator.scopes import Scope
from kb.evaluator.types import FUNC, Field, Type
from kb.evaluator.values import UnknownValue, Value, known

_NAMES = ("type_identifier", "qualified_type")
_SHAPES = (
    "generic_type",
    "parenthesized_type",
    "pointer_type",
    "slice_type",
    "array_type",
    "implicit_length_array_type",
    "map_type",
    "struct_type",
    "interface_type",
    "function_type",
    "channel_type",
)


@type_expression.handles(*_NAMES, *_SHAPES)
@expression.handles(*_NAMES, *_SHAPES)
def _resolved_once(node: Node) -> Code[Type]:
    """A type means the same each time that its line is run."""

    def run(scope: Scope) -> Type:
        found = scope.file.types.get(run)
        if found is None:
            found = scope.file.types[run] = _resolve(node, scope)
        return found

    return run


def as_type(meaning: Value) -> Type:
    if isinstance(meaning, UnknownValue):
        return Type("unknown", meaning.name)
    if not isinstance(meaning, Type):
        raise UnsupportedError("a value in place of a type")
    return meaning


def _resolve(node: Node, scope: Scope) -> Type:
    def part(name: str) -> Type:
        return _resolve(child(node, name), scope)

    match node.type:
        case "type_identifier":
            return as_type(scope.lookup(text(node)))
        case "qualified_type":
            package = scope.file.lookup(text(child(node, "package")))
            return as_type(package.member(text(child(node, "name"))))
        case "generic_type" | "parenthesized_type":
            return _resolve(parts(node)[0], scope)
        case "pointer_type":
            return _resolve(parts(node)[0], scope).pointer
        case "slice_type":
            return Type("slice", element=part("element"))
        case "array_type":
            length = known(expression(child(node, "length"))(scope))
            return Type("array", element=part("element"), size=length)
        case "implicit_length_array_type":
            return Type("array", element=part("element"))
        case "map_type":
            return Type("map", element=part("value"), key=part("key"))
        case "struct_type":
            return Type("struct", fields=dict(_fields(node, scope)))
        case "interface_type":
            return Type("interface", fields=dict(_methods(node, scope)))
        case "function_type":
            return FUNC
        case "channel_type":
            return Type("chan")
    raise UnsupportedError(f"the {node.type.replace('_', ' ')}")


def _fields(node: Node, scope: Scope) -> Iterator[tuple[str, Field]]:
    for declaration in parts(parts(node)[0]):
        written = child(declaration, "type")
        resolve = partial(_resolve, written, scope)
        if names := named(declaration, "name"):
            yield from ((text(name), Field(resolve)) for name in names)
        else:
            if declaration.children[0].type == "*":
                resolve = partial(_pointer_to, written, scope)
            yield text(written).partition("[")[0].rpartition(".")[2], Field(resolve, embedded=True)


def _pointer_to(node: Node, scope: Scope) -> Type:
    return _resolve(node, scope).pointer


def _methods(node: Node, scope: Scope) -> Iterator[tuple[str, Field]]:
    for element in parts(node):
        if element.type == "method_elem":
            yield text(child(element, "name")), Field(lambda: FUNC)
        else:
            resolve = partial(_resolve, parts(element)[0], scope)
            yield text(element), Field(resolve, embedded=True)
