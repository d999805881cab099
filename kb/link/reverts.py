"""The pull requests that others revert, from branch names and messages."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ingest.git.log import LogEntry
from ingest.git.messages import is_partial
from kb.link.landings import Landing
from kb.link.owners import Owned, Owners
from kb.model.history import Relation, RelationKind

# Revert "Keep more log files", [1.25] Revert: "Keep more log files (#114)"
_REVERT_TITLE = re.compile(
    r'(?:\[[^\]]*\][ :-]*)?(?:Revert|Reapply):? "(.*?)(?: \(#\d+\))?"$', re.IGNORECASE
)


def declared_reverts(owners: Owners) -> Iterator[Relation]:
    """Only reverts of a whole pull request, or of most of its commits, count."""
    for landing in owners.landings:
        entries = (landing.entry, *landing.members)
        reverting = [entry for entry in entries if _is_revert(entry)]
        if not reverting or is_partial(landing.commit.subject):
            continue
        undone: dict[Landing, set[str]] = defaultdict(set)
        for entry in reverting:
            for mention in entry.message.reverted:
                if mention.pr != landing.pr:
                    yield Relation(landing.pr, RelationKind.REVERTS, mention.pr, mention.basis)
            if not entry.message.reverted:
                for commit, owner in _undone_commits(entry, landing, owners):
                    undone[owner].add(commit.sha)
        for owner, shas in undone.items():
            if owner.pr != landing.pr and owner.share(shas) > 1 / 2:
                yield Relation(landing.pr, RelationKind.REVERTS, owner.pr, "commit message")


def _is_revert(entry: LogEntry) -> bool:
    message = entry.message
    return bool(message.reverted or message.reverted_commits or _REVERT_TITLE.match(message.title))


def _undone_commits(revert: LogEntry, landing: Landing, owners: Owners) -> list[Owned]:
    """The commits that a revert names by id, else the latest on its branch with the title."""
    if by_id := list(filter(None, map(owners.of_commit, revert.message.reverted_commits))):
        return by_id
    match = _REVERT_TITLE.match(revert.message.title)
    if not match:
        return []
    # git calls the revert of a revert "Reapply".
    title = f'Revert "{match[1]}"' if "reapply" in match[0][: match.start(1)].lower() else match[1]
    earlier = [
        (entry, owner)
        for entry, owner in owners.titled(title)
        if owner.holders & landing.holders and owner.entry.committed <= landing.entry.committed
    ]
    return earlier[-1:]
