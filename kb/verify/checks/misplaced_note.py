"""A note in a release that its pull request is not new in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ingest.notes.records import Entry
from ingest.releases import final, in_order, minor, order, previous
from kb.model.findings import Finding, Severity
from kb.model.history import Commit
from kb.model.notes import Note
from kb.verify.audit import cite, listings, numbers
from kb.verify.facts import Facts

NAME = "misplaced-note"

# Such a note does not claim that the release brings the pull request.
_REMINDER = re.compile(r"\b(?:unchanged|remains at|known issues?|dependencies)\b", re.IGNORECASE)


@dataclass(frozen=True)
class _Fault:
    severity: Severity
    message: str
    shipped_in: str | None = None


def check(facts: Facts) -> Iterator[Finding]:
    if not facts.history.traced:
        return
    audit = _PlacementAudit(facts)
    for note in facts.notes:
        for release, entry in listings(note, facts):
            if fault := audit.fault(note, release, entry):
                yield Finding.on_note(
                    note,
                    NAME,
                    fault.severity,
                    fault.message,
                    suggestion=fault.shipped_in,
                    checked_against=release,
                    appearances=[entry],
                )


class _PlacementAudit:
    def __init__(self, facts: Facts) -> None:
        self._trees, self._lineage = facts.trees, facts.lineage
        self._traced = set(facts.history.traced)
        self._since = {h.release: h.since for f in facts.files for h in f.headings if h.since}
        self._oldest_pr = min((commit.pr for commit in facts.history.commits), default=0)

    def fault(self, note: Note, release: str, entry: Entry) -> _Fault | None:
        if release not in self._traced:
            return None
        prs = entry.prs
        if self._trees.mirror:
            # Only a pull request's own commit shows that the mirror would hold its backports.
            prs = prs if all(map(self._lineage.own_commits, prs)) else ()
        commits = [commit for pr in prs for commit in self._lineage.commits(pr)]
        if held := [commit for commit in commits if commit.is_in(release)]:
            return self._shipped_earlier(note, release, entry, held)
        return _shipped_later(release, commits) or self._absent(release, entry, commits)

    def _shipped_earlier(
        self, note: Note, release: str, entry: Entry, held: list[Commit]
    ) -> _Fault | None:
        before = self._since.get(release) or previous(release)
        if not before or not self._trees.get(before) or order(before) >= order(release):
            return None
        if not all(commit.is_in(before) for commit in held):
            return None
        if _REMINDER.search(f"{entry.section} {entry.text}"):
            return None
        first = held[0].first_in(before)
        repeated = order(note.releases[0]) < order(release)
        return _Fault(
            Severity.INFO if repeated or order(release).is_prerelease else Severity.WARNING,
            f"The note is listed as new in {release}, but {cite(held[0])} was already in {first}.",
            first,
        )

    def _absent(self, release: str, entry: Entry, commits: list[Commit]) -> _Fault | None:
        # A mirror may lack the pick, and a history that begins with a snapshot what that holds.
        counted_from = self._trees.get(previous(release) or "")
        if self._trees.mirror or (not counted_from and max(entry.prs) < self._oldest_pr):
            return None
        if _REMINDER.search(f"{entry.section} {entry.text}"):
            return None
        message = f"{release} has no commit of {numbers(entry.prs)}, nor of a backport."
        if elsewhere := in_order(commit.release for commit in commits if commit.release):
            message += f" It shipped in {', '.join(elsewhere)}."
        return _Fault(Severity.WARNING, message)


def _shipped_later(release: str, commits: list[Commit]) -> _Fault | None:
    for commit in commits:
        for first in commit.first_releases:
            if minor(first) == minor(release):
                # Few read the notes of a pre-release, and those of the final release are right.
                harmless = final(first) == final(release)
                return _Fault(
                    Severity.INFO if harmless else Severity.WARNING,
                    f"The note is listed in {release}, but {cite(commit)} shipped in {first}.",
                    first,
                )
    return None
