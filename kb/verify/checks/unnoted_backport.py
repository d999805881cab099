"""A cherry-pick that shipped in a patch release without a note."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from ingest.git.repository import Repository
from ingest.notes.records import Heading
from ingest.releases import final, minor, order, previous
from kb.link.families import Family
from kb.link.fixed_lines import product_files
from kb.model.findings import Finding, Severity, finding_id
from kb.model.history import Commit
from kb.model.notes import Note
from kb.verify.audit import Unreadable, cite, numbers
from kb.verify.facts import Facts

NAME = "unnoted-backport"

_NO_NOTE = re.compile(r"\W*(?:none|n/?a|no)?\W*", re.IGNORECASE)
_CVE = re.compile(r"CVE-\d{4}-\d+")


def check(facts: Facts) -> Iterator[Finding]:
    headings = {heading.release: heading for file in facts.files for heading in file.headings}
    patches = {r for r in facts.scope & headings.keys() if order(r).micro and _has_start(r, facts)}
    audited = {release for release in facts.history.traced if final(release) in patches}
    if not (facts.trees.repository and audited):
        return
    audit, unreadable = _Audit(facts, facts.trees.repository), Unreadable(facts, NAME)
    for pick in facts.history.commits:
        if pick.release in audited:
            with unreadable.noted(pick.pr):
                if finding := audit.finding(pick, headings[final(pick.release)]):
                    yield finding
    unreadable.report()


def _has_start(release: str, facts: Facts) -> bool:
    """Without the tag before it, a release seems to bring all that earlier ones did."""
    return facts.trees.get(previous(release) or "") is not None


class _Audit:
    def __init__(self, facts: Facts, repository: Repository) -> None:
        self._repository, self._lineage = repository, facts.lineage
        self._notes = _notes_by_name(facts.all_notes)

    def finding(self, pick: Commit, heading: Heading) -> Finding | None:
        release, family = heading.release, self._lineage.family(pick.pr)
        names: list[int | str] = [*family.members, *_CVE.findall(pick.subject)]
        notes = [note for name in names for note in self._notes.get(name, ()) if note.releases]
        if any(minor(note.releases[0]) == minor(release) for note in notes):
            return None
        if self._lineage.revert(pick.pr, release):
            return None
        reason = self._reason(pick, family, notes)
        if reason is None:
            return None
        originals = [pr for pr in family.originals if pr != pick.pr]
        of = f", a backport of {numbers(originals)}," if originals else ""
        return Finding(
            id=finding_id(NAME, release, str(pick.pr)),
            check=NAME,
            severity=reason[0],
            releases=(release,),
            prs=(*originals, pick.pr),
            term=None,
            suggestion=_own_note(pick),
            message=f"{cite(pick)}{of} shipped in {release} without a note. {reason[1]}",
            checked_against=release,
            sources=(heading.source,),
        )

    def _reason(
        self, pick: Commit, family: Family, notes: list[Note]
    ) -> tuple[Severity, str] | None:
        """Why users should have been told; None when they need not be."""
        if _own_note(pick):
            return Severity.WARNING, "Its merge has a release-note block."
        if pick.release_note is not None or len(family.members) == 1:
            return None
        if not product_files(self._repository, pick):
            return None
        if cited := [note for note in notes if set(note.prs) & set(family.members)]:
            return Severity.WARNING, f"The same change has one in {cited[0].release}."
        return Severity.INFO, f"Its title: {pick.subject}"


def _own_note(pick: Commit) -> str | None:
    return None if _NO_NOTE.fullmatch(pick.release_note or "") else pick.release_note


def _notes_by_name(notes: Iterable[Note]) -> dict[int | str, list[Note]]:
    """Notes by each pull request and CVE that they cite or mention."""
    found: dict[int | str, list[Note]] = defaultdict(list)
    for note in notes:
        mentions = (pr for entry in note.appearances for pr in entry.mentions)
        names: list[int | str] = [*note.prs, *mentions, *note.cves]
        for name in dict.fromkeys(names):
            found[name].append(note)
    return found
