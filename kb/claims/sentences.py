"""A note's sentences, each with the words that introduce the list that it stands in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

# The brackets and target of a link, but not its words; an address; a line break still escaped.
_NOT_PROSE = re.compile(
    r"""\[(?=[^\[\]\n]{0,200}\]\([^()\s]{0,500}\)) | \]\([^()\s]{0,500}\)
    | \b(?:https?|gs|tcp|unix)://[^\s`)]*""",
    re.VERBOSE,
)
_BULLET = re.compile(r"(?:[-*+]|\d{1,2}[.)])\s+")
_ABBREVIATIONS = ("e.g.", "i.e.", " i.", "i. e.", "etc.", " vs.", "viz.", "a.k.a.", "...")
_SENTENCE_END = re.compile(
    rf"(?<=[.!?]){''.join(f'(?<!{re.escape(word)})' for word in _ABBREVIATIONS)} ", re.IGNORECASE
)
_DEEPEST_LIST = 4
_LONGEST_LEAD = 400


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    """On one line, without addresses."""
    start: int
    end: int
    """Where it stands in the note."""
    leads: tuple[str, ...] = ()
    """For a list item, the sentences that it stands under, outermost first."""
    bulleted: bool = False


def read_sentences(note: str) -> Iterator[Sentence]:
    """The sentences of a note, without its code blocks.

    >>> [each.text for each in read_sentences("Done, i.e. [this](https://a.b). It\\nis.")]
    ['Done, i.e. this.', 'It is.']
    """
    # Some notes reach the changelog with their line breaks still escaped.
    note = note.replace("\\n", " \n")
    parents: list[tuple[int, str]] = []
    for depth, start, end, bulleted in _blocks(note):
        parents = [parent for parent in parents[:_DEEPEST_LIST] if parent[0] < depth]
        leads = tuple(lead for _, lead in parents)
        block = note[start:end].replace("\n", " ")
        ends = [*(start + stop.end() for stop in _SENTENCE_END.finditer(block)), end]
        texts = []
        for first, last in zip([start, *ends], ends, strict=False):
            texts.append(" ".join(_NOT_PROSE.sub("", note[first:last]).split()))
            yield Sentence(texts[-1], first, last, leads, bulleted and first == start)
        parents.append((depth, _lead(texts)))


def _lead(texts: list[str]) -> str:
    """What introduces a list: "They are as follows" says nothing without the sentence before."""
    return " ".join(texts[-2:] if "follows" in texts[-1] else texts[-1:])[-_LONGEST_LEAD:]


def _blocks(note: str) -> Iterator[tuple[int, int, int, bool]]:
    """Each paragraph and list item: its depth (0 for a paragraph), start, end, and any bullet."""
    block: tuple[int, int, int, bool] | None = None
    for offset, line in _prose_lines(note):
        text, indent = line.strip(), len(line) - len(line.lstrip())
        bullet = _BULLET.match(text)
        start, end = offset + indent + (bullet.end() if bullet else 0), offset + len(line.rstrip())
        after_colon = block is not None and note[block[2] - 1] == ":"
        if block and text and not (bullet or after_colon):
            block = (block[0], block[1], end, block[3])
            continue
        if block:
            yield block
        depth = indent + 1 if bullet else block[0] + 1 if block and after_colon else 0
        block = (depth, start, end, bool(bullet)) if text else None
    if block:
        yield block


def _prose_lines(note: str) -> Iterator[tuple[int, str]]:
    """Each line with its offset. A line of a code block is blank."""
    fenced, offset = False, 0
    for line in note.splitlines(keepends=True):
        is_fence = line.lstrip().startswith("```") and line.count("```") == 1
        yield offset, "" if fenced or is_fence else line
        fenced, offset = fenced != is_fence, offset + len(line)
