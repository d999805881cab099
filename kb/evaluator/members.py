"""Fields and methods, found through pointers and embedded structs."""

from collections.abc import Callable

from kb.evaluator.errors import EvaluationError, PanicError, UnsupportedError
from kb.evaluator.functions import Function
from kb.evaluator.types import UNKNOWN, Type
from kb.evaluator.values import (
    Pointer,
    Struct,
    UnknownValue,
    Value,
    Variable,
    known,
    pointer_to,
    stored,
    type_of,
    unboxed,
)

Route = tuple[str, ...]

_DEEPEST_EMBEDDING = 6


def field(owner: Value, name: str) -> Variable | None:
    """`owner.name`, when that is a field."""
    if type(owner) is Pointer:
        if owner.target is None and _field_route(owner.type.item, name) is None:
            return None
        owner = (owner.target or owner.follow()).value
    if type(owner) is not Struct:
        return Variable(UNKNOWN, owner.member(name)) if type(owner) is UnknownValue else None
    if name in owner.fields:
        return owner.fields[name]
    if name in owner.type.fields:
        return owner.field(name)
    route = _field_route(owner.type, name)
    return field(owner.field(route[0]).value, name) if route else None


def absent_field(owner: Value, name: str) -> Variable:
    """`owner.name` where the type has no such member. Some types need not list all their fields."""
    struct = owner.follow().value if isinstance(owner, Pointer) else owner
    if struct is None:
        raise PanicError("nil pointer dereference")
    if isinstance(struct, Struct):
        if struct.partial:
            return struct.field(name)
        kind = struct.type
        twin = kind.home.stand_in_type(kind.name) if kind.home else None
        if twin and (route := _field_route(twin, name)) is not None:
            first = route[0] if route else name
            found = struct.field(first, twin.fields[first].type)
            return field(found.value, name) or found if route else found
        if twin is kind:
            return struct.field(name)
    raise EvaluationError(f"{type_of(struct)} has no field or method {name}")


def method(owner: Variable, name: str) -> Function | None:
    """`owner.name` bound to its receiver, when that is a method."""
    value = owner.value
    kind = _pointed_at(type_of(value))
    if declared := _own_method(kind, name):
        return declared.bound_to(_receiver(owner, by_pointer=declared.takes_pointer))
    key = f"{name}()"
    if key not in kind.routes:
        kind.routes[key] = _route(kind, lambda inner: _has_member(inner, name))
    route = kind.routes[key]
    inner = field(value, route[0]) if route else None
    return method(inner, name) if inner else None


def has_type(value: Value, kind: Type) -> bool:
    """Whether `value.(kind)` succeeds."""
    if known(value) is None:
        return False
    if kind.kind in ("unknown", "func"):
        raise UnsupportedError(f"a type assertion to {kind}")
    if kind.kind != "interface":
        return type_of(value) == kind
    return all(
        has_type(value, member.type) if member.embedded else _in_method_set(type_of(value), name)
        for name, member in kind.fields.items()
    )


def assign_if_of_type(target: Pointer, value: Value) -> bool:
    """`*target = value` where `value.(T)` succeeds for the target's type, as `errors.As` needs."""
    variable = target.follow()
    if fits := has_type(value, variable.type):
        variable.set(unboxed(value))
    return fits


def _receiver(owner: Variable, *, by_pointer: bool) -> Value:
    value = unboxed(owner.value)
    if isinstance(value, Pointer):
        return value if by_pointer else stored(value.follow().value, UNKNOWN)
    return pointer_to(owner) if by_pointer else stored(value, UNKNOWN)


def _in_method_set(kind: Type, name: str) -> bool:
    inner = _pointed_at(kind)
    route = _route(inner, lambda candidate: _has_member(candidate, name))
    if route is None:
        return False
    addressable = kind.kind == "pointer"
    for step in route:
        addressable |= inner.fields[step].type.kind == "pointer"
        inner = _pointed_at(inner.fields[step].type)
    declared = _own_method(inner, name)
    return addressable or not declared.takes_pointer if declared else inner.kind == "interface"


def _pointed_at(kind: Type) -> Type:
    return kind.item if kind.kind == "pointer" else kind


def _own_method(kind: Type, name: str) -> Function | None:
    return kind.home.method(kind.name, name) if kind.home and name not in kind.fields else None


def _has_member(kind: Type, name: str) -> bool:
    return name in kind.fields or _own_method(kind, name) is not None


def _field_route(kind: Type, name: str) -> Route | None:
    if name not in kind.routes:
        kind.routes[name] = _route(
            kind, lambda inner: inner.kind == "struct" and name in inner.fields
        )
    return kind.routes[name]


def _route(kind: Type, has: Callable[[Type], bool]) -> Route | None:
    """The embedded fields that lead to the shallowest type that `has` what is wanted."""
    level: list[tuple[Route, Type]] = [((), kind)]
    for _ in range(_DEEPEST_EMBEDDING):
        for route, candidate in level:
            if has(candidate):
                return route
        level = [
            ((*route, name), _pointed_at(member.type))
            for route, candidate in level
            if candidate.kind == "struct"
            for name, member in candidate.fields.items()
            if member.embedded
        ]
    return None
