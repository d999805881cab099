"""The JSON behind relnotes.k8s.io, which the release team's drafts share."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import msgspec

from ingest.errors import InputError
from ingest.notes import vocabulary
from ingest.notes.citations import read_citations
from ingest.notes.entries import asks_for_action, cves_in, documentation_links
from ingest.notes.records import Entry, Form, NotesFile, Source
from ingest.notes.text import require_note_length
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
        unpublished=tuple(_entry(n, source, release) for n, source in notes if n.do_not_publish),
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
    require_note_length(len(note.text), source)
    kinds = vocabulary.kind_labels(note.kinds or ())
    labelled = Entry(
        release=canonical(note.release_version or "") or release,
        prs=(note.pr_number,),
        text="",
        source=source,
        end_line=source.line,
        section=section_of(kinds, urgent=bool(note.action_required)),
        authors=(note.author,) if note.author else (),
        sigs=vocabulary.sig_names(",".join(note.sigs or ())),
        kinds=kinds,
        action_required=bool(note.action_required),
        links=tuple(link.url for link in note.documentation or () if link.url),
    )
    return worded(labelled, note.text)


def worded(entry: Entry, wording: str) -> Entry:
    """The entry in a wording that has no citation, with all that follows from the words."""
    text = "\n".join(line.rstrip() for line in wording.strip().splitlines())
    text = text.replace("\xa0", " ")
    cited = read_citations(text)
    labelled_links = (link for link in entry.links if link not in entry.text)
    return replace(
        entry,
        text=text,
        action_required=entry.action_required or asks_for_action(text),
        mentions=tuple(pr for pr in cited.prs + cited.mentions if pr not in entry.prs),
        links=tuple(dict.fromkeys((*labelled_links, *documentation_links(text)))),
        cves=cves_in(text),
        mislinks=cited.mislinks,
    )


def section_of(kinds: tuple[str, ...], *, urgent: bool) -> str:
    """Where the release tool lists a note with these labels."""
    if urgent:
        return vocabulary.URGENT_SECTION
    sections = (section for kind, section in vocabulary.KIND_SECTIONS.items() if kind in kinds)
    return next(sections, vocabulary.UNCATEGORIZED_SECTION)
