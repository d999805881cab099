"""Findings: faults in the notes."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from ingest.cache import digest
from ingest.notes.records import Entry, Source
from ingest.releases import in_order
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
    """The note's text with the fault mended, where replacing words mends it."""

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
    ) -> Self:
        """A fault in `appearances` of a note: by default, in those that contain `term`."""
        if appearances is None:
            appearances = [entry for entry in note.appearances if (term or "") in entry.text]
        faulty = tuple(appearances) or note.appearances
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
        )

    def summary(self) -> str:
        subject = [*self.releases[-1:], *(f"#{pr}" for pr in self.prs)]
        return f"{' '.join([self.severity, self.check, *subject])}: {self.message}"


def finding_id(check: str, *subject: str) -> str:
    """An id from what is wrong, never from where: no line, path or tree goes into it."""
    return f"{check}-{digest(check, *subject)[:10]}"
