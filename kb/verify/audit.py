"""What the audits of history share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from ingest.git.tree import MissingObjectError
from ingest.notes.records import Entry
from kb.link.fixed_lines import FileLines, first_line
from kb.model.history import Commit
from kb.model.locations import Location
from kb.model.notes import Note
from kb.verify.facts import Facts


class Unreadable:
    """The pull requests that an audit passed over because the clone lacks their objects."""

    def __init__(self, facts: Facts, audit: str) -> None:
        self._reporter, self._audit = facts.runtime.reporter, audit
        self._unreadable_prs = facts.unreadable_prs
        self._causes: dict[int, str] = {}

    @contextmanager
    def noted(self, pr: int) -> Iterator[None]:
        try:
            yield
        except MissingObjectError as error:
            self._causes.setdefault(pr, str(error))
            self._unreadable_prs.add(pr)

    def report(self) -> None:
        if self._causes:
            pr, cause = next(iter(self._causes.items()))
            others = f" and {len(self._causes) - 1} more" if len(self._causes) > 1 else ""
            self._reporter.warn(f"{self._audit} is unchecked for #{pr}{others}: {cause}.")


def listings(note: Note, facts: Facts) -> Iterator[tuple[str, Entry]]:
    """Each release in scope that lists the note as one of its changes, oldest first."""
    for entry in note.appearances:
        release = entry.kubernetes_release
        if release and release in facts.scope and entry.prs and not entry.prose:
            yield release, entry


def cite(commit: Commit) -> str:
    """A commit, as a message names it."""
    return f"#{commit.pr} (commit {commit.sha[:10]})"


def numbers(prs: Iterable[int]) -> str:
    return ", ".join(f"#{pr}" for pr in prs)


def place(lines: FileLines, source: bytes, rev: str) -> Location:
    """Where a file that has not yet been changed holds the lines that the change removes."""
    return Location(rev, lines.path, first_line(source, lines.removed))
