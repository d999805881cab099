"""The commit by which each pull request landed, and the commits that it brought."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from ingest.git.log import LogEntry
from kb.link.ancestry import Ancestry, Holders, Shipping
from kb.model.history import Commit


@dataclass(frozen=True, slots=True, eq=False)
class Landing:
    """A pull request's arrival on one branch."""

    commit: Commit
    entry: LogEntry
    members: tuple[LogEntry, ...]
    """The pull request's own commits, newest first. A squash is its own only member."""
    holders: Holders

    @property
    def pr(self) -> int:
        return self.commit.pr

    def share(self, shas: Collection[str]) -> float:
        """How much of it these commits are. The merge stands for all of it."""
        own = [member.sha for member in self.members if len(member.parents) == 1]
        if self.entry.sha in shas or not own:
            return 1
        return sum(sha in shas for sha in own) / len(own)


def find_landings(ancestry: Ancestry, *, mirror: bool) -> list[Landing]:
    """Every landing, in the order in which they were committed."""
    finder = _Finder(ancestry, mirror)
    landings = finder.landings()
    if mirror:
        landings = _without_copies(landings, ancestry)
    depths = ancestry.depths()
    return sorted(landings, key=lambda x: (x.entry.committed, depths[x.entry.sha], x.entry.sha))


def commit_record(
    entry: LogEntry, pr: int, shipping: Shipping, oldest: LogEntry | None = None
) -> Commit:
    """`oldest` is the first of the commits in a row that the entry stands for."""
    return Commit(
        sha=entry.sha,
        pr=pr,
        subject=entry.message.title,
        date=datetime.fromtimestamp(entry.committed, UTC).date().isoformat(),
        upstream=entry.message.upstream,
        base=next(iter((oldest or entry).parents), None),
        release_note=entry.message.release_note,
        **shipping._asdict(),
    )


class _Finder:
    def __init__(self, ancestry: Ancestry, mirror: bool) -> None:
        self._ancestry, self._entries, self._mirror = ancestry, ancestry.entries, mirror
        self._trunk = self._find_trunk()
        self._taken: set[str] = set()
        # A mirror's own pull requests have no trailer, and numbers that mean something else.
        self._numbered = [
            entry
            for entry in self._entries.values()
            if entry.message.pr and (entry.message.upstream or not mirror)
        ]
        self._on_master = {e.message.pr for e in self._numbered if self._is_mainline(e)}

    def landings(self) -> list[Landing]:
        on_trunk = [entry for entry in self._numbered if entry.sha in self._trunk]
        merges = [self._landing(e) for e in reversed(on_trunk) if not e.message.squash]
        squashes = [e for e in on_trunk if e.message.squash and e.sha not in self._taken]
        # Merges inside a pull request are those of a feature branch, or of somebody's fork.
        numbers = {entry.message.pr for entry in on_trunk}
        inner = [e for e in self._numbered if e.message.pr not in numbers and len(e.parents) > 1]
        return merges + [self._landing(entry) for entry in squashes + inner]

    def _find_trunk(self) -> set[str]:
        """The commits made on master or a release branch, as opposed to inside a pull request."""
        trunk = set(self._ancestry.tips)
        for entry in self._entries.values():
            if entry.sha in trunk:
                trunk.update(entry.parents[:1] if entry.message.pr else entry.parents)
        return trunk

    def _landing(self, entry: LogEntry) -> Landing:
        oldest = entry
        if len(entry.parents) > 1:
            members = tuple(self._merged(entry))
        elif entry.message.squash or not self._mirror:
            members = (entry,)
        else:
            members = tuple(self._flattened(entry))
            oldest = members[-1] if members else entry
        holders = self._ancestry.holders[entry.sha]
        assert entry.message.pr
        commit = commit_record(entry, entry.message.pr, self._ancestry.shipping(holders), oldest)
        return Landing(commit, entry, members, holders)

    def _merged(self, merge: LogEntry) -> Iterator[LogEntry]:
        waiting = list(merge.parents[1:])
        while waiting:
            sha = waiting.pop()
            if sha in self._entries and sha not in self._trunk and sha not in self._taken:
                self._taken.add(sha)
                waiting += self._entries[sha].parents
                yield self._entries[sha]

    def _flattened(self, merge: LogEntry) -> Iterator[LogEntry]:
        """The publishing bot often writes a merge as its commits in a row, then an empty commit."""
        entry = merge
        while entry.parents and entry.parents[0] in self._entries:
            entry = self._entries[entry.parents[0]]
            if not self._is_plain(entry):
                return
            self._taken.add(entry.sha)
            yield entry

    def _is_plain(self, entry: LogEntry) -> bool:
        message = entry.message
        if len(entry.parents) != 1 or message.merges_master or not message.upstream:
            return False
        picked_squash = (
            message.squash and message.pr in self._on_master and not self._is_mainline(entry)
        )
        return message.pr is None or picked_squash

    def _is_mainline(self, entry: LogEntry) -> bool:
        return self._ancestry.shipping(self._ancestry.holders[entry.sha]).mainline


def _without_copies(landings: list[Landing], ancestry: Ancestry) -> list[Landing]:
    """One landing for each upstream commit, held wherever any copy of it is.

    While a young release branch follows master, the bot copies master's commits onto it, and often
    leaves out their merges.
    """
    copies: dict[str | None, list[str]] = defaultdict(list)
    for entry in ancestry.entries.values():
        copies[entry.message.upstream].append(entry.sha)
    copies.pop(None, None)
    unique: dict[str | None, Landing] = {}
    for landing in sorted(landings, key=lambda landing: not landing.commit.mainline):
        if landing.commit.upstream in unique:
            continue
        marks = (landing.entry, *landing.members[:1])
        holders = ancestry.holding_any(sha for e in marks for sha in copies[e.message.upstream])
        commit = replace(landing.commit, **ancestry.shipping(holders)._asdict())
        unique[commit.upstream] = replace(landing, commit=commit, holders=holders)
    return list(unique.values())
