"""What the names of a package and of a file mean in one release."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from kb.evaluator import stand_ins
from kb.evaluator.containers import BUILT_IN
from kb.evaluator.errors import UnsupportedError
from kb.evaluator.functions import Definition, Function
from kb.evaluator.scopes import Namespace, Scope
from kb.evaluator.sources import Source, Specification
from kb.evaluator.types import PREDECLARED, Type
from kb.evaluator.values import Unknown, Value

if TYPE_CHECKING:
    from kb.evaluator.program import Program

_UNIVERSE: dict[str, Value] = {"true": True, "false": False, "nil": None, **PREDECLARED, **BUILT_IN}
# Older than the built-ins of the same name, so packages declare their own.
_OFTEN_REDECLARED = ("min", "max", "clear")

Declaration = tuple["File", Definition | Specification]


class Package(Namespace):
    """The tree's files come first. The library stands in for what they do not declare."""

    def __init__(self, program: "Program", import_path: str, folder: str) -> None:
        self.program = program
        self.import_path = import_path
        self.folder = folder
        self.name = import_path.rpartition("/")[2]
        self._files: dict[str, File] = {}
        self._meanings: dict[str, Value] = {}
        self._settled: dict[str, Declaration | None] = {}
        self._stand_in_types: dict[str, Type | None] = {}

    def file(self, path: str, source: Source) -> "File":
        if path not in self._files:
            self._files[path] = File(self, path, source.imports)
        return self._files[path]

    def member(self, name: str, near: str = "") -> Value:
        """A variable, constant, type or function. `near` is the file to look in first."""
        if name in self._meanings:
            return self._meanings[name]
        if (self, name) in self.program.variables:
            return self.program.variables[self, name]
        match self.declaration(name, near):
            case file, Specification(keyword="var") as specification:
                values = specification.meanings(Scope(file))
                for declared, value in zip(specification.names, values, strict=True):
                    self.program.variables[self, declared] = value
                return self.program.variables[self, name]
            case file, Specification() as specification:
                meanings = specification.meanings(Scope(file))
                self._meanings.update(zip(specification.names, meanings, strict=True))
            case file, Definition() as definition:
                label = name if "." in name else f"{self.name}.{name}"
                self._meanings[name] = Function(label, definition, Scope(file))
            case _:
                self._meanings[name] = self._undeclared(name)
        return self._meanings[name]

    def method(self, owner: str, name: str) -> Function | None:
        found = self.member(f"{owner}.{name}")
        return found if isinstance(found, Function) else None

    def stand_in_type(self, name: str) -> Type | None:
        if name not in self._stand_in_types:
            found, own = self._in_library(name), self.declaration(name)
            if own and own[0].is_stand_in:
                self._stand_in_types[name] = self.member(name)
            elif found and isinstance(found[1], Specification):
                self._stand_in_types[name] = found[1].meanings(Scope(found[0]))[0]
        return self._stand_in_types.get(name)

    def declaration(self, name: str, near: str = "") -> Declaration | None:
        if name not in self._settled:
            self._settled[name] = self._in_tree(name, near) or self._in_library(name)
        return self._settled[name]

    def sources(self, near: str = "") -> Iterator[tuple[str, Source]]:
        return self.program.workspace.package(self.folder, near) if self.folder else iter(())

    def _in_tree(self, name: str, near: str) -> Declaration | None:
        for path, source in self.sources(near):
            if found := source.find(name):
                self.program.workspace.ask(path)
                if isinstance(found, Specification) and found.keyword == "var":
                    self._refuse_if_initialised(name)
                return self.file(path, source), found
        return None

    def _refuse_if_initialised(self, name: str) -> None:
        for path, source in self.sources():
            if line := source.line_of_init_using(name):
                error = UnsupportedError(f"init functions, and one of them uses {name}")
                error.place = f"{self.program.workspace.shown(path)}:{line}"
                raise error

    def _in_library(self, name: str) -> Declaration | None:
        source = stand_ins.library().get(self.import_path)
        found = source.find(name) if source else None
        if source is None or found is None:
            return None
        self.program.rely_on(self.import_path, name.partition(".")[0])
        return self.file("", source), found

    def _undeclared(self, name: str) -> Value:
        if native := stand_ins.native(self.import_path, name):
            self.program.rely_on(self.import_path, name)
            return native
        return Unknown(f"{self.name}.{name}")


class File:
    """The names that code in one file sees: its imports, its package's and Go's own."""

    def __init__(
        self, package: Package, path: str, imports: Mapping[str, str], *, is_script: bool = False
    ) -> None:
        self.package = package
        self.program = package.program
        self.is_script = is_script
        self.is_stand_in = not path
        self.path = path if is_script else self.program.workspace.shown(path)
        self.types: dict[object, Type] = {}
        self._upstream_path = path
        self._imports = imports
        self._fixed: dict[str, Value] = {}

    def lookup(self, name: str) -> Value:
        if name in self._fixed:
            return self._fixed[name]
        if name in self._imports:
            self._fixed[name] = self.program.imported(self._imports[name])
        elif name in _UNIVERSE and not (
            name in _OFTEN_REDECLARED and self.package.declaration(name)
        ):
            self._fixed[name] = _UNIVERSE[name]
        else:
            return self.package.member(name, self._upstream_path)
        return self._fixed[name]
