"""One Go file: its imports and declarations, parsed only as far as they are asked for."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from tree_sitter import Node

from ingest.go.syntax import line, parse, text
from kb.evaluator.compiler import child, children
from kb.evaluator.functions import Definition
from kb.evaluator.sections import Span, sections
from kb.evaluator.statements import Meanings, declared

_PARSED_WHOLE_BYTES = 8_000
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
        self._found: dict[str, Definition | Specification | None] = {}
        self._parsed: dict[Span | None, dict[str, Node | Specification]] = {}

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
        for declaration in self._nodes(self._sections[0] if self._sections else None):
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
        if name not in self._found:
            parts = name.encode().split(b".")
            mentioned = all(part in self.content for part in parts) and self.is_built
            spans = self._spans(parts[-1]) if mentioned else []
            found = next(filter(None, (self._declarations(span).get(name) for span in spans)), None)
            self._found[name] = Definition(found) if isinstance(found, Node) else found
        return self._found[name]

    def initialises(self, name: str) -> int | None:
        """The line of an `init` function that mentions the name."""
        if b"func init(" in self.content and name.encode() in self.content:
            for node in (node for span in self._spans(b"init") for node in self._nodes(span)):
                is_init = text(node.child_by_field_name("name")) == "init"
                if is_init and name in re.findall(r"\w+", text(node)):
                    return line(node)
        return None

    @cached_property
    def _sections(self) -> tuple[Span, dict[bytes, list[Span]]] | None:
        return sections(self.content) if len(self.content) > _PARSED_WHOLE_BYTES else None

    def _spans(self, name: bytes) -> list[Span | None]:
        """The parts that may declare a name. None stands for the whole file."""
        return [*self._sections[1].get(name, ())] if self._sections else [None]

    def _nodes(self, span: Span | None) -> list[Node]:
        if span:
            blank_lines = b"\n" * self.content.count(b"\n", 0, span[0])
            part = parse(blank_lines + self.content[span[0] : span[1]])
            if not part.has_error:
                return children(part)
        return children(self.root)

    def _declarations(self, span: Span | None) -> dict[str, Node | Specification]:
        if span not in self._parsed:
            self._parsed[span] = {
                name: found for node in self._nodes(span) for name, found in _names(node)
            }
        return self._parsed[span]


def _names(node: Node) -> Iterator[tuple[str, Node | Specification]]:
    if node.type == "function_declaration":
        yield text(child(node, "name")), node
    elif node.type == "method_declaration":
        receiver = text(child(node, "receiver")).partition("[")[0]
        owner = "".join(re.findall(r"\w+", receiver)[-1:])
        yield f"{owner}.{text(child(node, 'name'))}", node
    elif node.type in ("var_declaration", "const_declaration", "type_declaration"):
        for names, compile_line in declared(node):
            specification = Specification(node.type.partition("_")[0], names, compile_line)
            yield from ((name, specification) for name in names)
