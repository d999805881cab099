"""A note's sentences, each with the words that introduce the list that it stands in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_LINK = re.compile(r"\[([^\[\]\n]{0,200})\]\([^()\s]{0,500}\)")
_ADDRESS = re.compile(r"\b(?:https?|gs|tcp|unix)://[^\s`)]*")
_BULLET = re.compile(r"(?:[-*+]|\d{1,2}[.)])\s+")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)(?<!etc\.)(?<!\bvs\.) ")
_DEEPEST_LIST = 4
_LONGEST_LEAD = 400


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    leads: tuple[str, ...] = ()
    """For a list item, the sentences that it stands under, outermost first."""


def read_sentences(note: str) -> Iterator[Sentence]:
    """The sentences of a note, without addresses and code blocks."""
    parents: list[tuple[int, str]] = []
    for depth, block in _blocks(_ADDRESS.sub("", _LINK.sub(r"\1", note))):
        parents = [parent for parent in parents[:_DEEPEST_LIST] if parent[0] < depth]
        leads = tuple(lead for _, lead in parents)
        texts = _SENTENCE_END.split(block)
        yield from (Sentence(text, leads) for text in texts)
        parents.append((depth, _lead(texts)))


def _lead(texts: list[str]) -> str:
    """What introduces a list: "They are as follows" says nothing without the sentence before."""
    return " ".join(texts[-2:] if "follows" in texts[-1] else texts[-1:])[-_LONGEST_LEAD:]


def _blocks(note: str) -> Iterator[tuple[int, str]]:
    """Paragraphs and list items, each on one line, with a depth that is 0 for a paragraph."""
    depth = 0
    words: list[str] = []
    for line in _prose_lines(note):
        text = line.strip()
        bullet = _BULLET.match(text)
        after_colon = bool(words) and words[-1].endswith(":")
        if bullet or after_colon or not text:
            if words:
                yield depth, " ".join(words)
            words = []
            indent = len(line) - len(line.lstrip())
            depth = indent + 1 if bullet else depth + 1 if after_colon and text else 0
        words += text[bullet.end() if bullet else 0 :].split()
    if words:
        yield depth, " ".join(words)


def _prose_lines(note: str) -> Iterator[str]:
    fenced = False
    # Some notes reach the changelog with their line breaks still escaped.
    for line in note.replace("\\n", "\n").splitlines():
        if line.lstrip().startswith("```") and line.count("```") == 1:
            fenced = not fenced
        elif not fenced:
            yield line
