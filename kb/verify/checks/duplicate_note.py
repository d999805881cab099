"""A release lists each note once."""

from collections import defaultdict
from collections.abc import Iterator

from ingest.notes.records import Entry
from kb.link.wording import repeats
from kb.model.findings import Finding, Severity
from kb.model.notes import Note
from kb.verify.facts import Facts

_FEWEST_WORDS = 6
"""Without a PR, a shorter text is a label such as "Bug fixes", which may well recur."""


def check(facts: Facts) -> Iterator[Finding]:
    for note in facts.notes:
        if len(note.appearances) > 1 and (listings := _repeated(note)):
            times = "twice" if len(listings[0]) == 2 else f"{len(listings[0])} times"
            sections = " and ".join(
                dict.fromkeys(f'"{e.section}"' for e in listings[0] if e.section)
            )
            under = f", under {sections}" if sections else ""
            yield Finding.on_note(
                note,
                "duplicate-note",
                Severity.INFO,
                f"{listings[0][0].release} lists this note {times}{under}.",
                appearances=[entry for entries in listings for entry in entries],
            )


def _repeated(note: Note) -> list[list[Entry]]:
    """Repeating a note among the urgent ones, or in another theme's prose, is done on purpose."""
    listings: dict[object, list[Entry]] = defaultdict(list)
    for entry in note.appearances:
        if entry.release and not entry.prose and not entry.component:
            place = "" if entry.prs else entry.section
            if entry.prs or len(entry.text.split()) >= _FEWEST_WORDS:
                urgent = entry.action_required and not entry.kinds
                listings[entry.release, entry.source.path, entry.prs, place, urgent].append(entry)
    return [
        entries
        for entries in listings.values()
        if len(entries) > 1 and repeats(entries[0].text, entries[1].text)
    ]
