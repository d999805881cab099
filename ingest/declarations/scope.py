"""From syntax to expressions, with a function's local names replaced by what they stand for."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from tree_sitter import Node, Query, QueryCursor

from ingest.declarations.expressions import (
    Call,
    Composite,
    Expression,
    Global,
    Instance,
    Items,
    Member,
    Operation,
)
from ingest.go.source import GoFile, arguments, enclosing_function, keyed, parts
from ingest.go.syntax import GO, text

_LANDMARKS = Query(
    GO,
    """[(short_var_declaration) (assignment_statement) (range_clause) (var_spec) (const_spec)
        (parameter_declaration) (variadic_parameter_declaration)] @binding
       (composite_literal) @literal
       (return_statement (expression_list) @result)""",
)
_ESCAPE = re.compile(r'\\(["\\nt])')
_ESCAPED = {"n": "\n", "t": "\t"}
_MAX_DEPTH = 14
_MAX_CALLERS = 2
_LARGEST_NUMBER = 2**63


class _Local(NamedTuple):
    start: int
    """The byte from which the name is in force."""
    value: Node | None
    """What gives it its value; None when several places do."""


class Locals:
    """The names in force in one function, or at the top of a file."""

    def __init__(
        self, file: GoFile, function: Node | None, given: Mapping[str, Expression] | None = None
    ) -> None:
        self.file, self.function = file, function
        self._known = dict(given or {})
        self._depth = 0

    def expression(self, node: Node | None) -> Expression:
        if node is None or self._depth > _MAX_DEPTH:
            return None
        self._depth += 1
        expression = self._translate(node)
        self._depth -= 1
        return expression

    def type_name(self, node: Node | None) -> Global | None:
        """The named type behind `T`, `*T` or `pkg.T`."""
        package, _, name = text(node).lstrip("*").rpartition(".")
        if not name.isidentifier() or (package and package not in self.file.imports):
            return None
        return Global(self.file.imports[package] if package else "", name)

    def captured(self, name: str) -> list[Node]:
        """The function's nodes of one kind, `binding`, `literal` or `result`, in order."""
        return sorted(self._landmarks.get(name, []), key=lambda node: node.start_byte)

    @cached_property
    def _landmarks(self) -> dict[str, list[Node]]:
        return QueryCursor(_LANDMARKS).captures(self.function) if self.function else {}

    @cached_property
    def _locals(self) -> dict[str, _Local]:
        found: dict[str, _Local] = {}
        for binding in self.captured("binding"):
            for target, value in assigned(binding):
                if text(target) in found:
                    found[text(target)] = found[text(target)]._replace(value=None)
                elif target.type == "identifier":
                    found[text(target)] = _Local(binding.end_byte, value or binding)
        return found

    def _is_local(self, name: Node | None) -> bool:
        """In `metrics := metrics.New()`, the second is still the package."""
        local = self._locals.get(text(name))
        return bool(name and local and local.start <= name.start_byte)

    def _translate(self, node: Node) -> Expression:
        child = node.child_by_field_name
        match node.type:
            case "nil":
                return Items(())
            case "identifier":
                return self._local(text(node)) if self._is_local(node) else Global("", text(node))
            case "selector_expression":
                return self._selector(child("operand"), text(child("field")))
            case "parenthesized_expression" | "literal_element":
                return self.expression(next(iter(parts(node)), None))
            case "unary_expression":
                return self._unary(text(child("operator")), self.expression(child("operand")))
            case "binary_expression":
                return self._operation(node)
            case "call_expression":
                return self._call(node)
            case "type_conversion_expression":  # as which the grammar reads ptr.To[int32](5)
                function = self.type_name(node.children[0].child_by_field_name("type"))
                return Call(function, (self.expression(child("operand")),)) if function else None
            case "composite_literal" | "literal_value":
                return self._composite(node)
            case "parameter_declaration":
                kind = self.type_name(child("type"))
                return Instance(kind) if kind else None
        return literal_value(node)

    def _local(self, name: str) -> Expression:
        if name not in self._known:
            self._known[name] = self.expression(self._locals[name].value)
        return self._known[name]

    def _selector(self, operand: Node | None, field: str) -> Expression:
        package = self.file.imports.get(text(operand))
        if package and not self._is_local(operand):
            return Global(package, field)
        base = self.expression(operand)
        return None if base is None else Member(base, field)

    @staticmethod
    def _unary(operator: str, operand: Expression) -> Expression:
        if operator == "-":
            return Operation("-", (0, operand))
        return operand if operator in ("&", "*") else None

    def _operation(self, node: Node) -> Operation:
        operator = text(node.child_by_field_name("operator"))
        operands = []
        left: Node | None = node
        while left and left.type == node.type and text(left.children[1]) == operator:
            operands.append(left.child_by_field_name("right"))
            left = left.child_by_field_name("left")
        return Operation(operator, tuple(map(self.expression, [left, *reversed(operands)])))

    def _call(self, node: Node) -> Expression:
        function = self.expression(node.child_by_field_name("function"))
        if not isinstance(function, Global):
            return None
        return Call(function, tuple(map(self.expression, arguments(node))))

    def _composite(self, node: Node) -> Expression:
        kind = node.child_by_field_name("type")
        elements = parts(node.child_by_field_name("body") or node)
        pairs = keyed(node)
        if kind and kind.type == "map_type":
            return None
        if (kind and kind.type == "slice_type") or len(pairs) < len(elements):
            return Items(tuple(map(self.expression, elements)))
        fields = {text(key): self.expression(value) for key, value in pairs}
        return Composite(self.type_name(kind), fields)


