"""A Go file that is parsed piece by piece, since most of it declares nothing."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, pairwise

from tree_sitter import Node, Parser, Range

from ingest.go.syntax import GO, text

# Everything up to the next top-level declaration, which gofmt starts in the first column.
# Strings and comments are stepped over, since a template may hold lines that look like one.
_PIECE = re.compile(
    rb"""
    (?: [^"'`/\n]++
      | \n (?! (?:func|var|const|type|import) \b )
      | //[^\n]*+  |  /\* .*? (?:\*/|\Z)  |  /
      | " (?:[^"\\\n]++|\\.)*+ "?  |  ' (?:[^'\\\n]++|\\.)*+ '?  |  ` [^`]*+ `?
    )*+ \n?
    """,
    re.VERBOSE | re.DOTALL,
)


class GoFile:
    def __init__(self, source: bytes) -> None:
        self.source = source
        self._starts = [piece.start() for piece in _PIECE.finditer(source)]
        lines = (source.count(b"\n", start, end) for start, end in pairwise(self._starts))
        self._rows = list(accumulate(lines, initial=0))
        self._parsed: dict[int, Node] = {}

    def declarations(self, keyword: bytes, containing: bytes = b"") -> Iterator[Node]:
        """The top-level declarations that start with `keyword`, which may include a name."""
        for index, (start, end) in enumerate(pairwise(self._starts)):
            if self.source.startswith(keyword, start) and containing in self.source[start:end]:
                yield from parts(self._piece(index))[:1]

    def functions(self, start: re.Pattern[bytes]) -> Iterator[Node]:
        """The functions and methods whose first line, with the newline before it, matches."""
        for match in start.finditer(self.source):
            index = bisect_right(self._starts, match.start() + 1) - 1
            if self._starts[index] == match.start() + 1:
                yield from parts(self._piece(index))[:1]

    def around(self, pattern: re.Pattern[bytes], kind: str) -> Iterator[Node]:
        """The innermost node of a kind around each match that is code, not string or comment."""
        for match in pattern.finditer(self.source):
            root = self._piece(bisect_right(self._starts, match.start()) - 1)
            node = root.named_descendant_for_byte_range(match.start(), match.end())
            while node and node.type != kind and not node.type.endswith(("comment", "content")):
                node = node.parent
            if node and node.type == kind:
                yield node

    @cached_property
    def imports(self) -> dict[str, str]:
        """Each import's path, by the name that the file knows it by."""
        paths = {}
        for declaration in self.declarations(b"import"):
            for spec in specs(declaration):
                path = text(spec.child_by_field_name("path"))[1:-1]
                paths[text(spec.child_by_field_name("name")) or path.rpartition("/")[2]] = path
        return paths

    def _piece(self, index: int) -> Node:
        if index not in self._parsed:
            points = (self._rows[index], 0), (self._rows[index + 1], 0)
            parser = Parser(GO, included_ranges=[Range(*points, *self._starts[index : index + 2])])
            self._parsed[index] = parser.parse(self.source).root_node
        return self._parsed[index]


def parts(node: Node | None) -> list[Node]:
    """A node's named children, without comments."""
    return [child for child in node.named_children if not child.is_extra] if node else []


def specs(declaration: Node) -> list[Node]:
    """The entries of an import, const, var or type declaration, grouped or not."""
    return [
        spec
        for part in parts(declaration)
        for spec in (parts(part) if part.type.endswith("_list") else [part])
    ]


def arguments(call: Node) -> list[Node]:
    return parts(call.child_by_field_name("arguments"))


def called_name(call: Node) -> str:
    """`Bool` for `fs.Bool(...)`."""
    function = call.child_by_field_name("function")
    return text(function and (function.child_by_field_name("field") or function))


def keyed(literal: Node | None) -> list[tuple[Node, Node]]:
    """The keys and values of a composite literal, whose type may be left out."""
    body = literal and (literal.child_by_field_name("body") or literal)
    pairs = (parts(part) for part in parts(body) if part.type == "keyed_element")
    return [(key.children[0], value.children[0]) for key, value, *_ in pairs]


def enclosing_function(node: Node) -> Node | None:
    """The top-level function or method that a node stands in."""
    while node.parent and node.parent.parent:
        node = node.parent
    return node if node.type in ("function_declaration", "method_declaration") else None
