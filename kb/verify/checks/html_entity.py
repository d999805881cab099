"""A note holds characters, not their HTML entities, which JSON readers and code spans show raw.

"Reverts &#35;101" was meant to read "Reverts #101".
"""

import html
import re
from collections.abc import Iterator

from ingest.notes.records import Entry
from kb.model.edits import TextEdit
from kb.model.findings import Finding, Severity
from kb.model.notes import Note
from kb.verify.facts import Facts

# With any `&amp;` that escaped it a second time: &#35;  &quot;  &amp;#35;
_ENTITY = re.compile(r"&(?:amp;){0,3}(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z]{2,8});")
_ABOUT_ENTITIES = re.compile(r"\b(?:html|xml|entit(?:y|ies)|(?:un)?escap\w+)\b", re.IGNORECASE)
_NEEDED_IN_MARKDOWN = ("&lt;", "&gt;")
_HARMLESS = frozenset("#&'\"=/+‘’“”–—…")  # noqa: RUF001
"""What cannot start markup in the midst of a line."""


def check(facts: Facts) -> Iterator[Finding]:
    for note in facts.notes:
        for entry in note.appearances:
            if "&" in entry.text and not _ABOUT_ENTITIES.search(entry.text):
                yield from _findings(note, entry)


def _findings(note: Note, entry: Entry) -> Iterator[Finding]:
    found: dict[str, list[re.Match[str]]] = {}
    for match in _ENTITY.finditer(entry.text):
        is_needed = match[0] in _NEEDED_IN_MARKDOWN and not _is_in_code(match)
        if len(_character(match[0])) == 1 and not is_needed:
            found.setdefault(match[0], []).append(match)
    for entity, matches in found.items():
        character = _character(entity)
        yield Finding.on_note(
            note,
            "html-entity",
            Severity.WARNING,
            f'The note has the HTML entity {entity} in place of "{character}".',
            term=entity,
            suggestion=character,
            appearances=[entry],
            safe=character in _HARMLESS and not any(map(_starts_line, matches)),
            edits=[TextEdit(*match.span(), character) for match in matches],
        )


def _character(entity: str) -> str:
    return html.unescape(re.sub(r"^&(?:amp;)+(?=.)", "&", entity))


def _is_in_code(match: re.Match[str]) -> bool:
    return match.string.count("`", 0, match.start()) % 2 == 1


def _starts_line(match: re.Match[str]) -> bool:
    """There, a `#` would start a heading."""
    return not match.string[: match.start()].rpartition("\n")[2].strip()
