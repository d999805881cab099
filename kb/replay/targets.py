"""Which commits to replay, and which of their tests."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from ingest.errors import InputError
from ingest.git.repository import Repository
from ingest.runtime import Runtime
from kb.link.changes import read_changes
from kb.model.code import LinkedTest
from kb.model.history import Commit
from kb.query.base import KnowledgeBase
from kb.query.names import NotFoundError

_SHARD = re.compile(r"\s*(\d{1,6})\s*/\s*(\d{1,6})\s*")


@dataclass(frozen=True, slots=True)
class Target:
    commit: Commit
    tests: tuple[LinkedTest, ...]
    unread: tuple[str, ...]
    """Why there may be more tests than these."""


@dataclass(frozen=True, slots=True)
class Shard:
    """The `index`-th of `count` parts of the work, counted from 1."""

    index: int = 1
    count: int = 1

    @classmethod
    def parse(cls, text: str) -> Self:
        match = _SHARD.fullmatch(text)
        if not match or not 1 <= int(match[1]) <= int(match[2]):
            raise InputError(f"--shard {text} is not I/N with I from 1 to N, such as 2/4.")
        return cls(int(match[1]), int(match[2]))

    def of(self, targets: Sequence[Target]) -> list[Target]:
        """This shard's pull requests. Those with tests are dealt first, so that shards are even."""
        ordered = sorted(targets, key=lambda target: (not target.tests, target.commit.pr))
        prs = list(dict.fromkeys(target.commit.pr for target in ordered))
        mine = set(prs[self.index - 1 :: self.count])
        return [target for target in ordered if target.commit.pr in mine]


def commits_of_pr(base: KnowledgeBase, pr: str) -> list[Commit]:
    """The PR's own commit. Where the history lacks it, its original's or a backport's stands in."""
    trace = base.trace(pr)
    if not trace.commits:
        raise InputError(
            f"the knowledge base has no commit of #{trace.pr} or of a backport. "
            "Build it with a --repo that has the history."
        )
    return [min(trace.commits, key=lambda c: (c.pr != trace.pr, c.pr not in trace.originals))]


def commits_of_release(base: KnowledgeBase, name: str) -> list[Commit]:
    """The commits by which a release got the changes that its notes cite."""
    release = base.release(name)
    commits: dict[str, Commit] = {}
    for pr in sorted({pr for note in release.notes for pr in note.prs}):
        with suppress(NotFoundError):
            held = (c for c in base.trace(pr).commits if c.is_in(release.kubernetes or "0"))
            commits |= {commit.sha: commit for commit in held}
    if not commits:
        raise InputError(
            f"the knowledge base has no commit behind the notes of {release.name}. "
            "Build it with a --repo that has the history."
        )
    return list(commits.values())


def read_targets(repository: Repository, commits: Sequence[Commit]) -> list[Target]:
    """Each commit with the tests that it added or changed."""
    for commit in commits:
        if repository.resolve(commit.sha) is None:
            raise InputError(
                f"{repository.path} lacks commit {commit.sha[:12]} of #{commit.pr}. "
                "Pass the --repo that the knowledge base was built from."
            )
    changes = read_changes(repository, commits, Runtime())
    return [
        Target(commit, change.tests, change.unchecked)
        for commit, change in zip(commits, changes, strict=True)
    ]
