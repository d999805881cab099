"""Where the characters of a note's text stand in its file.

A file spells the text with other line breaks and indentation and, in JSON and YAML, with escapes.
What is not white space comes in the same order in both, and that ties one to the other.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import yaml

from ingest.notes.citations import read_citations
from ingest.notes.forms import is_json
from ingest.notes.maps import is_map, text_scalar
from ingest.notes.records import Entry

LINE_END = re.compile(r"\r\n?|\n")
_TEXT_KEY = re.compile(r'"text"\s*:\s*"')
# One character as a file spells it: \" or \u003c between double quotes, '' between single ones
_SPELLINGS = {
    '"': re.compile(
        r"""\\u[dD][89abAB]\w\w\\u\w{4} | \\(?:u\w{4}|U\w{8}|x\w\w|\r\n|.) | \S""",
        re.VERBOSE | re.DOTALL,
    ),
    "'": re.compile(r"''|\S"),
    "": re.compile(r"\S"),
}

Span = tuple[int, int]


@dataclass(frozen=True)
class Placement:
    spans: dict[int, Span]
    """For each index into the text that is not white space, its offsets in the file."""
    quote: str
    """The quotation mark that the file has around the text, if any."""

    def span(self, start: int, end: int) -> Span:
        """The offsets in the file of `text[start:end]`."""
        before = max((i for i in self.spans if i < start), default=None)
        after = min((i for i in self.spans if i >= end), default=None)
        if start in self.spans or before is None:
            first = self.spans.get(start, self.spans[min(self.spans)])[0]
        else:
            first = self.spans[before][1]
        if start == end:
            return first, first
        if end - 1 in self.spans or after is None:
            return first, self.spans.get(end - 1, self.spans[max(self.spans)])[1]
        return first, self.spans[after][0]

    def escaped(self, words: str) -> str:
        """The words as they must be spelt at this place."""
        if self.quote == '"':
            return json.dumps(words, ensure_ascii=False)[1:-1]
        return words.replace("'", "''") if self.quote else words


def place(entry: Entry, content: str) -> Placement | None:
    """None when the file's content does not have the entry's text at its source."""
    indexes = [index for index, character in enumerate(entry.text) if not character.isspace()]
    wanted = "".join(entry.text.split())
    for start, written, quote in _candidates(entry, content) if wanted else ():
        spelt = [(_meaning(match[0]), match) for match in _SPELLINGS[quote].finditer(written)]
        spelt = [(character, match) for character, match in spelt if character.strip()]
        if (at := "".join(character for character, _ in spelt).find(wanted)) >= 0:
            spans = ((start + match.start(), start + match.end()) for _, match in spelt[at:])
            return Placement(dict(zip(indexes, spans, strict=False)), quote)
    return None


@lru_cache(maxsize=2)
def line_starts(content: str) -> tuple[int, ...]:
    """The offset of each line. A byte order mark is no part of the first."""
    first = int(content.startswith("\ufeff"))
    return (first, *(match.end() for match in LINE_END.finditer(content)))


def _candidates(entry: Entry, content: str) -> Iterator[tuple[int, str, str]]:
    """The stretches of the file that may spell the text: offset, characters and quotation mark."""
    if is_map(entry.source.path):
        if node := text_scalar(content, entry.source):
            start, end = node.start_mark.index, node.end_mark.index
            quote = node.style if node.style in ('"', "'") else ""
            if node.style in ("|", ">") and (header := LINE_END.search(content, start)):
                start = header.end()
            start += len(quote)
            yield start, content[start : end - len(quote)], quote
        return
    starts = (*line_starts(content), len(content))
    last = max(entry.source.line, entry.end_line)
    if last >= len(starts):
        return
    start, end = starts[entry.source.line - 1], starts[last]
    if is_json(entry.source.path, content.removeprefix("\ufeff")):
        for key in _TEXT_KEY.finditer(content, start, end):
            yield key.end(), content[key.end() : _closing_quote(content, key.end())], '"'
        return
    written = content[start:end].replace("\r", " ").replace("\xa0", " ")
    yield start, written, ""
    # A citation on the first line stands in the midst of the text.
    for first, stop in read_citations(written).spans:
        written = written[:first] + " " * (stop - first) + written[stop:]
    yield start, written, ""


def _closing_quote(content: str, start: int) -> int:
    return json.JSONDecoder().raw_decode(content, start - 1)[1] - 1


@lru_cache(maxsize=1024)
def _meaning(spelling: str) -> str:
    if len(spelling) == 1 or spelling == "''":
        return spelling[0]
    try:
        return str(json.loads(f'"{spelling}"'))
    except ValueError:  # YAML has more escapes than JSON
        return str(yaml.safe_load(f'"{spelling}"'))
