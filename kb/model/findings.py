"""Findings: faults in the notes."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from ingest.cache import digest
from ingest.notes.records import Entry, Source
from ingest.releases import in_order
from kb.model.edits import TextEdit, edits_between
from kb.model.locations import Location
from kb.model.notes import Note
from kb.model.value import Value


class Severity(StrEnum):
    ERROR = "error"
    """The code contradicts the note."""
    WARNING = "warning"
    """Probably wrong; a person should look."""
    INFO = "info"
    """Tidiness."""

    @property
    def rank(self) -> int:
        """0 for the gravest."""
        return list(Severity).index(self)


@dataclass(frozen=True, slots=True, repr=False)
class Finding(Value):
    """One fault, however many releases repeat it."""

    id: str
    check: str
    severity: Severity
    releases: tuple[str, ...]
    prs: tuple[int, ...]
    term: str | None
    """The wrong words, as written."""
    suggestion: str | None
    """What should stand in the place of `term`, or the value that the code has."""
    message: str
    checked_against: str | None
    """The release whose tree was read."""
    evidence: tuple[Location, ...] = ()
    sources: tuple[Source, ...] = ()
    """Where the fault is published."""
    note: str | None = None
    claim: str | None = None
    rule: str | None = None
    correction: str | None = None
    """The note's text with this fault mended, and every other of its faults that edits mend."""
    safe: bool = False
    """Its edits may be made unread, and `kb check --fix` makes them."""
    edits: tuple[TextEdit, ...] = ()
    """The false words in each of `sources`, with what mends them where kb knows."""

    @classmethod
    def on_note(
        cls,
        note: Note,
        check: str,
        severity: Severity,
        message: str,
        *,
        term: str | None = None,
        suggestion: str | None = None,
        checked_against: str | None = None,
        evidence: Iterable[Location] = (),
        appearances: Iterable[Entry] | None = None,
        claim: str | None = None,
        rule: str | None = None,
        correction: str | None = None,
        safe: bool = False,
        edits: Iterable[TextEdit] = (),
    ) -> Self:
        """A fault in `appearances` of a note: by default, in those that contain `term`.

        `edits` count in the text of the first of them. A `correction` of that text may be given
        instead, and the edits are then the words in which it differs.
        """
        if appearances is None:
            appearances = [entry for entry in note.appearances if (term or "") in entry.text]
        faulty = tuple(appearances) or note.appearances
        text = faulty[0].text
        edits = tuple(edits) or (edits_between(text, correction) if correction else ())
        worded_alike = dict.fromkeys(entry.source for entry in faulty if entry.text == text)
        return cls(
            id=finding_id(check, note.id, term or ""),
            check=check,
            severity=severity,
            releases=in_order(filter(None, (entry.kubernetes_release for entry in faulty)))
            or in_order(filter(None, (entry.release for entry in faulty))),
            prs=note.prs,
            term=term,
            suggestion=suggestion,
            message=message,
            checked_against=checked_against,
            evidence=tuple(evidence),
            sources=tuple(dict.fromkeys(entry.source for entry in faulty)),
            note=note.id,
            claim=claim,
            rule=rule,
            correction=correction,
            safe=safe and any(edit.replacement is not None for edit in edits),
            edits=tuple(replace(edit, source=source) for source in worded_alike for edit in edits),
        )

    def summary(self) -> str:
        subject = [*self.releases[-1:], *(f"#{pr}" for pr in self.prs)]
        return f"{' '.join([self.severity, self.check, *subject])}: {self.message}"


def finding_id(check: str, *subject: str) -> str:
    """An id from what is wrong, never from where: no line, path or tree goes into it."""
    return f"{check}-{digest(check, *subject)[:10]}"
