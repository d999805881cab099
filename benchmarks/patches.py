"""A made-up patch release of a real tree. Like a real one, it touches a Go file in a hundred."""

from pathlib import Path

from benchmarks.copies import Copy
from ingest.git.repository import Repository
from ingest.git.trees import read_trees
from ingest.go.syntax import is_hand_written

_BASE, _RELEASE, _PR = "v1.28.7", "v1.28.8", 123_000
_FILES_PER_CHANGED_FILE = 100
# These claims make kb read the new tree's gates, flags and words.
_NOTE = "The `NodeSwap` feature gate is off by default, and `--v` shows `syncLoopIteration`."


def add_patch(copy: Copy, changelog: Path) -> None:
    with Repository(copy.path) as repository:
        tree = read_trees(repository).get(_BASE)
        assert tree
        touched = list(filter(is_hand_written, tree.files()))[::_FILES_PER_CHANGED_FILE]
        files = {path: (tree.read(path) or b"") + b"\nfunc patched() {}\n" for path in touched}
    copy.commit(tree.commit, _RELEASE, f"Patch (#{_PR})", files)
    section = f"# {_RELEASE}\n\n## Changes by Kind\n\n- {_NOTE} (#{_PR}, @kb)\n\n"
    changelog.write_bytes(section.encode() + changelog.read_bytes())
