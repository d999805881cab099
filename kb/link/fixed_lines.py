"""The lines that a commit added and removed, and whether another tree has them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ingest.git.diffs import FileChange, changed_files
from ingest.git.repository import Repository
from ingest.git.tree import MissingObjectError, Tree
from ingest.go.paths import is_test_path
from ingest.go.syntax import is_generated, is_vendored
from kb.model.history import Commit

# Lists of dependencies, build files, tools, fixtures and prose: none of it is what a change does.
_INCIDENTAL = re.compile(
    r"""
    (?:^|/) (?: go\.(?:mod|sum|work) | go\.work\.sum | BUILD(?:\.bazel)? | OWNERS\w* ) $
    | (?:^|/) (?: testdata | docs | LICENSES | openapi-spec ) /
    | \.md $ | ^hack/
    """,
    re.VERBOSE,
)
# Comments, imports, and lines such as "})" or "return err" that stand everywhere.
_COMMONPLACE = re.compile(rb'//.*|#.*|(?:\w+ )?"[\w./-]+"|.{0,11}')


@dataclass(frozen=True, slots=True)
class FileLines:
    """The distinctive lines that only one side of a file's change has, with spacing evened out."""

    path: str
    added: frozenset[bytes]
    removed: frozenset[bytes]


def is_product(path: str) -> bool:
    """Whether a change to this file is one that users can notice."""
    return not (is_test_path(path) or is_vendored(path) or _INCIDENTAL.search(path))


def product_files(repository: Repository, commit: Commit) -> list[FileChange]:
    """The hand-written files of the product that a commit changed."""
    pairs = [(commit.base, commit.sha)] if commit.base else []
    for files in changed_files(repository, pairs).values():
        return [file for file in files if is_product(file.path) and not is_generated(file.path)]
    raise MissingObjectError(f"the clone lacks what #{commit.pr} changed")


def changed_lines(repository: Repository, commit: Commit) -> list[FileLines]:
    files = product_files(repository, commit)
    contents = dict(repository.blobs(blob for file in files for blob in file.blobs))
    found = []
    for file in files:
        if any(blob not in contents for blob in file.blobs):
            raise MissingObjectError(f"the clone lacks the content of {file.path}")
        old, new = (
            distinctive_lines(contents[blob] if blob else b"") for blob in (file.old, file.new)
        )
        found.append(FileLines(file.path, frozenset(new - old), frozenset(old - new)))
    return found


def distinctive_lines(source: bytes) -> set[bytes]:
    return {line for line in _evened(source) if not _COMMONPLACE.fullmatch(line)}


def applied_share(change: list[FileLines], tree: Tree) -> float | None:
    """How much of a change a tree has; None when no line can tell.

    Added lines decide where there are any: a line may also be missing because it was never there.
    """
    present = [(lines, distinctive_lines(tree.read(lines.path) or b"")) for lines in change]
    if added := sum(len(lines.added) for lines in change):
        return sum(len(lines.added & there) for lines, there in present) / added
    if removed := sum(len(lines.removed) for lines in change):
        return sum(len(lines.removed - there) for lines, there in present) / removed
    return None


def first_line(source: bytes, lines: frozenset[bytes]) -> int:
    """The number of the first of these lines in a file; 1 if it has none of them."""
    return next((number for number, line in enumerate(_evened(source), 1) if line in lines), 1)


def _evened(source: bytes) -> Iterator[bytes]:
    return (b" ".join(line.split()) for line in source.split(b"\n"))
