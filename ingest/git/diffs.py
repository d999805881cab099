"""The files that differ between commits, asked for in bulk and without reading their content."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ingest.git.repository import GitError, Repository

Pair = tuple[str, str]
"""A commit before a change, and the commit after it."""

# The commit that heads each answer, or :100644 100644 OLD NEW M<NUL>path<NUL>
_RECORD = re.compile(r"[0-9a-f]+\0|:(\d+) (\d+) (\w+) (\w+) \w\0([^\0]*)\0")
_REGULAR_FILE = "100"
_DIFF_TREE = ("diff-tree", "--stdin", "-r", "--no-renames", "--always")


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
        # git stops at the first missing object, so find the pairs that it can answer by halves.
        half = len(pairs) // 2
        parts = (pairs[:half], pairs[half:]) if half else ()
        return {k: v for part in parts for k, v in changed_files(repository, part).items()}
    answers: list[list[FileChange]] = []
    for old_mode, new_mode, old, new, path in _RECORD.findall(output):
        if path:
            answers[-1].append(FileChange(path, _blob(old_mode, old), _blob(new_mode, new)))
        else:
            answers.append([])
    return dict(zip(pairs, map(tuple, answers), strict=True))


def _lines(pairs: Iterable[Pair]) -> list[str]:
    return [f"{after} {before}" for before, after in pairs]


def _blob(mode: str, blob: str) -> str | None:
    return blob if mode.startswith(_REGULAR_FILE) else None
