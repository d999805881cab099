"""Split a list item into the notes that it holds.

A citation may close the whole item, stand on its first line, or stand on each nested bullet.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ingest.notes.blocks import Block, TextLine, text_of
from ingest.notes.citations import read_citations

_LABEL_WORDS = 3
_MAX_DEPTH = 8


@dataclass(frozen=True, slots=True)
class NoteLines:
    """The lines of one note."""

    lines: Sequence[TextLine]
    label: str = ""
    """The bullet above it that only names its group, such as `kube-apiserver`."""


@dataclass(frozen=True, slots=True)
class _Bullet:
    lines: list[TextLine]
    cited: bool

    @property
    def indent(self) -> int:
        return self.lines[0].indent


def split_items(block: Block) -> Iterator[NoteLines]:
    groups: list[list[TextLine]] = []
    for line in block.lines:
        if line.marker or not groups:
            groups.append([])
        groups[-1].append(line)
    if len(groups) == 1:
        return iter([NoteLines(block.lines)])
    bullets = [_Bullet(lines, read_citations(text_of(lines)).certain) for lines in groups]
    # The release tools indent the first urgent note by one space and the others by two.
    if bullets[0].indent == 1 and any(bullet.indent == 2 for bullet in bullets):
        return _split_at_citations(bullets)
    return _nested(bullets, "", 0)


def _split_at_citations(bullets: Sequence[_Bullet]) -> Iterator[NoteLines]:
    """Notes whose indentation says nothing: each ends at its citation."""
    start = 0
    for end, bullet in enumerate(bullets, 1):
        if bullet.cited or end == len(bullets):
            yield _item(bullets[start:end], "")
            start = end


def _nested(bullets: Sequence[_Bullet], label: str, depth: int) -> Iterator[NoteLines]:
    cited = [index for index, bullet in enumerate(bullets) if bullet.cited]
    if cited in ([], [0], [len(bullets) - 1]):
        yield _item(bullets, label)
        return
    if depth == _MAX_DEPTH:
        yield from _split_at_citations(bullets)
        return
    head, children = [bullets[0]], _children(bullets)
    if bullets[0].cited:
        details = next(i for i, child in enumerate(children) if any(b.cited for b in child))
        head += [bullet for child in children[:details] for bullet in child]
        children = children[details:]
    lead_in = text_of(bullets[0].lines)
    if bullets[0].cited or len(lead_in.split()) > _LABEL_WORDS or "/pull/" in lead_in:
        yield _item(head, label)
    else:
        label = lead_in.strip("*:` ")
    for child in children:
        yield from _nested(child, label, depth + 1)


def _children(bullets: Sequence[_Bullet]) -> list[list[_Bullet]]:
    """The bullets directly under the first, each with its own descendants."""
    children: list[list[_Bullet]] = []
    for bullet in bullets[1:]:
        if not children or bullet.indent <= children[-1][0].indent:
            children.append([])
        children[-1].append(bullet)
    return children


def _item(bullets: Sequence[_Bullet], label: str) -> NoteLines:
    return NoteLines([line for bullet in bullets for line in bullet.lines], label)
