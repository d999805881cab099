"""Go's values, and what happens to one when it is stored.

Booleans, numbers and strings are Python's own, and `nil` is None. A string holds one character
for each byte of its UTF-8, so that lengths and indexes are Go's.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from kb.evaluator.errors import EvaluationError, LimitError, PanicError
from kb.evaluator.types import ANY, BOOL, FLOAT, INT, STRING, UNKNOWN, Type

Value = Any

MAX_LENGTH = 100_000


class Int(int):
    """An integer of any type but `int`, or one that an interface holds."""

    type: Type
    boxed = False


class Str(str):
    """A string of a named type, or one that an interface holds."""

    type: Type
    boxed = False


@dataclass(slots=True, eq=False)
class UnknownValue:
    """The value of code that was not run. It may be passed on, but nothing may depend on it."""

    name: str
    """How it was reached, such as `podLister.Pods.List`. Stand-ins are matched against this."""
    inert: bool = False
    """It belongs to logging, metrics or the like: using it has no effect."""

    def member(self, name: str) -> "UnknownValue":
        return UnknownValue(f"{self.name}.{name}", self.inert)


@dataclass(slots=True, eq=False)
class Variable:
    """A place that can be assigned to and pointed at: a variable, a field or an element."""

    type: Type
    value: Value

    def set(self, value: Value) -> None:
        old, new = self.value, stored(value, self.type)
        if self.type.kind not in ("struct", "array"):
            self.value = new
        elif type(old) is type(new) is Struct and old.type == new.type:
            # Pointers to its fields must see the new values.
            old.partial = new.partial
            for name in old.fields | new.fields:
                if name in old.fields:
                    old.fields[name].set(new.field(name, old.fields[name].type).value)
                else:
                    old.fields[name] = new.fields[name]
        elif type(old) is type(new) is Slice:
            for element, item in zip(old.elements(), new.values(), strict=True):
                element.set(item)
        else:
            self.value = new


@dataclass(slots=True, eq=False)
class Struct:
    """Its fields come into being on first use: a Pod has hundreds."""

    type: Type
    fields: dict[str, Variable] = field(default_factory=dict)
    partial: bool = False
    """Fields that nobody has set are unknown, not zero."""

    def field(self, name: str, kind: Type | None = None) -> Variable:
        found = self.fields.get(name)
        if found is None:
            declared = self.type.fields.get(name)
            if self.partial or not (kind or declared):
                found = Variable(UNKNOWN, UnknownValue(name))
            else:
                kind = kind or self.type.fields[name].type
                found = Variable(kind, zero(kind))
            self.fields[name] = found
        return found


@dataclass(slots=True, eq=False)
class Reference:
    """A pointer, slice or map. It is nil when it has no `target`."""

    type: Type
    target: Any = None
    boxed: bool = False
    """It is nil and held by an interface, which therefore is not nil."""


@dataclass(slots=True, eq=False)
class Pointer(Reference):
    target: Variable | None = None

    def follow(self) -> Variable:
        if self.target is None:
            raise PanicError("nil pointer dereference")
        return self.target


@dataclass(slots=True, eq=False)
class Slice(Reference):
    """Also an array, which differs in being copied when it is stored."""

    target: list[Variable] | None = None
    """The backing array, from the slice's start to its capacity."""
    length: int = 0

    def elements(self) -> list[Variable]:
        return self.target[: self.length] if self.target else []

    def values(self) -> list[Value]:
        return [element.value for element in self.elements()]


@dataclass(slots=True, eq=False)
class Map(Reference):
    target: dict[Any, tuple[Value, Value]] | None = None
    """Each key and value, under the key's comparable form."""


_PLAIN_TYPES: dict[type, Type] = {bool: BOOL, int: INT, float: FLOAT, str: STRING}
_STORED_AS_THEY_ARE = frozenset({bool, Int, Str, UnknownValue})
_BOXES: dict[type, type[Int | Str]] = {int: Int, Int: Int, str: Str, Str: Str}
_SCALAR_ZEROS = {"bool": False, "int": 0, "float": 0.0, "string": ""}
_REFERENCES = {"pointer": Pointer, "slice": Slice, "map": Map}


