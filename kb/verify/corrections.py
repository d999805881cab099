"""One corrected sentence for each note, from the edits of all its findings."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ingest.notes.records import Entry
from kb.model.edits import TextEdit, compatible, edited
from kb.model.findings import Finding
from kb.model.notes import Note


class Corrections:
    """The edits that some findings make to each appearance of a note."""

    def __init__(self, findings: Iterable[Finding], notes: Iterable[Note]) -> None:
        self._notes = {note.id: note for note in notes}
        self._findings: dict[str | None, list[Finding]] = defaultdict(list)
        for finding in sorted(findings, key=lambda each: (not each.safe, each.severity.rank)):
            self._findings[finding.note].append(finding)

    def appearances(self, finding: Finding) -> list[Entry]:
        """Those that the finding's edits mend, in the order of its edits."""
        note = self._notes.get(finding.note or "")
        by_source = {entry.source: entry for entry in note.appearances} if note else {}
        sources = dict.fromkeys(e.source for e in finding.edits if e.replacement is not None)
        return [by_source[source] for source in sources if source in by_source]

    def edits(self, finding: Finding, entry: Entry) -> list[TextEdit]:
        """The finding's edits to one appearance, and those of the note's other findings.

        A finding's edits mend only together, so one that clashes with any before it is left out.
        """
        chosen: list[TextEdit] = []
        for each in (finding, *self._findings[finding.note]):
            own = compatible(edit for edit in each.edits if edit.source == entry.source)
            new = [edit for edit in own if edit not in chosen]
            if not any(edit.overlaps(earlier) for edit in new for earlier in chosen):
                chosen += new
        return compatible(chosen)


def with_corrections(findings: Sequence[Finding], notes: Iterable[Note]) -> tuple[Finding, ...]:
    corrections = Corrections(findings, notes)

    def corrected(finding: Finding) -> Finding:
        if not (entries := corrections.appearances(finding)):
            return finding
        sentence = edited(entries[0].text, corrections.edits(finding, entries[0]))
        return replace(finding, correction=sentence)

    return tuple(map(corrected, findings))
