"""What one Go file declares, ready to be compiled."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from ingest.go.source import GoFile
from ingest.go.syntax import line, text
from kb.evaluator.functions import FunctionSyntax
from kb.evaluator.statements import Meanings, declared

_BUILD_LINE = re.compile(rb"^//(?:go:build| \+build) (.*)", re.MULTILINE)
_HEADER_BYTES = 2000
_BUILD_TAGS = ("linux", "unix", "amd64", "cgo")


@dataclass(frozen=True)
class Specification:
    """One line of a `var`, `const` or `type` at the top of a file."""

    keyword: str
    names: list[str]
    compile: Callable[[], Meanings]

    @cached_property
    def meanings(self) -> Meanings:
        return self.compile()


class SourceFile(GoFile):
    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self._found: dict[str, FunctionSyntax | Specification | None] = {}

    @cached_property
    def is_built(self) -> bool:
        """Whether its build constraint, if any, admits Linux."""
        match = _BUILD_LINE.search(self.source, 0, _HEADER_BYTES)
        if match is None:
            return True
        # `a && !b || c` and the older `a,!b c` both become the older form.
        constraint = re.sub(r"\s*&&\s*", ",", match[1].decode(errors="replace"))
        return any(
            all((tag.lstrip("!") in _BUILD_TAGS) != tag.startswith("!") for tag in tags.split(","))
            for tags in re.sub(r"[()|]", "", constraint).split()
        )

    def find(self, name: str) -> FunctionSyntax | Specification | None:
        """The declaration of `Name` or `Type.Method`."""
        if name not in self._found:
            mentioned = all(word in self.source for word in name.encode().split(b"."))
            self._found[name] = self._declaration(name) if mentioned and self.is_built else None
        return self._found[name]

    def line_of_init_using(self, name: str) -> int | None:
        """The line of an `init` function that mentions the name."""
        if name.encode() not in self.source:
            return None
        for node in self.declarations(b"func init("):
            if name in re.findall(r"\w+", text(node)):
                return line(node)
        return None

    def _declaration(self, name: str) -> FunctionSyntax | Specification | None:
        for node in self.declaring(name):
            keyword = node.type.removesuffix("_declaration")
            if keyword in ("function", "method"):
                return FunctionSyntax(node)
            for names, compile_line in declared(node):
                if name in names:
                    return Specification(keyword, names, compile_line)
        return None
