"""The values of a walk. Strings and numbers are Python's own, and None is whatever is unknown."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum
from itertools import count
from typing import Any, NamedTuple, TypeAlias

from tree_sitter import Node

from ingest.declarations.startup.code import CodeFile
from ingest.declarations.values import GAP, Value

Object: TypeAlias = Any
"""Any value of Go. A slice is a list, and the several results of a call are a tuple."""
Native: TypeAlias = Callable[..., Object]
"""A function of a library that is not followed, but stood in for."""

moments = count()
"""Tells which of two things came about first."""


class Zero(Enum):
    """`nil`, `""`, `0` and `false` in one, so that an unset variable needs no look at its type."""

    ZERO = 0


ZERO = Zero.ZERO


class WrittenType(NamedTuple):
    """A type as a file spells it. Its declaration is looked up only when a member is needed."""

    node: Node
    file: CodeFile


@dataclass(eq=False)
class Cells:
    """What holds values that can be assigned to: a block, a struct or a map."""

    cells: dict[Object, Object] = field(default_factory=dict)
    born: int = field(default_factory=lambda: next(moments))


@dataclass(eq=False)
class StructValue(Cells):
    """Fields that are not in `cells` are zero, or unknown once `is_spoiled`."""

    type: WrittenType | None = None
    is_spoiled: bool = False


@dataclass(eq=False)
class LibraryObject(StructValue):
    """A command, a flag or a flag set. It is its own pointer, and is never copied."""

    def method(self, name: str) -> Native | None:
        return None


@dataclass(eq=False)
class MapValue(Cells):
    is_open: bool = False
    """Whether it may have entries that the walk has not seen."""


@dataclass(eq=False)
class PointerTo:
    """A pointer."""

    holder: Cells
    key: Object = 0

    @property
    def target(self) -> Object:
        return self.holder.cells.get(self.key)


class Labelled(NamedTuple):
    """A value that is no struct, or is nil or unknown, with the type that gives it its methods."""

    type: WrittenType
    value: Object


@dataclass(eq=False)
class BlockScope(Cells):
    """The variables of one block. The outermost block of a function has none around it."""

    file: CodeFile = field(kw_only=True)
    outer: "BlockScope | None" = None

    def inner(self) -> "BlockScope":
        return BlockScope(file=self.file, outer=self)

    def declaring(self, name: str) -> "BlockScope | None":
        block: BlockScope | None = self
        while block and name not in block.cells:
            block = block.outer
        return block


class GoFunction(NamedTuple):
    node: Node
    block: BlockScope
    receiver: Object = None
    for_windows: "GoFunction | None" = None
    """Its namesake in a file for Windows."""


def plain(value: Object) -> Object:
    return value.value if type(value) is Labelled else value


def pointed_at(value: Object) -> Object:
    """The value behind any pointers."""
    while isinstance(value, PointerTo):
        value = value.target
    return value


def address_of(value: Object) -> Object:
    return value if isinstance(value, LibraryObject) else PointerTo(Cells({0: value}))


def items_of(value: Object) -> list[Object] | None:
    """A slice's elements, if they are known."""
    value = plain(value)
    return [] if value is ZERO else value if isinstance(value, list) else None


def known_text(value: Object) -> str | None:
    """A string, if all of it is known."""
    value = plain(value)
    return "" if value is ZERO else value if isinstance(value, str) and GAP not in value else None


def as_constant(value: Object, zero: Value = None) -> Value:
    """The value as the readers of constants have it. `zero` is the zero of the type expected."""
    value = plain(value)
    if value is ZERO:
        return zero
    if isinstance(value, list):
        return tuple(map(as_constant, value))
    return value if isinstance(value, str | int | float) else None


def copied(value: Object) -> Object:
    """Go copies a struct wherever it is assigned or passed."""
    if type(value) is not StructValue:
        return value
    fields = {name: copied(inner) for name, inner in value.cells.items()}
    return StructValue(fields, type=value.type, is_spoiled=value.is_spoiled)


def equal(left: Object, right: Object) -> bool | None:
    left, right = plain(left), plain(right)
    if left is None or right is None:
        return None
    if left is right and not (isinstance(left, str) and GAP in left):
        return True
    if left is ZERO or right is ZERO:
        other = right if left is ZERO else left
        if isinstance(other, str):
            return None if other and not other.strip(GAP) else not other
        return None if type(other) is StructValue else other == 0
    if isinstance(left, str) and isinstance(right, str):
        return None if GAP in left + right else left == right
    return left == right if isinstance(left, int | float) else None


def either(first: Object, second: Object) -> Object:
    """What is known of a value that may be the one or the other."""
    if type(first) is tuple and type(second) is tuple and len(first) == len(second):
        return tuple(map(either, first, second))
    if equal(first, second):
        return first
    return Labelled(first.type, None) if type(first) is Labelled else None


def spoil(value: Object, seen: set[int]) -> None:
    """Forget what a pointer leads to, as code that is not followed may have changed it.

    Pointers that are set are taken to stay set: that is how options say which flags they want.
    """
    if isinstance(value, PointerTo) and not isinstance(value.target, PointerTo | StructValue):
        value.holder.cells[value.key] = either(value.target, None)
    target = pointed_at(value)
    if type(target) is not StructValue or id(target) in seen:
        return
    seen.add(id(target))
    target.is_spoiled = True
    for name, inner in list(target.cells.items()):
        if isinstance(inner, PointerTo | StructValue):
            spoil(inner, seen)
        elif not isinstance(inner, GoFunction):
            del target.cells[name]
