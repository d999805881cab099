"""The changed symbols of 300 real commits, against PyDriller's `changed_methods`, in CPU time."""

import os
import subprocess
import tempfile
from collections.abc import Callable, Sequence

import pydriller

from benchmarks.data import real_data
from benchmarks.measure import Ratio
from ingest.git.diffs import Pair
from ingest.git.repository import Repository
from ingest.runtime import Runtime
from kb.link.changes import read_changes
from kb.model.history import Commit

_COMMITS = 300


def run() -> list[Ratio]:
    with tempfile.TemporaryDirectory() as clone:  # PyDriller writes to a repository's settings
        mirror = real_data("KB_MIRRORS") / "apiserver"
        subprocess.run(["git", "clone", "-q", "--shared", "-n", mirror, clone], check=True)
        with Repository(clone) as repository:
            listing = ("--no-merges", "--parents", f"--max-count={_COMMITS}", "v0.28.0")
            rows = map(str.split, repository.text("rev-list", *listing).splitlines())
            pairs = [(parent, commit) for commit, parent in rows]
        ours, theirs = (_cpu_seconds(work, clone, pairs) for work in (_kb, _pydriller))
    return [Ratio("changed symbols / PyDriller, CPU", ours, theirs, 0.2)]


def _kb(clone: str, pairs: Sequence[Pair]) -> int:
    """This finds the changed and the calling tests too."""
    commits = [Commit(sha, 0, None, base=base) for base, sha in pairs]
    with Repository(clone) as repository, Runtime() as runtime:
        return sum(len(change.symbols) for change in read_changes(repository, commits, runtime))


def _pydriller(clone: str, pairs: Sequence[Pair]) -> int:
    git = pydriller.Git(clone)
    files = (file for _, sha in pairs for file in git.get_commit(sha).modified_files)
    found = sum(len(file.changed_methods) for file in files if file.filename.endswith(".go"))
    git.clear()
    return found


def _cpu_seconds(
    work: Callable[[str, Sequence[Pair]], int], clone: str, pairs: Sequence[Pair]
) -> float:
    """With that of the git processes that it starts."""
    start = sum(os.times()[:4])
    assert work(clone, pairs) > _COMMITS
    return sum(os.times()[:4]) - start
