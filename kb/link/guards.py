"""The tests behind a change: those that it touched, and those that call what it changed."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from ingest.go.edits import Edit
from ingest.go.outline import Declaration, line_at, outline
from ingest.go.tests import is_test, specs, uses
from kb.model.code import LinkedTest, Symbol

_CALLABLE = ("function", "method")
# Get, Run, String: so many types have such a method that its name alone links nothing.
_COMMON_METHOD = re.compile(r"[A-Z][a-z]*")


@dataclass(frozen=True)
class _Case:
    """A Go test or a Ginkgo spec."""

    name: str
    offset: int
    text: bytes

    @cached_property
    def uses(self) -> set[str]:
        return uses(self.text)

    def refers_to(self, name: str, kind: str, *, package: str = "") -> bool:
        """Whether it uses a declaration: one of its own package, or of the one named."""
        owner, _, short = name.rpartition(".")
        if short.encode() not in self.text:
            return False
        if owner:
            named = not _COMMON_METHOD.fullmatch(short) or owner.lower().encode() in self._lowered
            return named and f".{short}(" in self.uses
        if package:
            return f".{short}(" in self.uses and f"{package}.{short}(".encode() in self.text
        # A function is also used by being passed, but a local variable may share its name.
        return f"{short}(" in self.uses or (
            short in self.uses and (kind != "function" or not short.islower())
        )

    @cached_property
    def _lowered(self) -> bytes:
        return self.text.lower()


class GoTestFile:
    """One version of a file of tests. Each part is worked out when it is first needed."""

    def __init__(self, path: str, source: bytes) -> None:
        self.path, self.source = path, source
        self._cases: dict[int, list[_Case]] = {}

    @cached_property
    def declarations(self) -> list[Declaration]:
        return outline(self.source)

    def cases(self, declaration: Declaration) -> list[_Case]:
        if declaration.offset not in self._cases:
            self._cases[declaration.offset] = _cases(self.path, declaration)
        return self._cases[declaration.offset]

    def mentioning(self, names: Iterable[str]) -> Iterator[Declaration]:
        """The declarations in whose text one of the names occurs at all."""
        words = {name.rpartition(".")[2].encode() for name in names}
        if present := [word for word in words if word in self.source]:
            yield from (d for d in self.declarations if any(word in d.text for word in present))

    def link(self, case: _Case, basis: str, symbols: Sequence[Symbol]) -> LinkedTest:
        line = line_at(self.source, case.offset)
        return LinkedTest(self.path, case.name, basis, line, self.called(case, symbols))

    def called(self, case: _Case, symbols: Sequence[Symbol]) -> tuple[str, ...]:
        """The names of the symbols that a test calls."""
        names = (
            symbol.name
            for symbol in symbols
            if (
                folder(symbol.path) == folder(self.path)
                and case.refers_to(symbol.name, symbol.kind)
            )
            or case.refers_to(symbol.name, symbol.kind, package=_package(symbol.path))
        )
        return tuple(dict.fromkeys(names))


def folder(path: str) -> str:
    return path.rpartition("/")[0]


def callable_symbols(symbols: Iterable[Symbol]) -> list[Symbol]:
    return [s for s in symbols if s.kind in _CALLABLE and s.change != "removed"]


def touched_tests(
    edits: Mapping[str, Sequence[Edit]], files: Mapping[str, GoTestFile], symbols: Sequence[Symbol]
) -> list[LinkedTest]:
    """The tests that were added or changed, themselves or through a table or helper.

    `edits` and `files` are those of one package, by path.
    """
    linked: dict[tuple[str, str], LinkedTest] = {}
    helpers: dict[str, tuple[str, str]] = {}
    for path, file_edits in edits.items():
        for edit in file_edits:
            if edit.new is None:
                continue
            cases = files[path].cases(edit.new)
            for case, basis in _edited_cases(path, edit, cases):
                linked[path, case.name] = files[path].link(case, basis, symbols)
            if not cases and edit.old and edit.new.name != "_":
                kind = "helper" if edit.new.kind in (*_CALLABLE, "type") else "table"
                helpers[edit.new.name] = edit.new.kind, f"changed {kind} {edit.new.name}"
    for file, case, basis in _users(helpers, list(files.values())):
        if (file.path, case.name) not in linked:
            linked[file.path, case.name] = file.link(case, basis, symbols)
    return list(linked.values())


def calling_tests(files: Iterable[GoTestFile], symbols: Sequence[Symbol]) -> Iterator[LinkedTest]:
    """The tests that call one of the symbols."""
    for file in files:
        present = [s for s in symbols if s.name.rpartition(".")[2].encode() in file.source]
        for declaration in file.mentioning(symbol.name for symbol in present):
            for case in file.cases(declaration):
                if called := file.called(case, present):
                    yield file.link(case, f"calls {called[0]}", present)


def _cases(path: str, declaration: Declaration) -> list[_Case]:
    if is_test(path, declaration):
        return [_Case(declaration.name, declaration.offset, declaration.text)]
    return [_Case(spec.name, spec.offset, spec.text) for spec in specs(declaration)]


def _edited_cases(path: str, edit: Edit, cases: list[_Case]) -> list[tuple[_Case, str]]:
    before = _cases(path, edit.old) if edit.old and cases else []
    names, texts = {case.name for case in before}, {b"".join(c.text.split()) for c in before}
    edited = [
        (case, "changed" if case.name in names else "added")
        for case in cases
        if b"".join(case.text.split()) not in texts
    ]
    # A suite that changed outside its specs changed what they share, such as a BeforeEach.
    if not edited and len(before) == len(cases):
        return [(case, "changed setup") for case in cases]
    return edited


def _users(
    helpers: Mapping[str, tuple[str, str]], files: Sequence[GoTestFile]
) -> Iterator[tuple[GoTestFile, _Case, str]]:
    """The tests that use a helper, directly or through further helpers."""
    seen = set(helpers)
    while helpers:
        further: dict[str, tuple[str, str]] = {}
        for file in files:
            for declaration in file.mentioning(helpers):
                cases = file.cases(declaration)
                for case in cases or [
                    _Case(declaration.name, declaration.offset, declaration.text)
                ]:
                    used = (why for n, (kind, why) in helpers.items() if case.refers_to(n, kind))
                    basis = next(used, None)
                    if basis and cases:
                        yield file, case, basis
                    elif basis and case.name not in seen:
                        seen.add(case.name)
                        further[case.name] = declaration.kind, basis
        helpers = further


def _package(path: str) -> str:
    return folder(path).rpartition("/")[2] or "main"
