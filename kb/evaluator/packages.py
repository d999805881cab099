"""What the names of a package and of a file mean in one release."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from ingest.declarations.layout import folder_of_import
from kb.evaluator import stand_ins
from kb.evaluator.containers import BUILT_IN
from kb.evaluator.errors import UnsupportedError
from kb.evaluator.execution import Execution
from kb.evaluator.functions import Function, FunctionSyntax
from kb.evaluator.scopes import FileScope, Namespace, Scope
from kb.evaluator.sources import SourceFile, Specification
from kb.evaluator.types import PREDECLARED, Type
from kb.evaluator.values import UnknownValue, Value
from kb.evaluator.workspace import LOOP_VARIABLES, Workspace

_UNIVERSE: dict[str, Value] = {"true": True, "false": False, "nil": None, **PREDECLARED, **BUILT_IN}
# Older than the built-ins of the same name, so packages declare their own.
_OFTEN_REDECLARED = ("min", "max", "clear")

Declared = tuple[FileScope, FunctionSyntax | Specification]


class Package(Namespace):
    """The tree's files come first. The library stands in for what they do not declare."""

    def __init__(
        self, path: str, workspace: Workspace, execution: Execution, load: Callable[[str], Value]
    ) -> None:
        """`load` gives the package behind an import path."""
        self.import_path = path
        self.name = path.rpartition("/")[2]
        self._workspace, self._execution, self._load = workspace, execution, load
        self._files: dict[str, FileScope] = {}
        self._meanings: dict[str, Value] = {}
        self._declarations: dict[str, Declared | None] = {}
        self._stand_in_types: dict[str, Type | None] = {}

    def script_file(self, label: str, imports: Mapping[str, str]) -> FileScope:
        """For code that stands beside the package's files, and sees what they see."""
        lookup = partial(self._lookup, {}, imports, "")
        return FileScope(label, self, self._execution, lookup, is_script=True)

    def has_fresh_loop_variables(self) -> bool:
        return bool(self._workspace.ask(LOOP_VARIABLES))

    def member(self, name: str, near: str = "") -> Value:
        """A variable, constant, type or function. `near` is the file to look in first."""
        if name in self._meanings:
            return self._meanings[name]
        if (self.import_path, name) in self._execution.variables:
            return self._execution.variables[self.import_path, name]
        match self.declaration(name, near):
            case file, Specification(keyword="var") as specification:
                values = specification.meanings(Scope(file))
                for declared, value in zip(specification.names, values, strict=True):
                    self._execution.variables[self.import_path, declared] = value
                return self._execution.variables[self.import_path, name]
            case file, Specification() as specification:
                meanings = specification.meanings(Scope(file))
                self._meanings.update(zip(specification.names, meanings, strict=True))
            case file, FunctionSyntax() as definition:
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
            if own and not own[0].path:
                self._stand_in_types[name] = self.member(name)
            elif found and isinstance(found[1], Specification):
                self._stand_in_types[name] = found[1].meanings(Scope(found[0]))[0]
        return self._stand_in_types.get(name)

    def declaration(self, name: str, near: str = "") -> Declared | None:
        if name not in self._declarations:
            self._declarations[name] = self._in_tree(name, near) or self._in_library(name)
        return self._declarations[name]

    def _file(self, path: str, source: SourceFile) -> FileScope:
        if path not in self._files:
            lookup = partial(self._lookup, {}, source.imports, path)
            self._files[path] = FileScope(
                self._workspace.local_path(path), self, self._execution, lookup
            )
        return self._files[path]

    def _lookup(
        self, constant: dict[str, Value], imports: Mapping[str, str], path: str, name: str
    ) -> Value:
        """What a name means in one file. `constant` keeps the meanings that no run changes."""
        if name in constant:
            return constant[name]
        if name in imports:
            constant[name] = self._load(imports[name])
        elif name in _UNIVERSE and not (name in _OFTEN_REDECLARED and self.declaration(name)):
            constant[name] = _UNIVERSE[name]
        else:
            return self.member(name, path)
        return constant[name]

    def _sources(self, near: str = "") -> Iterator[tuple[str, SourceFile]]:
        """Vendored code and Go's own library are not read."""
        if folder := folder_of_import(self.import_path):
            yield from self._workspace.package(folder, near)

    def _in_tree(self, name: str, near: str) -> Declared | None:
        for path, source in self._sources(near):
            if found := source.find(name):
                self._workspace.ask(path)
                if isinstance(found, Specification) and found.keyword == "var":
                    self._refuse_if_initialised(name)
                return self._file(path, source), found
        return None

    def _refuse_if_initialised(self, name: str) -> None:
        for path, source in self._sources():
            if line := source.line_of_init_using(name):
                error = UnsupportedError(f"init functions, and one of them uses {name}")
                error.place = f"{self._workspace.local_path(path)}:{line}"
                raise error

    def _in_library(self, name: str) -> Declared | None:
        source = stand_ins.library().get(self.import_path)
        found = source.find(name) if source else None
        if source is None or found is None:
            return None
        self._execution.rely_on(self.import_path, name.partition(".")[0])
        return self._file("", source), found

    def _undeclared(self, name: str) -> Value:
        if native := stand_ins.native(self.import_path, name):
            self._execution.rely_on(self.import_path, name)
            return native
        return UnknownValue(f"{self.name}.{name}", inert=stand_ins.is_inert(self.import_path))
