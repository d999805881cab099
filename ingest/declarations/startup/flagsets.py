"""Stand-ins for the flags and flag sets of Go's `flag` package and of pflag."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Protocol

from ingest.declarations.pflag import argument_roles, flag_type, typed_default, zero_of
from ingest.declarations.records import Place
from ingest.declarations.startup.objects import (
    ZERO,
    LibraryObject,
    Native,
    Object,
    PointerTo,
    address_of,
    as_constant,
    items_of,
    known_text,
    plain,
)
from ingest.declarations.startup.progress import WalkProgress


class FlagHost(Protocol):
    """What a flag set needs of the walk."""

    progress: WalkProgress
    invoke: Callable[[Object, Sequence[Object]], Object]

    def parsed(self, flags: "FlagSetObject") -> None:
        """The program has read its arguments into these flags."""


@dataclass(eq=False, kw_only=True)
class FlagObject(LibraryObject):
    """Its cells are the fields of `pflag.Flag`, such as `Name`, `Usage` and `Deprecated`."""

    place: Place
    value_type: str = ""

    def copy(self, **cells: Object) -> "FlagObject":
        flag = replace(self, cells=self.cells | cells)
        flag.cells["Value"] = flag  # so that a flag made from another's value has its default
        return flag


@dataclass(eq=False, kw_only=True)
class FlagSetObject(LibraryObject):
    host: FlagHost
    flags: dict[str, FlagObject] = field(default_factory=dict)
    conditions: dict[str, str] = field(default_factory=dict)
    """For the flags that are not always there: when they are."""
    gaps: dict[str, None] = field(default_factory=dict)
    """The calls that may have added other flags."""

    def method(self, name: str) -> Native | None:
        match name:
            case "AddFlag" | "AddGoFlag":
                return self.add
            case "AddFlagSet" | "AddGoFlagSet":
                return self.add_all
            case "Lookup":
                return self.lookup
            case "VisitAll":
                return self._visit
            case "MarkDeprecated":
                return partial(self._mark, "Deprecated")
            case "MarkHidden":
                return partial(self._mark, "Hidden")
            case "GetNormalizeFunc":
                return lambda *_: lambda _=None, name=None, *__: _key(name)
            case "Parse":
                return self._parse
        return partial(self._define, name)

    def add(self, flag: Object = None, *_: Object, condition: str = "") -> None:
        name = _key(flag.cells.get("Name")) if isinstance(flag, FlagObject) else None
        doubt = self.host.progress.doubt_about(self)
        if name is None:
            self.note_gap(f"a flag added in {self.host.progress.place.path}")
        elif name not in self.flags or (name in self.conditions and not (doubt or condition)):
            self.flags[name] = flag
            self.conditions.pop(name, None)
            if doubt or condition:
                self.conditions[name] = doubt.reason if doubt else condition

    def add_all(self, other: Object = None, *_: Object) -> None:
        if isinstance(other, FlagSetObject):
            for name, flag in list(other.flags.items()):
                self.add(flag, condition=other.conditions.get(name, ""))
            self.gaps |= other.gaps
        elif plain(other) is not ZERO:
            self.note_gap(f"a flag set added in {self.host.progress.place.path}")

    def note_gap(self, call: str) -> None:
        doubt = self.host.progress.doubt_about(self)
        if not (doubt and doubt.is_aside):
            self.gaps[call] = None

    def lookup(self, name: Object = None, *_: Object) -> Object:
        key = _key(name)
        return None if key is None else self.flags.get(key, None if self.gaps else ZERO)

    def _visit(self, visitor: Object = None, *_: Object) -> None:
        """The flags that kb has missed are visited as one that is unknown."""
        progress = self.host.progress
        before = len(progress.doubts)
        flags: Iterable[tuple[str, FlagObject | None]] = sorted(self.flags.items())
        for name, flag in [*flags, *([("", None)] if self.gaps else [])]:
            if flag is None or name in self.conditions:
                progress.doubt(self.conditions.get(name, "depending on flags that were missed"))
            self.host.invoke(visitor, [flag])
            del progress.doubts[before:]

    def _mark(self, mark: str, name: Object = None, message: Object = True, *_: Object) -> None:
        if isinstance(flag := self.lookup(name), FlagObject):
            self.host.progress.store(flag, mark, plain(message) or True)

    def _parse(self, arguments: Object = None, *_: Object) -> None:
        """Old programs parse an empty list first, to keep glog from complaining."""
        if items_of(arguments) != []:
            self.host.parsed(self)

    def _define(self, method: str, *values: Object) -> Object:
        roles = argument_roles(method, len(values))
        if roles is None:
            return None
        given = dict(zip(roles, values, strict=True))
        kind, target = flag_type(method), given.get("target")
        default = typed_default(kind, as_constant(given.get("default"), zero_of(kind)))
        flag = FlagObject({"DefValue": default}, place=self.host.progress.place, value_type=kind)
        if isinstance(target, FlagObject):
            flag = target
        elif isinstance(target, PointerTo) and "default" in given:
            self.host.progress.store(target.holder, target.key, given["default"])
        flag = flag.copy(Name=given["name"], Usage=given["usage"], Shorthand=given.get("shorthand"))
        self.add(flag)
        return flag if method.endswith("PF") else address_of(given.get("default"))


def _key(name: Object) -> str | None:
    """Every program reads `_` in a flag's name as `-`."""
    known = known_text(name)
    return known.replace("_", "-") if known else None
