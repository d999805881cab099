"""Strings, slices and maps, and the built-in functions."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps

from kb.evaluator.errors import PanicError, UnsupportedError
from kb.evaluator.functions import Native
from kb.evaluator.operators import comparable
from kb.evaluator.type_expressions import as_type
from kb.evaluator.types import BYTE, UNKNOWN, Type
from kb.evaluator.values import (
    Map,
    Pointer,
    Slice,
    UnknownValue,
    Value,
    Variable,
    known,
    pointer_to,
    slice_of,
    stored,
    type_of,
    variable,
    within_limit,
    zero,
)


@dataclass(slots=True, eq=False)
class _MapEntry(Variable):
    """`table[key]`, which need not exist until it is assigned to."""

    table: Map
    key: Value

    def set(self, value: Value) -> None:
        put(self.table, self.key, value)


def element(container: Value, index: Value) -> Variable:
    """`container[index]`."""
    if isinstance(container, Map):
        return _MapEntry(container.type.item, lookup(container, index)[0], container, index)
    if isinstance(container, UnknownValue):
        return variable(container)
    if isinstance(container, Pointer):
        return element(container.follow().value, index)
    if not 0 <= known(index) < length(container):
        raise PanicError(f"index {index} is out of range")
    if isinstance(container, str):
        return variable(ord(container[index]), BYTE)
    found: Variable = container.target[index]
    return found


def lookup(table: Map, key: Value) -> tuple[Value, bool]:
    entry = (table.target or {}).get(comparable(key))
    return (entry[1], True) if entry else (zero(table.type.item), False)


def put(table: Map, key: Value, value: Value) -> None:
    if table.target is None:
        raise PanicError("assignment to an entry of a nil map")
    key = stored(key, table.type.key or UNKNOWN)
    table.target[comparable(key)] = key, stored(value, table.type.item)


def sliced(whole: Value, start: int | None, end: int | None, limit: int | None) -> Value:
    """`whole[start:end:limit]`."""
    if isinstance(whole, UnknownValue):
        return whole
    room = len(whole) if isinstance(whole, str) else _capacity(whole)
    low = known(start or 0)
    high = length(whole) if end is None else known(end)
    top = room if limit is None else known(limit)
    if not 0 <= low <= high <= top <= room:
        raise PanicError("slice bounds out of range")
    if isinstance(whole, str):
        return stored(whole[low:high], type_of(whole))
    kind = whole.type
    if kind.kind == "array":
        kind = replace(kind, kind="slice", name="", home=None, size=0)
    return Slice(kind, whole.target and whole.target[low:top], length=high - low)


def length(container: Value) -> int:
    if isinstance(container, Map):
        return len(container.target or ())
    return len(container) if isinstance(container, str) else int(container.length)


def _capacity(items: Slice) -> int:
    return len(items.target or ())


def _append(items: Slice, *added: Value) -> Slice:
    total = within_limit(items.length + len(added))
    values = [stored(value, items.type.item) for value in added]
    if total <= _capacity(items):
        for target, value in zip((items.target or [])[items.length : total], values, strict=True):
            target.set(value)
        return replace(items, length=total)
    spare = (zero(items.type.item) for _ in range(2 * _capacity(items) - total))
    return replace(slice_of(items.type, [*items.values(), *values, *spare]), length=total)


def _make(written: Value, size: int = 0, room: int | None = None) -> Value:
    kind = as_type(written)
    if kind.kind == "map":
        return Map(kind, {})
    if kind.kind != "slice":
        return UnknownValue(f"a new {kind}")
    room = within_limit(known(size if room is None else room))
    if not 0 <= known(size) <= room:
        raise PanicError("length out of range")
    return replace(slice_of(kind, (zero(kind.item) for _ in range(room))), length=int(size))


def _new(written: Value) -> Pointer:
    if not isinstance(written, Type | UnknownValue):
        return pointer_to(variable(written))
    kind = as_type(written)
    return pointer_to(Variable(kind, zero(kind)))


def _copy(target: Slice, source: Value) -> int:
    given = map(ord, source) if isinstance(source, str) else known(source).values()
    values = [stored(value, UNKNOWN) for value in given]
    for slot, value in zip(target.elements(), values, strict=False):
        slot.set(value)
    return min(target.length, len(values))


def _delete(table: Map, key: Value) -> None:
    (table.target or {}).pop(comparable(key), None)


def _panic(_: Value) -> None:
    raise PanicError("it calls panic")


def _refuse(name: str) -> Native:
    def fail(*_: Value) -> None:
        raise UnsupportedError(f"the built-in {name}")

    return Native(name, fail)


def _unless_unknown(function: Callable[..., Value]) -> Callable[..., Value]:
    """What is done to an unknown container gives an unknown result."""

    @wraps(function)
    def run(first: Value, *rest: Value) -> Value:
        return first if isinstance(first, UnknownValue) else function(first, *rest)

    return run


_FUNCTIONS: dict[str, Callable[..., Value]] = {
    "append": _unless_unknown(_append),
    "cap": _unless_unknown(_capacity),
    "copy": _unless_unknown(_copy),
    "delete": _unless_unknown(_delete),
    "len": _unless_unknown(length),
    "make": _make,
    "max": lambda *values: max(map(known, values)),
    "min": lambda *values: min(map(known, values)),
    "new": _new,
    "panic": _panic,
    "recover": lambda *_: None,
}
BUILT_IN = {name: Native(name, run) for name, run in _FUNCTIONS.items()} | {
    name: _refuse(name) for name in ("clear", "close", "complex", "float32", "imag", "real")
}
