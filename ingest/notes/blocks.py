"""Cut Markdown into headings, list items and paragraphs.

The release tools paste what authors wrote into a list without escaping it, so a CommonMark
parser sees headings, fences and comments that swallow the notes after them. This scanner trusts
indentation and citations instead.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ingest.notes.citations import read_citations
from ingest.notes.records import Title

_HEADING = re.compile(r"(#{1,6})\s+(.+)")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_RULE = re.compile(r"[-*_=][-*_= ]{2,}")
_BULLET = re.compile(r"(?:[-*+•◦–]|[0-9]{1,3}[.)])(?: +|$)")  # noqa: RUF001
_FENCE = re.compile(r"(?:[-*+] )?(?:```|~~~)(?!.*```)")
_RELEASE_OR_CITATION = re.compile(
    r"^# v[0-9]+\.[0-9]|#[0-9]{1,7}(?:\]\([^()\s]{1,300}\))?, ?\[? ?@"
)
# A lost newline: `...[@ann](https://github.com/ann))* The next note`
_GLUED_BULLET = re.compile(r"(?<=\)\))(?=\* [A-Z])")


class TextLine(NamedTuple):
    number: int
    indent: int
    text: str
    """Without its indentation."""
    marker: int = 0
    """The width of the bullet that it starts with."""


@dataclass(frozen=True, slots=True)
class Block:
    """A list item with all that is nested in it, or a paragraph."""

    lines: list[TextLine] = field(default_factory=list)

    @property
    def is_item(self) -> bool:
        return self.lines[0].marker > 0


def split_lines(text: str) -> list[TextLine]:
    """The lines that are not blank."""
    lines = []
    for number, raw in enumerate(text.split("\n"), 1):
        for part in _GLUED_BULLET.split(raw) if "))* " in raw else (raw,):
            part = part.expandtabs(4).rstrip()
            if body := part.lstrip():
                bullet = None if _RULE.fullmatch(body) else _BULLET.match(body)
                lines.append(
                    TextLine(number, len(part) - len(body), body, bullet.end() if bullet else 0)
                )
    return lines


def text_of(lines: Sequence[TextLine]) -> str:
    """The lines as Markdown, without the first one's bullet and indentation."""
    first = lines[0]
    margin = first.indent + first.marker
    parts, previous = [first.text[first.marker :]], first
    for line in lines[1:]:
        parts += ["\n" * (line.number - previous.number), " " * (line.indent - margin), line.text]
        previous = line
    return "".join(parts)


def read_blocks(lines: Sequence[TextLine], *, loose: bool = False) -> Iterator[Title | Block]:
    """With `loose`, a blank line ends a block: what follows was cut from somewhere else."""
    lines = list(_without_comments(lines))
    fenced = _fenced(lines)
    block: Block | None = None
    for index, line in enumerate(lines):
        if index in fenced:
            block = block or Block()
            block.lines.append(line._replace(marker=0))
            continue
        title = _title(line, block)
        if block and _underlines(line, block):
            title = Title(1 if "=" in line.text else 2, block.lines[0].text, line.number - 1)
        elif block and not title and _continues(block, line, loose):
            block.lines.append(line)
            continue
        elif block:
            yield block
        block = None if title or _RULE.fullmatch(line.text) else Block([line])
        if title:
            yield title
    if block:
        yield block


def _title(line: TextLine, block: Block | None) -> Title | None:
    nested = block and block.is_item and line.indent > block.lines[0].indent
    heading = None if nested or line.indent > 3 else _HEADING.fullmatch(line.text)
    if not heading:
        return None
    return Title(len(heading[1]), heading[2].rstrip("#").replace("**", "").strip(), line.number)


def _underlines(line: TextLine, block: Block) -> bool:
    above = block.lines[0]
    return (
        len(block.lines) == 1
        and not above.marker
        and above.number + 1 == line.number
        and bool(_UNDERLINE.fullmatch(line.text))
    )


def _continues(block: Block, line: TextLine, loose: bool) -> bool:
    first, last = block.lines[0], block.lines[-1]
    adjacent = line.number == last.number + 1
    if loose and not adjacent:
        return False
    nested = line.indent > first.indent
    if line.marker:
        # Drafts indent every urgent note but the first by one space.
        shifted = (first.indent, line.indent) == (0, 1) and _ends_note(last)
        return block.is_item and nested and not shifted
    if (block.is_item and nested) or line.text.startswith(("([#", "(#", "Courtesy of SIG")):
        return True
    if _RULE.fullmatch(line.text):
        return False
    if _FENCE.match(line.text):
        return True
    return adjacent and not _ends_note(last)


def _ends_note(line: TextLine) -> bool:
    return line.text.endswith((")", "]")) and read_citations(line.text).certain


def _fenced(lines: Sequence[TextLine]) -> set[int]:
    """The indexes of the lines after an opening fence. A fence that nobody closed hides nothing."""
    fenced: set[int] = set()
    opening = None
    for index, line in enumerate(lines):
        if _FENCE.match(line.text):
            if opening is not None:
                fenced.update(range(opening + 1, index + 1))
            opening = index if opening is None else None
        if opening is not None and _RELEASE_OR_CITATION.search(line.text):
            opening = None
    return fenced


def _without_comments(lines: Sequence[TextLine]) -> Iterator[TextLine]:
    """Drop the file's own comments. An indented one is part of a note, and a fault in it."""
    held: list[TextLine] = []
    for line in lines:
        if held or (not line.indent and line.text.startswith("<!--")):
            held.append(line)
            _, closed, rest = line.text.partition("-->")
            if closed:
                yield from held if read_citations(rest).prs else ()
                held = []
        else:
            yield line
    yield from held