class Scopes:
    """The scopes of one file."""

    def __init__(self, file: GoFile) -> None:
        self.file = file
        self.top = Locals(file, None)
        self._by_start: dict[int, Locals] = {}
        self._calls: dict[str, list[Node]] = {}

    def of(self, node: Node) -> Locals:
        function = enclosing_function(node)
        if function is None:
            return self.top
        return self._by_start.setdefault(function.start_byte, Locals(self.file, function))

    def readings(
        self, node: Node, is_open: Callable[[Locals], bool], callers: int = _MAX_CALLERS
    ) -> list[Locals]:
        """The node's scope or, if that leaves a name open, one for each call of its function.

        `addSigner(fs, "kubelet-client")` declares other flags than `addSigner(fs, "legacy")`.
        """
        scope = self.of(node)
        if not (scope.function and callers and is_open(scope)):
            return [scope]
        declared = parts(scope.function.child_by_field_name("parameters"))
        names = [text(name) for part in declared for name in part.children_by_field_name("name")]
        readings = []
        for call in self._calls_of(text(scope.function.child_by_field_name("name"))):
            for outer in self.readings(call, lambda _: True, callers - 1):
                given = dict(zip(names, map(outer.expression, arguments(call)), strict=False))
                readings.append(Locals(self.file, scope.function, given))
        return readings or [scope]

    def _calls_of(self, name: str) -> list[Node]:
        if name not in self._calls:
            pattern = re.compile(rb"\b%b\(" % re.escape(name.encode()))
            self._calls[name] = list(self.file.around(pattern, "call_expression"))
        return self._calls[name]


def has_parameter(expression: Expression) -> bool:
    """Whether a string is made from a parameter, which only a caller can fill in."""
    match expression:
        case Operation(operands=inner) | Call(arguments=inner):
            return any(map(has_parameter, inner))
    return isinstance(expression, Instance)


def assigned(binding: Node) -> Iterator[tuple[Node, Node | None]]:
    """Each target of a declaration or assignment, with its value where it has one of its own."""
    child = binding.child_by_field_name
    targets = parts(child("left")) or binding.children_by_field_name("name")
    targets = [target for target in targets if target.is_named]
    values = [] if binding.type == "range_clause" else parts(child("right") or child("value"))
    return zip_longest(targets, values if len(values) == len(targets) else [])


def literal_value(node: Node) -> str | bool | int | float | None:
    """A string, a number, `true` or `false`; None for any other expression."""
    match node.type:
        case "interpreted_string_literal":
            return _ESCAPE.sub(lambda found: _ESCAPED.get(found[1], found[1]), text(node)[1:-1])
        case "raw_string_literal":
            return text(node)[1:-1]
        case "int_literal" | "float_literal":
            return _number(text(node))
        case "true" | "false":
            return node.type == "true"
    return None


def _number(literal: str) -> int | float | None:
    with suppress(ValueError):
        if literal.isdigit():
            number = int(literal, 8 if literal.startswith("0") else 10)
        elif literal[1:2].isalpha() and literal.startswith("0"):
            number = int(literal, 0)
        else:
            return float(literal)
        return number if number < _LARGEST_NUMBER else None
    return None
