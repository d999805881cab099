"""The JSON behind relnotes.k8s.io, which the release team's drafts share."""

import json
import re
from collections.abc import Iterator
from typing import Any

import msgspec

from ingest.errors import InputError
from ingest.notes import vocabulary
from ingest.notes.citations import read_citations
from ingest.notes.entries import asks_for_action, cves_in, documentation_links
from ingest.notes.records import Entry, Form, NotesFile, Source
from ingest.releases import canonical

_TEXT_KEY = re.compile(r'(?<!\\)"text"\s*:|\n')


class _Link(msgspec.Struct):
    url: str = ""


class _Note(msgspec.Struct):
    text: str
    pr_number: int
    author: str | None = None
    sigs: list[str] | None = None
    kinds: list[str] | None = None
    documentation: list[_Link] | None = None
    action_required: bool | None = None
    do_not_publish: bool | None = None
    release_version: str | None = None


def read_relnotes(text: str, path: str, release: str | None) -> NotesFile:
    """`release` is for the notes that have no `release_version`."""
    notes = list(_notes(text, path))
    return NotesFile(
        path,
        Form.RELNOTES,
        entries=tuple(_entry(n, source, release) for n, source in notes if not n.do_not_publish),
        withheld=tuple(note.pr_number for note, _ in notes if note.do_not_publish),
    )


def _notes(text: str, path: str) -> Iterator[tuple[_Note, Source]]:
    """Every object that is a note, whether a list holds them or an object keyed by PR."""
    objects: list[dict[str, Any]] = []

    def collect(fields: dict[str, Any]) -> dict[str, Any]:
        objects.append(fields)
        return fields

    try:
        json.loads(text, object_hook=collect)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is broken JSON: {error}. Mend it or fetch it again.") from error
    lines = _text_lines(text)
    for fields in objects:
        source = Source(path, next(lines, 1) if "text" in fields else 1)
        if "pr_number" in fields or fields.keys() >= {"text", "markdown"}:
            try:
                note = msgspec.convert(fields, _Note, strict=False)
                msgspec.json.encode(note)  # JSON can escape half a character, which is no text.
            except (msgspec.ValidationError, UnicodeError) as error:
                raise InputError(f"{source} is not a relnotes entry: {error}. Mend it.") from error
            yield note, source


def _text_lines(text: str) -> Iterator[int]:
    line = 1
    for match in _TEXT_KEY.finditer(text):
        if match[0] != "\n":
            yield line
        line += match[0].count("\n")


def _entry(note: _Note, source: Source, release: str | None) -> Entry:
    text = "\n".join(line.rstrip() for line in note.text.strip().splitlines())
    cited = read_citations(text)
    kinds = tuple(note.kinds or ())
    links = (link.url for link in note.documentation or () if link.url)
    return Entry(
        release=canonical(note.release_version or "") or release,
        prs=(note.pr_number,),
        text=text,
        source=source,
        end_line=source.line,
        section=vocabulary.URGENT_SECTION if note.action_required else _section(kinds),
        authors=(note.author,) if note.author else (),
        sigs=tuple(name for sig in note.sigs or () for name in vocabulary.sig_names(sig)),
        kinds=kinds,
        action_required=note.action_required or asks_for_action(text),
        mentions=tuple(pr for pr in cited.prs + cited.mentions if pr != note.pr_number),
        links=tuple(dict.fromkeys((*links, *documentation_links(text)))),
        cves=cves_in(text),
        mislinks=cited.mislinks,
    )


def _section(kinds: tuple[str, ...]) -> str:
    sections = (section for kind, section in vocabulary.KIND_SECTIONS.items() if kind in kinds)
    return next(sections, vocabulary.UNCATEGORIZED_SECTION)
