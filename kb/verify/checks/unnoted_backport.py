"""A cherry-pick, or a fix merged straight into the branch, that a patch shipped without a note."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from itertools import takewhile

from ingest.git.repository import Repository
from ingest.git.trees import Trees
from ingest.notes.records import Heading
from ingest.releases import final, in_order, minor, order, previous
from kb.link.families import Family
from kb.link.fixed_lines import product_files
from kb.model.findings import Finding, Severity, finding_id
from kb.model.history import Commit
from kb.model.notes import Note
from kb.verify.audit import Unreadable, cite, numbers
from kb.verify.facts import Facts

NAME = "unnoted-backport"

_NO_NOTE = re.compile(r"\W*(?:none|n/?a|no)?\W*", re.IGNORECASE)
_SECURITY = re.compile(r"CVE-|vulnerab|security (?:fix|issue|patch)", re.IGNORECASE)
_CVE = re.compile(r"CVE-\d{4}-\d+")


def check(facts: Facts) -> Iterator[Finding]:
    if not facts.trees.repository:
        return
    headings = {heading.release: heading for file in facts.files for heading in file.headings}
    traced = {final(release) for release in facts.history.traced}
    patches = in_order(r for r in facts.scope & headings.keys() & traced if order(r).micro)
    spans = {release: _releases_told_by(release, headings, facts.trees) for release in patches}
    if skipped := [release for release in patches if not spans[release]]:
        facts.runtime.reporter.warn(
            f"{NAME} is unchecked for {', '.join(skipped)}: the clone lacks the tag of the release "
            "before. Fetch its tags, or give the notes back to a release that it has."
        )
    audited = {told: release for release in patches for told in spans[release]}
    audit, unreadable = _BackportAudit(facts, facts.trees.repository), Unreadable(facts, NAME)
    for pick in facts.history.commits:
        if pick.release and (release := audited.get(final(pick.release))):
            with unreadable.noted(pick.pr):
                if finding := audit.finding(pick, headings[release]):
                    yield finding
    unreadable.report()


def _releases_told_by(release: str, listed: Container[str], trees: Trees) -> list[str]:
    """The release, and those before it that the changelog skips. Empty if no tag marks the start.

    Without the tag before it, a release seems to bring all that earlier ones did. That does no
    harm if the notes go back to the last tag, since a note anywhere in the minor counts.
    """
    earlier = [previous(release) or ""]
    while order(earlier[-1]).micro and not (earlier[-1] in listed and trees.get(earlier[-1])):
        earlier.append(previous(earlier[-1]) or "")
    if earlier[-1] in listed and trees.get(earlier[-1]):
        return [release, *takewhile(lambda each: each not in listed, earlier)]
    return [release] if trees.get(earlier[0]) else []


class _BackportAudit:
    def __init__(self, facts: Facts, repository: Repository) -> None:
        self._repository, self._lineage, self._trees = repository, facts.lineage, facts.trees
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
        if len(family.members) == 1 and not pick.mainline:
            of = ", merged straight into the branch,"
        shipped_in = final(pick.release or release)
        if (before := previous(shipped_in)) and not self._trees.get(before):
            shipped_in += f" or before (the clone has no tag {before})"
        return Finding(
            id=finding_id(NAME, release, str(pick.pr)),
            check=NAME,
            severity=reason[0],
            releases=(release,),
            prs=(*originals, pick.pr),
            term=None,
            suggestion=_own_note(pick),
            message=f"{cite(pick)}{of} shipped in {shipped_in} without a note. {reason[1]}",
            checked_against=release,
            sources=(heading.source,),
        )

    def _reason(
        self, pick: Commit, family: Family, notes: list[Note]
    ) -> tuple[Severity, str] | None:
        """Why users should have been told; None when they need not be."""
        if _own_note(pick):
            return Severity.WARNING, "Its merge has a release-note block."
        if pick.release_note is not None or (pick.mainline and len(family.members) == 1):
            return None
        if not product_files(self._repository, pick):
            return None
        if cited := [note for note in notes if set(note.prs) & set(family.members)]:
            return Severity.WARNING, f"The same change has one in {cited[0].release}."
        severity = Severity.WARNING if _SECURITY.search(pick.subject) else Severity.INFO
        return severity, f"Its title: {pick.subject}"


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
