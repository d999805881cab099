"""Articles and meeting transcripts, cut into passages."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ingest.notes.records import Source
from ingest.notes.text import NoContentError, decode, files_in, read_bytes
from ingest.runtime import Runtime

_SUFFIXES = (".md", ".markdown", ".txt")
_TITLE_LENGTH = 150
_PASSAGE_LENGTH = 1500
_WRAP_WIDTH = 120
"""No editor wraps lines later than this, so a longer line is a paragraph."""
_FEWEST_WORDS = 3
"""Shorter lines are speakers' labels and the buttons of a pasted page."""

_FRONT_MATTER = re.compile(r"---\n(?:.*\n){1,50}?---\n")
_FRONT_TITLE = re.compile(r"^title:(.+)", re.MULTILINE)
_BLOCK_START = re.compile(r"#{1,6} |[-*+] ")
_SENTENCE_END = re.compile(r"[.!?]\s")


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    source: Source


@dataclass(frozen=True, slots=True)
class Document:
    path: str
    title: str
    paragraphs: tuple[Paragraph, ...]


def read_documents(paths: Sequence[Path], runtime: Runtime) -> tuple[Document, ...]:
    """The documents in these files and folders, as Markdown or plain text."""
    documents: dict[Path, Document] = {}
    for path in paths:
        for file in files_in(path, _SUFFIXES) if path.is_dir() else [path]:
            try:
                documents.setdefault(file.resolve(), _read(file))
            except NoContentError as error:
                if file == path:
                    raise
                runtime.reporter.warn(f"skipped: {error}")
    return tuple(documents.values())


def _read(file: Path) -> Document:
    path = str(file)
    text = decode(path, read_bytes(file))
    title = None
    if front := _FRONT_MATTER.match(text):
        title = _FRONT_TITLE.search(front[0])
        text = "\n" * front[0].count("\n") + text[front.end() :]
    first_line = (title[1] if title else text.lstrip().partition("\n")[0]).strip("#\"' \t")
    paragraphs = (
        Paragraph(piece, Source(path, line + offset))
        for line, paragraph in _paragraphs(text)
        for offset, piece in _pieces(paragraph)
        if len(piece.split()) >= _FEWEST_WORDS
    )
    is_title = 0 < len(first_line) <= _TITLE_LENGTH
    return Document(path, first_line if is_title else file.stem, tuple(paragraphs))


def _paragraphs(text: str) -> Iterator[tuple[int, str]]:
    """Each paragraph with its first line, whether lines are wrapped or one to a paragraph."""
    start, held = 0, list[str]()
    for number, raw in enumerate([*text.split("\n"), ""], 1):
        line = raw.strip()
        if held and (
            not line
            or _BLOCK_START.match(line)
            or max(len(line), len(held[-1])) > _WRAP_WIDTH
            or held[-1].startswith("#")
        ):
            yield start, "\n".join(held).lstrip("# ")
            held = []
        if line:
            start = start if held else number
            held.append(line)


def _pieces(paragraph: str) -> Iterator[tuple[int, str]]:
    """A long paragraph cut between sentences, each piece with the number of lines before it."""
    start = lines = 0
    while start < len(paragraph):
        end = start + _PASSAGE_LENGTH
        if end < len(paragraph):
            ends = [match.end() for match in _SENTENCE_END.finditer(paragraph, start, end)]
            end = ends[-1] if ends else paragraph.rfind(" ", start, end) + 1 or end
        yield lines, paragraph[start:end].strip()
        lines += paragraph.count("\n", start, end)
        start = end
