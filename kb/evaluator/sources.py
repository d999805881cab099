"""One Go file: its imports and declarations. It is parsed only if it may declare what is sought."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from tree_sitter import Node

from ingest.go.syntax import line, parse, text
from kb.evaluator.compiler import child, children
from kb.evaluator.functions import Definition
from kb.evaluator.statements import Meanings, declared

# What may stand before a declared name on its line: `func `, `var a, `, or a group's indentation.
_BEFORE_NAME = re.compile(rb"\s*(?:(?:func|type|var|const)\b[\s(]*)?(?:\w+,\s*)*")
_LONGEST_PREFIX = 200
_BUILD_LINE = re.compile(rb"^//(?:go:build| \+build) (.*)", re.MULTILINE)
_HEADER_BYTES = 2000
_BUILD_TAGS = ("linux", "unix", "amd64", "cgo")
_MAJOR_VERSION = re.compile(r"/v(?:[2-9]|\d\d)$")


@dataclass(frozen=True)
class Specification:
    """One line of a `var`, `const` or `type` at the top of a file."""

    keyword: str
    names: list[str]
    compile: Callable[[], Meanings]

    @cached_property
    def meanings(self) -> Meanings:
        return self.compile()


class Source:
    def __init__(self, content: bytes) -> None:
        self.content = content
        self._may_declare: dict[str, bool] = {}
        self._definitions: dict[str, Definition] = {}

    @cached_property
    def root(self) -> Node:
        return parse(self.content)

    @cached_property
    def is_built(self) -> bool:
        """Whether its build constraint, if any, admits Linux."""
        match = _BUILD_LINE.search(self.content, 0, _HEADER_BYTES)
        if match is None:
            return True
        # `a && !b || c` and the older `a,!b c` both become the older form.
        constraint = re.sub(r"\s*&&\s*", ",", match[1].decode(errors="replace"))
        return any(
            all((tag.lstrip("!") in _BUILD_TAGS) != tag.startswith("!") for tag in tags.split(","))
            for tags in re.sub(r"[()|]", "", constraint).split()
        )

    @cached_property
    def imports(self) -> dict[str, str]:
        """Each import's path, by the name that the file knows it by."""
        found = {}
        for declaration in children(self.root):
            for group in children(declaration) if declaration.type == "import_declaration" else ():
                for entry in children(group) if group.type == "import_spec_list" else [group]:
                    path = text(entry.child_by_field_name("path"))[1:-1]
                    if alias := text(entry.child_by_field_name("name")):
                        found[alias] = path
                    else:
                        for spelling in (path, _MAJOR_VERSION.sub("", path)):
                            found.setdefault(spelling.rpartition("/")[2], path)
        return found

    def find(self, name: str) -> Definition | Specification | None:
        """The declaration of `Name` or `Type.Method`."""
        if name not in self._may_declare:
            self._may_declare[name] = self._scan(name) and self.is_built
        found = self._declarations.get(name) if self._may_declare[name] else None
        if isinstance(found, Node):
            return self._definitions.get(name) or self._definitions.setdefault(
                name, Definition(found)
            )
        return found

    def initialises(self, name: str) -> int | None:
        """The line of an `init` function that mentions the name."""
        if b"func init(" in self.content and name.encode() in self.content:
            for node in children(self.root):
                is_init = text(node.child_by_field_name("name")) == "init"
                if is_init and name in re.findall(r"\w+", text(node)):
                    return line(node)
        return None

    def _scan(self, name: str) -> bool:
        owner, _, last = name.encode().rpartition(b".")
        for match in re.finditer(re.escape(last) + rb"\b", self.content):
            nearby = self.content[max(0, match.start() - _LONGEST_PREFIX) : match.start()]
            before = nearby.rpartition(b"\n")[2]
            if owner:
                if owner in before and before.lstrip().startswith(b"func"):
                    return True
            elif _BEFORE_NAME.fullmatch(before) or before.rstrip().endswith(b";"):
                return True
        return False

    @cached_property
    def _declarations(self) -> dict[str, Node | Specification]:
        found: dict[str, Node | Specification] = {}
        for node in children(self.root):
            if node.type == "function_declaration":
                found[text(child(node, "name"))] = node
            elif node.type == "method_declaration":
                receiver = text(child(node, "receiver")).partition("[")[0]
                owner = "".join(re.findall(r"\w+", receiver)[-1:])
                found[f"{owner}.{text(child(node, 'name'))}"] = node
            elif node.type in ("var_declaration", "const_declaration", "type_declaration"):
                keyword = node.type.removesuffix("_declaration")
                for names, compile_line in declared(node):
                    found |= dict.fromkeys(names, Specification(keyword, names, compile_line))
        return found
