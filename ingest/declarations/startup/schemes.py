"""A stand-in for apimachinery's `Scheme`, through which most programs get their defaults.

A real one is filled by `init` functions and works by reflection. This one finds the generated
functions by their names, in the packages that are called after the type's version.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from ingest.declarations.layout import parent
from ingest.declarations.startup.gotypes import GoTypes
from ingest.declarations.startup.objects import (
    GoFunction,
    LibraryObject,
    Native,
    Object,
    PointerTo,
    StructValue,
    WrittenType,
    address_of,
    pointed_at,
    spoil,
)
from ingest.go.source import parts

RUNTIME = "k8s.io/apimachinery/pkg/runtime"


class SchemeHost(Protocol):
    """What a scheme needs of the walk."""

    types: GoTypes
    versions_of: Callable[[str], Sequence[str]]
    """The packages that may hold the generated functions for the types of a package."""

    def global_cell(self, folder: str, name: str) -> PointerTo: ...

    def invoke(self, function: Object, values: Sequence[Object]) -> Object: ...


@dataclass(eq=False, kw_only=True)
class SchemeObject(LibraryObject):
    host: SchemeHost

    def method(self, name: str) -> Native | None:
        known: dict[str, Native] = {
            "Default": self._default,
            "Convert": self._convert,
            "ConvertToVersion": self._to_internal,
        }
        return known.get(name, lambda *_: None)

    def _default(self, value: Object = None, *_: Object) -> None:
        for function in self._generated(value, "SetObjectDefaults_{type}"):
            self.host.invoke(function, [value])
            return
        spoil(value, set())

    def _convert(self, versioned: Object = None, internal: Object = None, *_: Object) -> None:
        for function in self._to_internal_functions(versioned):
            self.host.invoke(function, [versioned, internal, None])
            return
        spoil(internal, set())

    def _to_internal(self, versioned: Object = None, *_: Object) -> Object:
        for function in self._to_internal_functions(versioned):
            for parameter in parts(function.node.child_by_field_name("parameters"))[1:2]:
                written = WrittenType(parts(parts(parameter)[-1])[-1], function.block.file)
                internal = address_of(self.host.types.zero(written))
                self.host.invoke(function, [versioned, internal, None])
                return internal, None
        return None

    def _to_internal_functions(self, versioned: Object) -> Iterator[GoFunction]:
        return self._generated(versioned, "Convert_{version}_{type}_To_{group}_{type}")

    def _generated(self, value: Object, template: str) -> Iterator[GoFunction]:
        struct = pointed_at(value)
        if not (isinstance(struct, StructValue) and struct.type):
            return
        declared = self.host.types.declared(struct.type)
        for folder in self.host.versions_of(declared.package):
            version, group = (path.rpartition("/")[2] for path in (folder, parent(folder)))
            name = template.format(version=version, type=declared.name, group=group)
            function = self.host.global_cell(folder, name).target
            if isinstance(function, GoFunction):
                yield function
