"""A long Go file cut at its top-level declarations, so that one can be parsed without the rest.

The core API's types.go is 300 KB, and a rule needs a dozen of its types.
"""

import re
from collections import defaultdict
from itertools import pairwise

# A declaration's keyword at the start of a line, and everything that may hide one.
_TOKEN = re.compile(
    rb"""
      //[^\n]* | /\* .*? (?:\*/|\Z)
    | `[^`]*`? | "(?:[^"\\\n]|\\.)*"? | '(?:[^'\\\n]|\\.)*'?
    | \n(?P<keyword>func|type|var|const)\b
    """,
    re.VERBOSE | re.DOTALL,
)
# `func (r *Receiver) Name` and `var first, second`; not `const (`, which opens a group.
_HEAD = re.compile(rb"(?:func[ ]*(?:\([^()\n]*\))?|\w+[ ])[ ]*(\w+(?:,[ ]*\w+)*)")
_GROUP_LINE = re.compile(rb"^[ \t]*(\w+(?:,[ ]*\w+)*)", re.MULTILINE)

Span = tuple[int, int]


def sections(content: bytes) -> tuple[Span, dict[bytes, list[Span]]]:
    """The part before the first declaration, and where each name may be declared.

    >>> sections(b"package p\\n/*\\nfunc Old() {}\\n*/\\nfunc (T) New() {}\\n")
    ((0, 30), {b'New': [(30, 48)]})
    """
    starts = [token.start("keyword") for token in _TOKEN.finditer(content) if token.lastgroup]
    places = defaultdict(list)
    for start, end in pairwise([*starts, len(content)]):
        head = _HEAD.match(content, start, end)
        for names in [head[1]] if head else _GROUP_LINE.findall(content, start, end):
            for name in names.split(b","):
                places[name.strip()].append((start, end))
    return (0, starts[0] if starts else len(content)), dict(places)
