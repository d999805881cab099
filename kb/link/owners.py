"""From a commit to the pull request that brought it."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence

from ingest.git.log import LogEntry
from kb.link.landings import Landing

Owned = tuple[LogEntry, Landing]
"""A merge or one of its commits, with the landing that it belongs to."""


class Owners:
    """Landings by the ids and titles of their commits."""

    def __init__(self, landings: Sequence[Landing]) -> None:
        self.landings = landings
        self.prs = {landing.pr for landing in landings}
        self._by_title: dict[str, list[Owned]] = defaultdict(list)
        self._by_sha: dict[str, Owned] = {}
        for landing in landings:
            for entry in (*landing.members, landing.entry):
                owned = entry, landing
                self._by_title[entry.message.title].append(owned)
                # Messages in a mirror name commits by their ids in kubernetes/kubernetes.
                self._by_sha[entry.message.upstream or entry.sha] = owned
        self._shas = sorted(self._by_sha)
        self._times = [landing.entry.committed for landing in landings]

    def of_commit(self, sha: str) -> Owned | None:
        """The commit with this id, which may be abbreviated."""
        if sha in self._by_sha:
            return self._by_sha[sha]
        index = bisect_left(self._shas, sha)
        matches = [full for full in self._shas[index : index + 2] if full.startswith(sha)]
        return self._by_sha[matches[0]] if len(matches) == 1 else None

    def titled(self, title: str) -> Sequence[Owned]:
        """The commits with this title, in the order in which they landed."""
        return self._by_title.get(title, ()) if title else ()

    def between(self, first: int, last: int) -> Sequence[Landing]:
        """The landings from one commit time to another, both included."""
        return self.landings[bisect_left(self._times, first) : bisect_right(self._times, last)]
