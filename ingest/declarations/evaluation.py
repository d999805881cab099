"""The value of an expression, given the package-level names of a whole tree."""

from collections.abc import Sequence
from functools import reduce
from typing import Protocol

from ingest.declarations.constants import NamedValue
from ingest.declarations.expressions import (
    Call,
    Composite,
    Expression,
    Global,
    Items,
    Member,
    Operation,
)
from ingest.declarations.presets import Preset
from ingest.declarations.records import Place
from ingest.declarations.values import STANDARD_CONSTANTS, Value, apply, operate

_MAX_DEPTH = 40


class Packages(Protocol):
    """What evaluation asks of a tree. A package is known by its folder."""

    def folder(self, import_path: str) -> str | None:
        """Where an imported package lies; None when it is another project's."""

    def upstream(self, path: str) -> str:
        """Where a file lies in kubernetes/kubernetes."""

    def definitions(self, folder: str, name: str) -> Sequence[tuple[str, NamedValue]]:
        """Each definition of a name, with its file: one for each platform that has its own."""

    def presets(self, key: str) -> Sequence[tuple[str, Preset]]:
        """The presets of a type, function or field of this name in any package, with their file."""

    def is_type(self, folder: str, name: str) -> bool:
        """Whether the name is a type over a string or number, which converts without change."""


class Evaluator:
    """Evaluates the expressions of one package."""

    def __init__(self, packages: Packages, folder: str, depth: int = 0) -> None:
        self.packages, self.folder, self._depth = packages, folder, depth
        self._values: dict[tuple[str | int, str], Value] = {}

    def value(self, expression: Expression) -> Value:
        match expression:
            case None | str() | bool() | int() | float():
                return expression
            case Global():
                return self._named(expression)
            case Operation(operator, operands):
                return reduce(lambda a, b: operate(operator, a, b), map(self.value, operands))
            case Items(items):
                return tuple(map(self.value, items))
            case Call(function, arguments):
                return self._call(function, [self.value(argument) for argument in arguments])
            case Member(base, name):
                return self._member(base, name)
            case Composite(Global(name="Duration"), {"Duration": duration}):
                return self.value(duration)
        return None

    def follow(self, expression: Expression) -> tuple[Expression, "Evaluator"]:
        """The expression that a chain of names ends in, with its package's evaluator."""
        if not isinstance(expression, Global):
            return expression, self
        found = self._definitions(expression)
        if len(found) != 1:
            return None, self
        return self.within(self.folder_of(expression) or "").follow(found[0][1].value)

    def place(self, expression: Expression) -> Place | None:
        """The line that spells out what a name stands for."""
        if isinstance(expression, Global):
            for path, definition in self._definitions(expression):
                further = self.within(self.folder_of(expression) or "").place(definition.value)
                return further or Place(path, definition.line)
        return None

    def presets(self, key: str) -> Sequence[tuple[str, Preset]]:
        return self.packages.presets(key) if self._depth <= _MAX_DEPTH else ()

    def folder_of(self, name: Global) -> str | None:
        return self.packages.folder(name.package) if name.package else self.folder

    def within(self, folder: str) -> "Evaluator":
        """The evaluator for one step further. The steps are counted, as names can form a ring."""
        inner = Evaluator(self.packages, folder, self._depth + 1)
        inner._values = self._values
        return inner

    def _definitions(self, name: Global) -> Sequence[tuple[str, NamedValue]]:
        folder = self.folder_of(name)
        if folder is None or self._depth > _MAX_DEPTH:
            return ()
        return self.packages.definitions(folder, name.name)

    def _named(self, name: Global) -> Value:
        folder = self.folder_of(name)
        if folder is None:
            return STANDARD_CONSTANTS.get((name.package, name.name))
        key = folder, name.name
        if key not in self._values:
            inner = self.within(folder)
            values = {inner.value(found.value) for _, found in self._definitions(name)}
            self._values[key] = values.pop() if len(values) == 1 else None
        return self._values[key]

    def _member(self, base: Expression, field: str) -> Value:
        struct, owner = self.follow(base)
        if not isinstance(struct, Composite):
            return None
        key = id(struct), field
        if key not in self._values:
            self._values[key] = owner.value(struct.fields.get(field))
        return self._values[key]

    def _call(self, function: Global, arguments: list[Value]) -> Value:
        folder = self.folder_of(function)
        converts = folder is not None and self.packages.is_type(folder, function.name)
        if len(arguments) == 1 and (converts or function.name == "Feature"):
            return arguments[0]
        return apply(function.package, function.name, arguments)
