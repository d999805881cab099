"""The files that differ between commits, asked for in bulk and without reading their content."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from ingest.git.repository import GitError, Repository

T = TypeVar("T")

Pair = tuple[str, str]
"""A commit before a change, and the commit after it."""

# The commit that heads each answer, or :100644 100644 OLD NEW M<NUL>path<NUL>
_RECORD = re.compile(r"[0-9a-f]+\0|:(\d+) (\d+) (\w+) (\w+) \w\0([^\0]*)\0")
_REGULAR_FILE = "100"
_DIFF_TREE = ("diff-tree", "--stdin", "-r", "--no-renames", "--always")
_BARE_PATCH = ("--patch", "--unified=0", "--full-index")


@dataclass(frozen=True, slots=True)
class FileChange:
    """A path with its blob before and after; None where there is no regular file."""

    path: str
    old: str | None
    new: str | None

    @property
    def blobs(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.old, self.new)))


def changed_files(
    repository: Repository, pairs: Sequence[Pair]
) -> dict[Pair, tuple[FileChange, ...]]:
    """The changed files of each pair. A pair whose folders the clone lacks has no entry."""
    if not pairs:
        return {}
    try:
        output = repository.text(*_DIFF_TREE, "--raw", "-z", "--no-abbrev", stdin=_lines(pairs))
    except GitError:
        return _by_halves(changed_files, repository, pairs)
    answers: list[list[FileChange]] = []
    for old_mode, new_mode, old, new, path in _RECORD.findall(output):
        if path:
            answers[-1].append(FileChange(path, _blob(old_mode, old), _blob(new_mode, new)))
        else:
            answers.append([])
    return dict(zip(pairs, map(tuple, answers), strict=True))


def patch_ids(repository: Repository, pairs: Sequence[Pair]) -> dict[Pair, str]:
    """git's patch id of each pair, context aside. An empty or unreadable change has no entry."""
    files = changed_files(repository, pairs)
    blobs = {pair: {b for file in changes for b in file.blobs} for pair, changes in files.items()}
    readable = set(repository.readable(sorted(set().union(*blobs.values()))))
    by_commit = {pair[1]: pair for pair, needed in blobs.items() if needed <= readable}
    try:
        patches = repository.text(*_DIFF_TREE, *_BARE_PATCH, stdin=_lines(by_commit.values()))
    except GitError:  # a copy that lacks blobs without being a partial clone
        return _by_halves(patch_ids, repository, pairs)
    rows = map(str.split, repository.text("patch-id", "--stable", stdin=[patches]).splitlines())
    return {by_commit[commit]: patch_id for patch_id, commit in rows if commit in by_commit}


def _by_halves(
    ask: Callable[[Repository, Sequence[Pair]], dict[Pair, T]],
    repository: Repository,
    pairs: Sequence[Pair],
) -> dict[Pair, T]:
    """git stops at the first missing object, so ask again about fewer pairs."""
    half = len(pairs) // 2
    return ask(repository, pairs[:half]) | ask(repository, pairs[half:]) if half else {}


def _lines(pairs: Iterable[Pair]) -> list[str]:
    return [f"{after} {before}" for before, after in pairs]


def _blob(mode: str, blob: str) -> str | None:
    return blob if mode.startswith(_REGULAR_FILE) else None
