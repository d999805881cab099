"""What a type's declaration says of its values: their zero, their fields and their methods."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

from ingest.declarations.startup.code import CodeFile, TopLevel, TreeCode
from ingest.declarations.startup.objects import (
    ZERO,
    BlockScope,
    GoFunction,
    Labelled,
    LibraryObject,
    Object,
    PointerTo,
    StructValue,
    WrittenType,
    address_of,
    copied,
    plain,
    pointed_at,
)
from ingest.go.source import parts, specs
from ingest.go.syntax import text

PREDECLARED_TYPES = frozenset(
    {"any", "bool", "byte", "error", "float32", "float64", "rune", "string", "uintptr"}
    | {f"{sign}int{bits}" for sign in ("", "u") for bits in ("", 8, 16, 32, 64)}
)
_WRAPPERS = ("pointer_type", "parenthesized_type", "generic_type")
# In `new(T)`, a type is parsed as an expression.
_NAMES = ("type_identifier", "qualified_type", "identifier", "selector_expression")
_MAX_NESTING = 8


class StructField(NamedTuple):
    type: WrittenType
    is_embedded: bool


class DeclaredType:
    """A type with its names followed. `shape` is None for one from outside the tree."""

    def __init__(self, package: str = "", name: str = "", shape: WrittenType | None = None) -> None:
        self.package, self.name, self.shape = package, name, shape
        """The package is a folder of the tree, or else an import path."""
        self.form = shape.node.type if shape else ""

    @cached_property
    def fields(self) -> dict[str, StructField]:
        found: dict[str, StructField] = {}
        if not self.shape or self.form != "struct_type":
            return found
        for field in parts(self.shape.node.named_children[-1]):
            kind = field.child_by_field_name("type") or field
            names = [text(name) for name in field.children_by_field_name("name")]
            written = WrittenType(kind, self.shape.file)
            for name in names or [text(kind).partition("[")[0].rpartition(".")[2]]:
                found[name] = StructField(written, is_embedded=not names)
        return found


class GoTypes:
    def __init__(self, code: TreeCode) -> None:
        self._code = code
        self._named: dict[tuple[str, str], DeclaredType] = {}

    def declared(self, written: WrittenType) -> DeclaredType:
        """What a type, or the type that it points to, comes to."""
        node, file = written
        while node.type in _WRAPPERS:
            node = parts(node)[0]
        if node.type not in _NAMES:
            return DeclaredType(shape=WrittenType(node, file))
        package, _, name = text(node).rpartition(".")
        if not package:
            return DeclaredType() if name in PREDECLARED_TYPES else self._by_name(file.folder, name)
        import_path = file.imports.get(package, package)
        folder = self._code.folder(import_path)
        return DeclaredType(import_path, name) if folder is None else self._by_name(folder, name)

    def zero(self, written: WrittenType) -> Object:
        if not _is_pointer(written.node) and self.declared(written).form == "struct_type":
            return StructValue(type=written)
        return Labelled(written, ZERO)

    def unknown(self, written: WrittenType) -> Object:
        zero = self.zero(written)
        if isinstance(zero, StructValue):
            zero.is_spoiled = True
            return zero
        return Labelled(written, None)

    def member(self, value: Object, name: str, depth: int = 0) -> Object:
        """A field or a method, which may be that of an embedded struct."""
        target = pointed_at(value)
        if isinstance(target, LibraryObject):
            return target.method(name) or target.cells.get(name, ZERO)
        if isinstance(target, StructValue) and name in target.cells:
            return target.cells[name]
        declared = self._type_of(target)
        if name in declared.fields:
            return self._field(target, name, declared.fields[name].type)
        if method := self._method(declared, name, value):
            return method
        for embedded, field in declared.fields.items():
            if field.is_embedded and depth < _MAX_NESTING:
                found = self.member(self.member(target, embedded), name, depth + 1)
                if found is not None:
                    return found
        return None

    def holder(self, value: Object, name: str, depth: int = 0) -> StructValue | None:
        """The struct that has a field, which may be an embedded one."""
        target = pointed_at(value)
        if not isinstance(target, StructValue):
            return None
        fields = self._type_of(target).fields
        if name in fields or isinstance(target, LibraryObject):
            return target
        embedded = (key for key, field in fields.items() if field.is_embedded)
        inner = (self.holder(self.member(target, key), name, depth + 1) for key in embedded)
        return next(filter(None, inner), None) if depth < _MAX_NESTING else None

    def _type_of(self, value: Object) -> DeclaredType:
        written = value.type if isinstance(value, StructValue | Labelled) else None
        return self.declared(written) if written else DeclaredType()

    def _field(self, owner: Object, name: str, written: WrittenType) -> Object:
        if not isinstance(owner, StructValue):
            return Labelled(written, None)
        value = self.unknown(written) if owner.is_spoiled else self.zero(written)
        if isinstance(value, StructValue):
            value.born = owner.born
        owner.cells[name] = value
        return value

    def _method(self, declared: DeclaredType, name: str, value: Object) -> GoFunction | None:
        if not (declared.shape and declared.name) or declared.form == "interface_type":
            return None
        found = self._code.find(declared.package, f"{declared.name}.{name}")
        if not found:
            return None
        if "*" not in text(found[0].node.child_by_field_name("receiver")):
            value = copied(pointed_at(value))
        elif not isinstance(value, PointerTo) and plain(value) not in (None, ZERO):
            value = address_of(value)
        return function_of(found, value)

    def _by_name(self, folder: str, name: str) -> DeclaredType:
        if (folder, name) not in self._named:
            self._named[folder, name] = DeclaredType()  # in case its declaration leads back to it
            for file, node in self._code.find(folder, name)[:1]:
                self._named[folder, name] = self._from_declaration(node, file, name)
        return self._named[folder, name]

    def _from_declaration(self, node: Node, file: CodeFile, name: str) -> DeclaredType:
        for spec in specs(node) if node.type == "type_declaration" and not node.has_error else ():
            kind = spec.child_by_field_name("type")
            if kind and text(spec.child_by_field_name("name")) == name:
                written = WrittenType(kind, file)
                inner = self.declared(written)
                if spec.type == "type_alias":
                    return inner
                return DeclaredType(file.folder, name, inner.shape or written)
        return DeclaredType()


def function_of(found: Sequence[TopLevel], receiver: Object = None) -> GoFunction:
    """The first declaration of a function or method, which knows the one for Windows."""
    first, *others = (GoFunction(node, BlockScope(file=file), receiver) for file, node in found)
    windows = (other for other in others if other.block.file.is_for_windows)
    return first._replace(for_windows=next(windows, None))


def _is_pointer(node: Node) -> bool:
    """The star of an embedded pointer stands beside its type, not in it."""
    before = node.prev_sibling
    return node.type == "pointer_type" or bool(before and before.type == "*")