def type_of(value: Value) -> Type:
    return _PLAIN_TYPES.get(type(value)) or getattr(value, "type", UNKNOWN)


def known(value: Value) -> Value:
    """The value, which the run is about to depend on."""
    if type(value) is UnknownValue:
        raise EvaluationError(f"the result depends on {value.name}, whose value is not known")
    return value


def zero(kind: Type) -> Value:
    if kind.kind == "struct":
        return Struct(kind)
    if kind.kind == "array":
        return slice_of(kind, (zero(kind.item) for _ in range(within_limit(kind.size))))
    if kind.kind == "unknown":
        return UnknownValue(kind.name or "a type parameter")
    return stored(_SCALAR_ZEROS.get(kind.kind), kind)


def stored(value: Value, kind: Type) -> Value:
    """What a variable of this type holds after `value` is assigned to it."""
    form = type(value)
    if form in _BOXES and kind.kind == "interface":
        box = _BOXES[form](value)
        box.type, box.boxed = type_of(value), True
        return box
    if form in _STORED_AS_THEY_ARE or (form is Pointer and value.target):
        return value
    if form is Struct:
        fields = {
            name: Variable(old.type, stored(old.value, old.type))
            for name, old in value.fields.items()
        }
        return Struct(value.type, fields, value.partial)
    if form is str:
        return typed_string(value, kind) if kind.kind == "string" else value
    if form is int or form is float:
        if kind.kind == "int":
            return typed_integer(int(value), kind)
        return float(value) if kind.kind == "float" else value
    if value is None:
        return _REFERENCES[kind.kind](kind) if kind.kind in _REFERENCES else None
    return _stored_reference(value, kind) if isinstance(value, Reference) else value


def _stored_reference(value: Reference, kind: Type) -> Reference:
    if isinstance(value, Slice) and value.type.kind == "array":
        return slice_of(value.type, value.values())
    if kind.kind == "interface":
        return replace(value, boxed=True) if value.target is None else value
    if kind.kind == value.type.kind and kind.name != value.type.name:
        return replace(value, type=kind)
    return value


def typed_string(text: str, kind: Type) -> str:
    if kind.home is None:
        return str(text)
    value = Str(text)
    value.type = kind
    return value


def typed_integer(number: int, kind: Type) -> int:
    """The number, wrapped around as the type's size demands."""
    offset = 1 << kind.size - 1 if kind.signed else 0
    wrapped = (number + offset) % (1 << kind.size) - offset
    if kind is INT:
        return wrapped
    value = Int(wrapped)
    value.type = kind
    return value


def variable(value: Value, kind: Type | None = None) -> Variable:
    """A new variable; without a type, of the value's own."""
    kind = kind or (ANY if is_boxed(value) else type_of(value))
    return Variable(kind, stored(value, kind))


def is_boxed(value: Value) -> bool:
    """Whether it is known to be held by an interface, and so compares by its type too."""
    return isinstance(value, Reference | Int | Str) and value.boxed


def unboxed(value: Value) -> Value:
    if not is_boxed(value):
        return value
    if isinstance(value, Reference):
        return replace(value, boxed=False)
    return stored(int(value) if isinstance(value, int) else str(value), value.type)


def pointer_to(target: Variable) -> Pointer:
    return Pointer(target.type.pointer, target)


def slice_of(kind: Type, values: Iterable[Value]) -> Slice:
    elements = [variable(value, kind.item) for value in values]
    return Slice(kind, elements, length=len(elements))


def within_limit(length: int) -> int:
    if length > MAX_LENGTH:
        raise LimitError(f"a string or slice grows past {MAX_LENGTH:,} elements")
    return length


def from_text(text: str) -> str:
    """Python's text as a Go string."""
    return text.encode(errors="replace").decode("latin-1")


def to_text(string: str) -> str:
    """A Go string as Python's text."""
    return string.encode("latin-1").decode(errors="replace")
