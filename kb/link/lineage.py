"""Questions about a history: a change's family, and whether it stands in a release."""

from collections import defaultdict
from collections.abc import Iterator

from kb.link.families import Family, family
from kb.model.history import Commit, History, Relation, RelationKind


class Lineage:
    """A history, indexed by pull request."""

    def __init__(self, history: History) -> None:
        self.history = history
        self._commits: dict[int, list[Commit]] = defaultdict(list)
        self._relations: dict[int, list[Relation]] = defaultdict(list)
        self._position = {commit.sha: index for index, commit in enumerate(history.commits)}
        for commit in history.commits:
            self._commits[commit.pr].append(commit)
        for relation in history.relations:
            self._relations[relation.pr].append(relation)
            self._relations[relation.target].append(relation)

    def relations(self, pr: int) -> list[Relation]:
        """The relations that have this pull request at either end."""
        return self._relations.get(pr, [])

    def family(self, pr: int) -> Family:
        return family(pr, self.relations)

    def own_commits(self, pr: int) -> list[Commit]:
        return self._commits.get(pr, [])

    def commits(self, pr: int) -> list[Commit]:
        """The commits of its whole family, in the order in which they landed."""
        members = self.family(pr).members if self.relations(pr) else (pr,)
        commits = (commit for member in members for commit in self.own_commits(member))
        return sorted(commits, key=lambda commit: self._position[commit.sha])

    def carriers(self, pr: int, release: str) -> list[Commit]:
        """The commits that brought its change to a release, reverted since or not."""
        return [commit for commit in self.commits(pr) if commit.is_in(release)]

    def revert(self, pr: int, release: str) -> Commit | None:
        """The commit that took its change out before a release, unless the change came back."""
        carriers = self.carriers(pr, release)
        if not carriers:
            return None
        last = carriers[-1]
        bare = (commit for commit in self.history.bare_reverts if commit.pr == last.pr)
        standing = (
            commit
            for reverter in self._reverters(pr)
            for commit in self.carriers(reverter, release)
            if self._position[commit.sha] > self._position[last.sha]
            and not self.revert(reverter, release)
        )
        return next(standing, None) or next((c for c in bare if c.is_in(release)), None)

    def _reverters(self, pr: int) -> Iterator[int]:
        for member in self.family(pr).members:
            for relation in self.relations(member):
                if relation.kind is RelationKind.REVERTS and relation.target == member:
                    yield relation.pr
