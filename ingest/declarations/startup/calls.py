"""Calls, and the package-level names that they lead to."""

from collections.abc import Callable, Sequence
from functools import partial, reduce

from tree_sitter import Node

from ingest.declarations.records import Place
from ingest.declarations.startup.cobra import CommandLineLibraries
from ingest.declarations.startup.code import CodeFile, TopLevel, TreeCode
from ingest.declarations.startup.gotypes import PREDECLARED_TYPES, function_of
from ingest.declarations.startup.objects import (
    ZERO,
    BlockScope,
    Cells,
    GoFunction,
    Labelled,
    LibraryObject,
    MapValue,
    Object,
    PointerTo,
    StructValue,
    WrittenType,
    address_of,
    copied,
    either,
    items_of,
    plain,
    pointed_at,
    spoil,
)
from ingest.declarations.startup.progress import WalkProgress
from ingest.declarations.startup.schemes import RUNTIME, SchemeObject
from ingest.declarations.startup.standard import BUILT_IN, adds_no_flags, standard_member
from ingest.declarations.startup.statements import Activation, StatementWalker
from ingest.go.source import arguments, parts, specs
from ingest.go.syntax import line, text

_MAX_DEPTH = 24
_LONG_AGO = -1


class CallWalker(StatementWalker):
    def __init__(self, code: TreeCode, versions_of: Callable[[str], Sequence[str]]) -> None:
        super().__init__(code, WalkProgress())
        self.libraries = CommandLineLibraries(self.progress, self.invoke)
        self.activation = Activation()
        self.versions_of = versions_of
        self._packages: dict[str, Cells] = {}
        self._initialised: set[tuple[str, int]] = set()
        self._depth = 0

    def new(self, written: WrittenType) -> Object:
        declared = self.types.declared(written)
        is_pointer = written.node.type == "pointer_type"
        made = None if is_pointer else self.libraries.new(declared.package, declared.name)
        return made or self.types.zero(written)

    def package_cell(self, node: Node, block: BlockScope) -> PointerTo | None:
        if node.type == "identifier":
            return self.global_cell(block.file.folder, text(node))
        operand = node.child_by_field_name("operand")
        if not (node.type == "selector_expression" and operand and operand.type == "identifier"):
            return None
        import_path = block.file.imports.get(text(operand))
        if import_path is None or block.declaring(text(operand)):
            return None
        name = text(node.child_by_field_name("field"))
        if name == "CommandLine" and import_path in self.libraries.global_flags.cells:
            return PointerTo(self.libraries.global_flags, import_path)
        if import_path in (RUNTIME, f"{RUNTIME}/serializer"):
            maker = (lambda *_: SchemeObject(host=self)) if name == "NewScheme" else None
            return PointerTo(Cells({0: maker}))
        stand_in = self.libraries.member(import_path, name)
        stand_in = stand_in or standard_member(import_path, name, self.progress)
        folder = None if stand_in else self.code.folder(import_path)
        return PointerTo(Cells({0: stand_in})) if folder is None else self.global_cell(folder, name)

    def global_cell(self, folder: str, name: str) -> PointerTo:
        """A package-level name, which gets its value when it is first used."""
        package = self._packages.setdefault(folder, Cells(born=_LONG_AGO))
        if name not in package.cells:
            package.cells[name] = None  # in case its value leads back to it
            doubts, self.progress.doubts = self.progress.doubts, []
            try:
                found = self.code.find(folder, name)
                package.cells.update(self._globals(found, name))
                if found and found[0].node.type == "var_declaration":
                    self.run_init(found[0].file, mentioning=name)
            finally:
                self.progress.doubts = doubts
        return PointerTo(package, name)

    def run_init(self, file: CodeFile, mentioning: str = "") -> None:
        """Run a file's `init` functions, each of them once."""
        for function in file.declarations(b"func init(", mentioning.encode()):
            if (file.path, function.start_byte) not in self._initialised:
                self._initialised.add((file.path, function.start_byte))
                self._enter(GoFunction(function, BlockScope(file=file)), [])

    def call(self, node: Node, block: BlockScope) -> Object:
        if node.type == "type_conversion_expression":
            return self._generic_call(node, block)
        callee, given = parts(node)[0], arguments(node)
        name = text(callee)
        if name in ("make", "new") and given:
            return self._made(name, given[0], len(given) > 1 and text(given[1]) != "0", block)
        if name in PREDECLARED_TYPES or name.startswith("(*"):
            return plain(self.value(next(iter(given), None), block))
        is_built_in = name in BUILT_IN and not block.declaring(name)
        function = BUILT_IN[name] if is_built_in else plain(self.value(callee, block))
        values = [copied(self.value(argument, block)) for argument in given]
        if given and given[-1].type == "variadic_argument":
            spread = items_of(values.pop())
            values += [...] if spread is None else spread
        elif len(values) == 1 and type(values[0]) is tuple:
            values = list(values[0])
        named_at = given[1] if "Var" in name and len(given) > 1 else next(iter(given), node)
        self.progress.place = Place(block.file.path, line(named_at))
        if isinstance(function, WrittenType | GoFunction) or callable(function):
            return self.invoke(function, values)
        package = block.file.imports.get(name.partition(".")[0])
        if not (package and adds_no_flags(package)):
            self._not_followed(name, values)
        return None

    def invoke(self, function: Object, values: Sequence[Object]) -> Object:
        """`...` as the last value stands for an unknown number of them."""
        if isinstance(function, WrittenType):
            value = plain(values[0]) if values else None
            return value if isinstance(value, Cells | PointerTo) else Labelled(function, value)
        if callable(function):
            return function(*values)
        if not isinstance(function, GoFunction):
            return self._not_followed("a callback", values)
        if function.for_windows and any(isinstance(value, LibraryObject) for value in values):
            with self.progress.aside("on Windows"):
                self._enter(function.for_windows, values)
        return self._enter(function, values)

    def _enter(self, function: GoFunction, values: Sequence[Object]) -> Object:
        child = function.node.child_by_field_name
        # A real Scheme works by reflection: walking it branches until the steps run out.
        is_reflection = function.block.file.folder.endswith(RUNTIME)
        if self._depth > _MAX_DEPTH or function.node.has_error or is_reflection:
            return self._not_followed(text(child("name")), [function.receiver, *values])
        block = function.block.inner()
        block.cells.update(_bound(child("receiver"), [function.receiver]))
        block.cells.update(_bound(child("parameters"), values))
        names: list[str] = []
        for result in parts(child("result")):
            if result.type == "parameter_declaration" and result.child_by_field_name("name"):
                names += (named := self.specified(result, block))
                block.cells.update(named)
        outer, doubts = self.activation, len(self.progress.doubts)
        self.activation = own = Activation(result_names=names)
        self._depth += 1
        try:
            self.run(child("body"), block)
            for call, inner in reversed(own.deferred):
                self.value(call, inner)
        finally:
            self.activation, self._depth = outer, self._depth - 1
            del self.progress.doubts[doubts:]
        returned = reduce(either, own.results) if own.results else None
        return self._as_declared(returned, child("result"), block)

    def _as_declared(self, result: Object, kind: Node | None, block: BlockScope) -> Object:
        """A result with its declared type, unless it brings a type of its own."""
        if kind and kind.type == "parameter_list":
            kinds = [parts(declared)[-1] for declared in parts(kind)]
            if type(result) is tuple and len(result) == len(kinds):
                return tuple(map(partial(self._as_declared, block=block), result, kinds))
        elif kind:
            written = WrittenType(kind, block.file)
            is_container = isinstance(plain(result), list | MapValue)
            if result is None or result is ZERO:
                return Labelled(written, result)
            if is_container and self.types.declared(written).form in ("slice_type", "map_type"):
                return Labelled(written, plain(result))
        return result

    def _not_followed(self, name: str, values: Sequence[Object]) -> None:
        self.libraries.not_followed(".".join(name.split(".")[-2:]), values)
        for value in values:
            if isinstance(value, PointerTo):
                spoil(value, set())

    def _globals(self, found: Sequence[TopLevel], name: str) -> dict[str, Object]:
        if not found or not found[0].file.is_for_linux:
            return {}
        file, node = found[0]
        if node.type == "function_declaration":
            return {name: function_of(found)}
        for spec in [] if node.has_error else specs(node):
            for spelt in spec.children_by_field_name("name"):
                if text(spelt) != name:
                    continue
                if node.type == "type_declaration":
                    return {name: WrittenType(spelt, file)}
                values = self.specified(spec, BlockScope(file=file))
                _open_registries(values[name])
                return values
        return {}

    def _made(self, maker: str, argument: Node, has_length: bool, block: BlockScope) -> Object:
        written = WrittenType(argument, block.file)
        if maker == "make":
            if self.types.declared(written).form == "map_type":
                return Labelled(written, MapValue())
            return None if has_length else Labelled(written, [])
        zero = self.new(written)
        if argument.type.endswith("_type") or isinstance(zero, StructValue):
            return address_of(zero)
        value = self.value(argument, block)  # since Go 1.26
        is_type = isinstance(value, WrittenType) or text(argument) in PREDECLARED_TYPES
        return address_of(zero if is_type else value)

    def _generic_call(self, node: Node, block: BlockScope) -> Object:
        """`ptr.To[int32](1)` is parsed as a conversion, like `[]string(nil)`."""
        kind, value = parts(node)[0], self.value(parts(node)[-1], block)
        if kind.type != "generic_type":
            return value
        return address_of(value) if text(kind).startswith("ptr.To[") else None


def _bound(parameters: Node | None, values: Sequence[Object]) -> dict[str, Object]:
    bound: dict[str, Object] = {}
    position = 0
    for parameter in parts(parameters):
        for name in [text(name) for name in parameter.children_by_field_name("name")] or ["_"]:
            rest = list(values[position:])
            if parameter.type == "variadic_parameter_declaration":
                bound[name] = None if any(value is ... for value in rest) else rest
            else:
                bound[name] = rest[0] if rest else None
            position += 1
    return bound


def _open_registries(value: Object) -> None:
    """A package's map that starts empty is filled by `init` functions, which are not walked."""
    value = plain(pointed_at(value))
    inner = value.cells.values() if isinstance(value, Cells) else ()
    for candidate in map(plain, (value, *inner)):
        if isinstance(candidate, MapValue) and not candidate.cells:
            candidate.is_open = True
