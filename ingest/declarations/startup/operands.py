"""The values of expressions, short of calls."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable

from tree_sitter import Node

from ingest.declarations.records import Place
from ingest.declarations.scope import literal_value
from ingest.declarations.startup.code import TreeCode
from ingest.declarations.startup.gotypes import GoTypes
from ingest.declarations.startup.objects import (
    ZERO,
    BlockScope,
    GoFunction,
    Labelled,
    LibraryObject,
    MapValue,
    Object,
    PointerTo,
    StructValue,
    WrittenType,
    address_of,
    as_constant,
    copied,
    equal,
    items_of,
    known_text,
    plain,
    pointed_at,
)
from ingest.declarations.startup.progress import WalkProgress
from ingest.declarations.values import operate
from ingest.go.source import parts
from ingest.go.syntax import line, text

_ORDERINGS: dict[str, Callable[[float, float], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class OperandWalker(ABC):
    def __init__(self, code: TreeCode, progress: WalkProgress) -> None:
        self.code, self.progress, self.types = code, progress, GoTypes(code)

    @abstractmethod
    def call(self, node: Node, block: BlockScope) -> Object:
        """The result of a call or a conversion."""

    @abstractmethod
    def package_cell(self, node: Node, block: BlockScope) -> PointerTo | None:
        """Where a package-level `name` or `package.Name` is kept; None for other expressions."""

    @abstractmethod
    def new(self, written: WrittenType) -> Object:
        """The zero value of a type."""

    def value(self, node: Node | None, block: BlockScope) -> Object:
        if node is None:
            return None
        child = node.child_by_field_name
        match node.type:
            case "identifier":
                if declaring := block.declaring(name := text(node)):
                    return declaring.cells[name]
                cell = self.package_cell(node, block)
                return cell and cell.target
            case "selector_expression":
                cell = self.package_cell(node, block)
                return cell.target if cell else self._selected(node, block)
            case "call_expression" | "type_conversion_expression":
                return self.call(node, block)
            case "nil":
                return ZERO
            case "binary_expression":
                return self._binary(node, block)
            case "unary_expression":
                return self._unary(text(child("operator")), parts(node)[0], block)
            case "composite_literal":
                return self._composite(
                    parts(node)[-1], WrittenType(parts(node)[0], block.file), block
                )
            case "func_literal":
                return GoFunction(node, block)
            case "index_expression":
                return self.indexed(node, block)[0]
            case "slice_expression":
                return self._slice(node, block)
            case "parenthesized_expression" | "type_assertion_expression" | "variadic_argument":
                return self.value(parts(node)[0], block)
        return literal_value(node)

    def truth(self, node: Node | None, block: BlockScope) -> bool | None:
        is_false = equal(self.value(node, block), ZERO)
        return None if is_false is None else not is_false

    def indexed(self, node: Node, block: BlockScope) -> tuple[Object, bool | None]:
        """`a[key]`, and whether it is there."""
        whole = plain(self.value(node.child_by_field_name("operand"), block))
        if isinstance(whole, GoFunction) or callable(whole):  # the index is a type argument
            return whole, True
        key = plain(self.value(node.child_by_field_name("index"), block))
        if whole is ZERO:
            return ZERO, False
        if isinstance(whole, MapValue) and _is_key(key):
            if key in whole.cells:
                return whole.cells[key], True
            return (None, None) if whole.is_open else (ZERO, False)
        if isinstance(whole, list) and isinstance(key, int) and 0 <= key < len(whole):
            return whole[key], True
        return None, None

    def cell(self, node: Node, block: BlockScope) -> PointerTo | None:
        """Where an expression that can be assigned to is kept."""
        child = node.child_by_field_name
        if node.type == "identifier" and (declaring := block.declaring(text(node))):
            return PointerTo(declaring, text(node))
        if found := self.package_cell(node, block):
            return found
        match node.type:
            case "selector_expression":
                name = text(child("field"))
                if holder := self.types.holder(self.value(child("operand"), block), name):
                    self.types.member(holder, name)  # puts its zero there
                    return PointerTo(holder, name)
            case "unary_expression":
                pointer = self.value(child("operand"), block)
                return pointer if isinstance(pointer, PointerTo) else None
            case "index_expression":
                return self._entry(node, block)
        return None

    def combine(self, symbol: str, left: Object, right: Object) -> Object:
        if symbol in ("==", "!="):
            same = equal(left, right)
            return None if same is None else same == (symbol == "==")
        zero = "" if isinstance(plain(left), str) or isinstance(plain(right), str) else 0
        first, second = as_constant(left, zero), as_constant(right, zero)
        if symbol not in _ORDERINGS:
            return ZERO if plain(left) is plain(right) is ZERO else operate(symbol, first, second)
        if isinstance(first, int | float) and isinstance(second, int | float):
            return _ORDERINGS[symbol](first, second)
        return None

    def _selected(self, node: Node, block: BlockScope) -> Object:
        operand, name = parts(node)[0], text(node.child_by_field_name("field"))
        owner = self.value(operand, block)
        member = self.types.member(owner, name)
        is_method = isinstance(member, GoFunction) and isinstance(member.receiver, PointerTo)
        if is_method and member.receiver.target is owner and "(" not in text(operand):
            # Go takes the variable's address, through which the method may assign to it.
            return member._replace(receiver=self.cell(operand, block) or member.receiver)
        return member

    def _entry(self, node: Node, block: BlockScope) -> PointerTo | None:
        whole = plain(self.value(node.child_by_field_name("operand"), block))
        key = plain(self.value(node.child_by_field_name("index"), block))
        if isinstance(whole, list):
            whole[:] = [None] * len(whole)
        elif isinstance(whole, MapValue):
            if _is_key(key):
                return PointerTo(whole, key)
            whole.is_open = True
        return None

    def _binary(self, node: Node, block: BlockScope) -> Object:
        child = node.child_by_field_name
        symbol = text(child("operator"))
        if symbol not in ("&&", "||"):
            left = self.value(child("left"), block)
            return self.combine(symbol, left, self.value(child("right"), block))
        decisive = symbol == "||"
        first = self.truth(child("left"), block)
        second = decisive if first is decisive else self.truth(child("right"), block)
        return second if second is decisive or first is not None else None

    def _unary(self, symbol: str, operand: Node, block: BlockScope) -> Object:
        if symbol == "!":
            return equal(self.value(operand, block), ZERO)
        if symbol == "&":
            cell = self.cell(operand, block)
            value = cell.target if cell else self.value(operand, block)
            return cell if cell and not isinstance(value, LibraryObject) else address_of(value)
        value = self.value(operand, block)
        if symbol == "*":
            if isinstance(value, PointerTo):
                return value.target
            return value if isinstance(value, StructValue) else None
        return self.combine("-", 0, value) if symbol == "-" else None

    def _slice(self, node: Node, block: BlockScope) -> Object:
        child = node.child_by_field_name
        whole = self.value(child("operand"), block)
        items = known_text(whole) or items_of(whole)
        start = as_constant(self.value(child("start"), block), 0) if child("start") else 0
        if items is None or not isinstance(start, int):
            return None
        end = as_constant(self.value(child("end"), block), 0) if child("end") else len(items)
        return items[start:end] if isinstance(end, int) else None

    def _composite(self, body: Node, written: WrittenType, block: BlockScope) -> Object:
        declared = self.types.declared(written)
        pairs = [parts(part) if part.type == "keyed_element" else [part] for part in parts(body)]
        if declared.shape and declared.form != "struct_type":
            shape, file = declared.shape
            kind = shape.child_by_field_name("element") or shape.child_by_field_name("value")
            inner = WrittenType(kind or shape, file)
            values = [self._element(pair[-1], inner, block) for pair in pairs]
            if declared.form != "map_type":
                return Labelled(written, values)
            keys = [plain(self.value(parts(pair[0])[0], block)) for pair in pairs]
            entries = {k: v for k, v in zip(keys, values, strict=True) if _is_key(k)}
            return Labelled(written, MapValue(entries, is_open=len(entries) < len(keys)))
        self.progress.place = Place(block.file.path, line(body))
        result = pointed_at(self.new(written))
        if not isinstance(result, StructValue):
            result = StructValue(type=written, is_spoiled=not declared.shape)
        in_order = iter(declared.fields)
        for pair in pairs:
            name = text(pair[0]) if len(pair) > 1 else next(in_order, "")
            result.cells[name] = copied(self.value(parts(pair[-1])[0], block))
        return result

    def _element(self, element: Node, written: WrittenType, block: BlockScope) -> Object:
        """An element of a slice or map, whose type and `&` may be left out."""
        node = parts(element)[0]
        if node.type != "literal_value":
            return copied(self.value(node, block))
        value = self._composite(node, written, block)
        return address_of(value) if written.node.type == "pointer_type" else value


def _is_key(value: Object) -> bool:
    return bool(known_text(value)) or value == "" or isinstance(value, int | PointerTo)
