"""Numbers, strings and composite literals."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tree_sitter import Node

from ingest.go.source import parts
from ingest.go.syntax import text
from kb.evaluator import containers, members
from kb.evaluator.compiler import Expression, child, expression, type_expression
from kb.evaluator.scopes import Scope
from kb.evaluator.types import UNKNOWN, Type
from kb.evaluator.values import (
    Map,
    Struct,
    UnknownValue,
    Value,
    Variable,
    from_text,
    known,
    pointer_to,
    slice_of,
    to_text,
    within_limit,
    zero,
)

# \n, \x7f, \177, \u00e9
_ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{2}|[0-7]{3}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|.)")
_CONTROLS = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))

_Element = Callable[[Scope, Type], Value]
"""An element's type may be left out, so its code is told what the container expects."""


@expression.handles("int_literal")
def _integer(node: Node) -> Expression:
    digits = text(node).replace("_", "")
    number = int(digits, 8 if digits.isdigit() and digits.startswith("0") else 0)
    return lambda _: number


@expression.handles("float_literal")
def _float(node: Node) -> Expression:
    number = float(text(node))
    return lambda _: number


@expression.handles("interpreted_string_literal", "raw_string_literal")
def _string(node: Node) -> Expression:
    body = from_text(text(node)[1:-1])
    string = body.replace("\r", "") if node.type.startswith("raw") else _ESCAPE.sub(_escaped, body)
    return lambda _: string


@expression.handles("rune_literal")
def _rune(node: Node) -> Expression:
    string = _ESCAPE.sub(_escaped, from_text(text(node)[1:-1]))
    number = ord(string if len(string) == 1 else to_text(string))
    return lambda _: number


def _escaped(match: re.Match[str]) -> str:
    code = match[1]
    if len(code) == 1:
        return _CONTROLS.get(code, code)
    if code[0] in "uU":
        return from_text(chr(int(code[1:], 16)))
    return chr(int(code[1:], 16) if code[0] == "x" else int(code, 8))


@expression.handles("composite_literal")
def _composite(node: Node) -> Expression:
    kind, build = type_expression(child(node, "type")), _element(child(node, "body"))
    return lambda scope: build(scope, kind(scope))


@dataclass(frozen=True, slots=True)
class _LiteralEntry:
    name: str
    """The key as written, which in a struct is the field's name."""
    key: _Element | None
    value: _Element


def _element(node: Node) -> _Element:
    if node.type == "literal_element":
        return _element(parts(node)[0])
    if node.type != "literal_value":
        value = expression(node)
        return lambda scope, _: value(scope)
    entries = [
        _LiteralEntry(
            text(child(part, "key")), _element(child(part, "key")), _element(child(part, "value"))
        )
        if part.type == "keyed_element"
        else _LiteralEntry("", None, _element(part))
        for part in parts(node)
    ]
    return lambda scope, kind: _build(entries, scope, kind)


def _build(entries: Sequence[_LiteralEntry], scope: Scope, kind: Type) -> Value:
    match kind.kind:
        case "struct":
            return _struct(entries, scope, kind)
        case "slice" | "array":
            return _sequence(entries, scope, kind)
        case "map":
            return _map(entries, scope, kind)
        case "pointer":
            return pointer_to(Variable(kind.item, _build(entries, scope, kind.item)))
    return UnknownValue(str(kind))


def _struct(entries: Sequence[_LiteralEntry], scope: Scope, kind: Type) -> Struct:
    struct = Struct(kind)
    for position, entry in enumerate(entries):
        name = entry.name or list(kind.fields)[position]
        target = struct.field(name) if name in kind.fields else members.absent_field(struct, name)
        target.set(entry.value(scope, target.type))
    return struct


def _sequence(entries: Sequence[_LiteralEntry], scope: Scope, kind: Type) -> Value:
    values: dict[int, Value] = {}
    index = -1
    for entry in entries:
        index = known(entry.key(scope, UNKNOWN)) if entry.key else index + 1
        values[index] = entry.value(scope, kind.item)
    length = within_limit(max(kind.size, max(values, default=-1) + 1))
    if kind.kind == "array" and kind.size != length:
        kind = replace(kind, size=length)
    return slice_of(kind, (values[i] if i in values else zero(kind.item) for i in range(length)))


def _map(entries: Sequence[_LiteralEntry], scope: Scope, kind: Type) -> Map:
    table = Map(kind, {})
    for entry in entries:
        key = entry.key(scope, kind.key or UNKNOWN) if entry.key else None
        containers.put(table, key, entry.value(scope, kind.item))
    return table
