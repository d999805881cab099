"""The top-level declarations of a Go file, found without parsing all of it.

gofmt starts each at column 0, so a file is cut there, and tree-sitter is given only those pieces
whose names their first line does not tell.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ingest.go import syntax

_START = re.compile(rb"\n(?=(?:func|type|var|const|import)[ (])")
_NAME = rb"([\w\x80-\xff]+)"
# func Sync(, func (gc *GarbageCollector) Sync(, func (s Set[T]) Has(
_FUNCTION = re.compile(
    rb"func\s*(?:\(\s*(?:[\w\x80-\xff]+\b\s*)??\*?\s*%b\s*(?:\[[^\]]*\])?\s*\)\s*)?%b"
    % (_NAME, _NAME)
)
# type Pod struct, const maxRetries = 5; not a group, nor a list of names
_SINGLE = re.compile(rb"(type|var|const) %b(?![\w\x80-\xff,])" % _NAME)
# Comments and literals. Group 1 is the start of one that the text leaves open.
_LITERAL = re.compile(
    rb"""
    //[^\n]* | /\*.*?\*/
    | "(?:[^"\\\n]|\\.)*+"? | '(?:[^'\\\n]|\\.)*+'? | `[^`]*`
    | (`|/\*)
    """,
    re.VERBOSE | re.DOTALL,
)
_KINDS = {"type": "type", "var": "variable", "const": "constant"}
_SPECS = ("type_spec", "type_alias", "var_spec", "const_spec")


@dataclass(frozen=True, slots=True)
class Piece:
    """One `func`, `type`, `var`, `const` or `import`, without the comments around it."""

    offset: int
    text: bytes


@dataclass(frozen=True, slots=True)
class Declaration:
    name: str
    """A method is named `Type.Method`."""
    kind: str
    offset: int
    text: bytes


def cut(source: bytes) -> list[Piece]:
    """The file's pieces, in order."""
    pieces = []
    start, resume = 0, 0
    for end in [*(match.end() for match in _START.finditer(source)), len(source)]:
        if end > resume:
            resume = _past_literals(source, max(start, resume), end)
        if end >= resume:
            if start:
                pieces.append(Piece(start, _without_trailing_comments(source[start:end])))
            start = end
    return pieces


def declarations(piece: Piece) -> list[Declaration]:
    """What a piece declares.

    >>> source = b"package a\\nfunc (c *Cloud) Run() {}\\nconst (\\n\\tA, B = 1, 2\\n)\\n"
    >>> [found.name for piece in cut(source) for found in declarations(piece)]
    ['Cloud.Run', 'A', 'B']
    """
    if match := _FUNCTION.match(piece.text):
        name = b".".join(filter(None, match.groups())).decode(errors="replace")
        found = [Declaration(name, "method" if match[1] else "function", piece.offset, piece.text)]
    elif match := _SINGLE.match(piece.text):
        name = match[2].decode(errors="replace")
        found = [Declaration(name, _KINDS[match[1].decode()], piece.offset, piece.text)]
    else:
        found = [] if piece.text.startswith(b"import") else list(_grouped(piece))
    return found


def outline(source: bytes) -> list[Declaration]:
    """Every declaration of a file."""
    return [declaration for piece in cut(source) for declaration in declarations(piece)]


def line_at(source: bytes, offset: int) -> int:
    """The line of a byte, counted from 1."""
    return source.count(b"\n", 0, offset) + 1


def without_literals(text: bytes) -> bytes:
    """Code with its comments and strings taken out."""
    return _LITERAL.sub(b" ", text)


def _past_literals(source: bytes, start: int, end: int) -> int:
    """`end`, or the end of the raw string or block comment that is open there."""
    if source.count(b"`", start, end) % 2 == 0 and source.find(b"/*", start, end) < 0:
        return end
    for match in _LITERAL.finditer(source, start, end):
        if match[1]:
            closer = b"`" if match[1] == b"`" else b"*/"
            close = source.find(closer, end)
            return close + len(closer) if close >= 0 else len(source)
    return end


def _without_trailing_comments(text: bytes) -> bytes:
    """The comments that end a piece describe the next one."""
    text = text.rstrip()
    end = len(text)
    while text.startswith((b"\n//", b"\n\n"), start := text.rfind(b"\n", 0, end)) and start > 0:
        end = start
    return text[:end]


def _grouped(piece: Piece) -> Iterator[Declaration]:
    waiting = syntax.parse(piece.text).named_children[:1]
    while waiting:
        node = waiting.pop()
        if node.type not in _SPECS:
            waiting += reversed(node.named_children)
            continue
        kind = _KINDS[node.type.partition("_")[0]]
        text = piece.text[node.start_byte : node.end_byte]
        for name in node.children_by_field_name("name"):
            if name.is_named:
                yield Declaration(syntax.text(name), kind, piece.offset + node.start_byte, text)
