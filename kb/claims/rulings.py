"""From an outcome at a tree to a verdict on a note: the tree may be later than the note."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ingest.git.tree import Tree
from ingest.releases import minor, order
from kb.claims.outcomes import Outcome
from kb.claims.sequels import Sequels
from kb.claims.statements import Says, Statement
from kb.claims.values import is_newer
from kb.model.claims import Verdict
from kb.model.findings import Severity
from kb.model.notes import Note
from kb.verify.editions import Edition
from kb.verify.facts import Facts


@dataclass(frozen=True, slots=True)
class Ruling:
    outcome: Outcome
    severity: Severity | None = None
    """That of the finding, when there is one."""
    superseded_by: Note | None = None


@dataclass(frozen=True)
class Hindsight:
    """What the notes tell of the time between a note and the tree that it is checked against."""

    facts: Facts
    statements: Mapping[str, Sequence[Statement]]

    def rule(self, edition: Edition, statement: Statement, outcome: Outcome, tree: Tree) -> Ruling:
        """A contradiction stands unless a later note explains it, and is an error only if sure."""
        if outcome.verdict is not Verdict.CONTRADICTED:
            return Ruling(outcome)
        sequels = self._sequels[minor(tree.release)]
        now = outcome.suggestion or ""
        if later := sequels.superseding(edition.note, statement, now, tree.release):
            reason = f"a later note of {later.releases[0]} changes this; {outcome.reason}"
            return Ruling(replace(outcome, verdict=Verdict.SUPERSEDED, reason=reason), None, later)
        unseen = self._may_have_changed(edition, statement, tree)
        if statement.says is Says.VERSION and is_newer(now, statement.value):
            if release := self._updated_further(edition, statement, tree):
                reason = f"the Dependencies section of {release} goes further; {outcome.reason}"
                return Ruling(replace(outcome, verdict=Verdict.SUPERSEDED, reason=reason))
            if unseen:
                reason = "the tree is later than the note, and has a newer version"
                return Ruling(replace(outcome, verdict=Verdict.UNCHECKED, reason=reason))
        sure = outcome.certain and not unseen
        return Ruling(outcome, Severity.ERROR if sure else Severity.WARNING)

    def _updated_further(self, edition: Edition, statement: Statement, tree: Tree) -> str | None:
        """The release in whose update of the module the note's version is just a step."""
        steps = (
            change.release
            for file in self.facts.files
            for change in file.dependencies
            if change.release
            and f"/{change.module.lower()}".endswith(f"/{statement.term.lower()}")
            and order(edition.release or tree.release)
            <= order(change.release)
            <= order(tree.release)
            and not (
                change.old and change.old.startswith("v") and is_newer(change.old, statement.value)
            )
        )
        return max(steps, key=order, default=None)

    def _may_have_changed(self, edition: Edition, statement: Statement, tree: Tree) -> bool:
        """Whether the note may have been right in its day, with no note to say what changed.

        Anything may change after a pre-release. A patch keeps names and stages, but may change a
        default or a version, and then says so in notes that kb may not have been given.
        """
        if edition.release is None or edition.release == tree.release:
            return False
        if order(edition.release).is_prerelease:
            return True
        return statement.says in (Says.DEFAULT, Says.VERSION) and tree.release not in self._noted

    @cached_property
    def _noted(self) -> frozenset[str]:
        return frozenset(heading.release for file in self.facts.files for heading in file.headings)

    @cached_property
    def _sequels(self) -> Mapping[tuple[int, int], Sequels]:
        by_minor: dict[tuple[int, int], list[Note]] = {
            minor(t.release): [] for t in self.facts.trees
        }
        for note in self.facts.all_notes:
            if note.releases and minor(note.releases[0]) in by_minor:
                by_minor[minor(note.releases[0])].append(note)
        return {key: Sequels(notes, self.statements) for key, notes in by_minor.items()}
