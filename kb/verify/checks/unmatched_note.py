"""Say which copied notes have no upstream note, and so no release to be checked against."""

from collections import defaultdict
from collections.abc import Iterator

from ingest.notes.records import Entry
from kb.model.findings import Finding, Severity
from kb.verify.facts import Facts


def check(facts: Facts) -> Iterator[Finding]:
    unmatched = [note for note in facts.notes if not note.releases]
    if not any(note.releases for note in facts.all_notes):
        by_file: dict[str, int] = defaultdict(int)
        for entry in (entry for note in unmatched for entry in note.appearances):
            by_file[entry.source.path] += not entry.component
        for path in (path for path, count in by_file.items() if count):
            facts.runtime.reporter.warn(
                f"no note of {path} could be matched to a release. Add the upstream changelog."
            )
        return
    for note in unmatched:
        if copies := [entry for entry in note.appearances if _is_copy(entry)]:
            what = f"cites #{note.prs[0]}" if note.prs else "has this text"
            yield Finding.on_note(
                note,
                "unmatched-note",
                Severity.INFO,
                f"No upstream note that was read {what}, so it is tied to no Kubernetes release.",
                appearances=copies,
            )


def _is_copy(entry: Entry) -> bool:
    """A distributor's own prose has no original."""
    return not entry.component and bool(entry.prs or not entry.distribution)
