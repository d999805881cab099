"""The pull requests that others revert, from branch names and messages."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from ingest.git.log import LogEntry
from ingest.git.messages import NamedPr, is_partial
from kb.link.ancestry import Ancestry, Holders
from kb.link.essence import essence
from kb.link.landings import Landing, commit_record
from kb.link.owners import Owned, Owners
from kb.model.history import Commit, Relation, RelationKind

# Revert "Keep more log files", [1.25] Revert: "Keep more log files (#114)"
_REVERT_TITLE = re.compile(
    r'(?:\[[^\]]*\][ :-]*)?(?:Revert|(?P<again>Reapply)):? "(?P<title>.*?)(?: \(#\d+\))?"$',
    re.IGNORECASE,
)
_UNDOING = re.compile(r"revert|reapply|restor|undo|roll ?back", re.IGNORECASE)
_SHORTEST_TOPIC_WORD = 4


def declared_reverts(owners: Owners) -> Iterator[Relation]:
    """Only reverts of a whole pull request, or of most of its commits, count."""
    for landing in owners.landings:
        reverts = [entry for entry in (landing.entry, *landing.members) if _is_revert(entry)]
        if reverts and not is_partial(landing.commit.subject):
            for undone in _undone(reverts, landing.entry, landing.holders, owners):
                if undone.pr != landing.pr:
                    yield Relation(landing.pr, RelationKind.REVERTS, undone.pr, undone.basis)


def bare_reverts(ancestry: Ancestry, owners: Owners) -> Iterator[Commit]:
    """Reverts that came by no pull request, each under the number of the one that it undoes."""
    for entry in filter(_is_revert, ancestry.entries.values()):
        if not owners.of_commit(entry.message.upstream or entry.sha):
            holders = ancestry.holders[entry.sha]
            for undone in _undone([entry], entry, holders, owners):
                yield commit_record(entry, undone.pr, ancestry.shipping(holders))


def _is_revert(entry: LogEntry) -> bool:
    message = entry.message
    return bool(message.reverted or message.reverted_commits or _REVERT_TITLE.match(message.title))


def _undone(
    reverts: Iterable[LogEntry], merge: LogEntry, holders: Holders, owners: Owners
) -> Iterator[NamedPr]:
    commits: dict[Landing, list[LogEntry]] = defaultdict(list)
    for revert in reverts:
        yield from revert.message.reverted
        if not revert.message.reverted:
            for commit, owner in _undone_commits(revert, merge.committed, holders, owners):
                commits[owner].append(commit)
    for owner, undone in commits.items():
        most = owner.share({commit.sha for commit in undone}) > 1 / 2
        if most and (not merge.message.upstream or _titles_agree(merge, undone, owner)):
            yield NamedPr(owner.pr, "commit message")


def _undone_commits(revert: LogEntry, when: int, holders: Holders, owners: Owners) -> list[Owned]:
    """The commits that a revert names by id, else the latest on its branch with the title."""
    if by_id := list(filter(None, map(owners.of_commit, revert.message.reverted_commits))):
        return by_id
    match = _REVERT_TITLE.match(revert.message.title)
    if not match:
        return []
    # git calls the revert of a revert "Reapply".
    title = f'Revert "{match["title"]}"' if match["again"] else match["title"]
    earlier = [
        (entry, owner)
        for entry, owner in owners.titled(title)
        if owner.holders & holders and owner.entry.committed <= when
    ]
    return earlier[-1:]


def _titles_agree(merge: LogEntry, undone: Iterable[LogEntry], owner: Landing) -> bool:
    """A mirror shows only some commits of either pull request, so their titles must bear it out."""
    topic = {word for word in essence(owner.commit.subject) if len(word) >= _SHORTEST_TOPIC_WORD}
    on_topic = any(not topic.isdisjoint(essence(commit.message.title)) for commit in undone)
    return on_topic and bool(_UNDOING.search(merge.message.title))
