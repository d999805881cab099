"""What is known of the time between a note and the later tree that it is checked against."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from ingest.git.repository import GitError
from ingest.releases import minor, order
from kb.claims.declared.successors import read_successors
from kb.kinds.shared.values import is_newer
from kb.model.notes import Note
from kb.model.statements import Statement
from kb.verify.facts import Facts
from kb.verify.sequels import Sequels


class Hindsight:
    def __init__(self, facts: Facts, statements: Mapping[str, Sequence[Statement]]) -> None:
        self._facts, self._statements = facts, statements
        self._noted = {heading.release for file in facts.files for heading in file.headings}
        self._notes: dict[tuple[int, int], list[Note]] = defaultdict(list)
        for note in facts.all_notes:
            if note.releases:
                self._notes[minor(note.releases[0])].append(note)
        self._sequels: dict[tuple[int, int], Sequels] = {}

    def has_notes(self, release: str) -> bool:
        """Whether kb was given the notes of a release."""
        return release in self._noted

    def sequels(self, release: str) -> Sequels:
        """The notes of the release's minor."""
        key = minor(release)
        if key not in self._sequels:
            self._sequels[key] = Sequels(self._notes[key], self._statements)
        return self._sequels[key]

    def update_past(self, statement: Statement, first: str, last: str) -> str | None:
        """The release whose Dependencies section takes a module past the statement's version."""
        releases = (
            change.release
            for file in self._facts.files
            for change in file.dependencies
            if f"/{change.module.lower()}".endswith(f"/{statement.term.lower()}")
            and change.release
            and order(first) <= order(change.release) <= order(last)
            and not ((old := change.old or "").startswith("v") and is_newer(old, statement.value))
        )
        return max(releases, key=order, default=None)

    def was_picked(self, name: str, earlier: str) -> bool:
        """Whether a patch release, up to the release `earlier` of its minor, has a note on it."""
        return any(
            name in note.text and 0 < order(note.releases[0]).micro <= order(earlier).micro
            for note in self._notes[minor(earlier)]
        )

    def successor(self, name: str) -> str | None:
        """The name that the notes, all alike, say has taken the place of this one."""
        texts = (note.text for note in self._facts.all_notes if name in note.text)
        successors = {found for text in texts for found in read_successors(text, name)}
        return successors.pop() if len(successors) == 1 else None

    def was_merged(self, name: str, note: Note) -> bool:
        """Whether the note's PR put the name into the code. Without history nobody knows."""
        word = re.escape(name.lstrip("-."))
        added = re.compile(rf"^\+(?:(?!//).)*?(?<![\w-]){word}(?![\w-])", re.MULTILINE)
        repository = self._facts.trees.repository
        for commit in self._facts.history.commits:
            if repository and commit.pr in note.prs and commit.base:
                try:
                    patch = repository.text("diff-tree", "-p", "-U0", commit.base, commit.sha)
                except GitError:  # the clone lacks a file that the PR changed
                    continue
                if added.search(patch):
                    return True
        return False
