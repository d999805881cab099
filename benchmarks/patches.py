"""Made-up patch releases of a real tree. Like a real one, each touches a Go file in a hundred."""

from pathlib import Path

from benchmarks.copies import Copy
from ingest.git.repository import Repository
from ingest.git.trees import read_trees
from ingest.go.syntax import is_hand_written

BASE = "v1.28.7"

_FILES_PER_CHANGED_FILE = 100
# These claims make kb read the new tree's gates, flags and words.
_NOTE = "The `NodeSwap` feature gate is off by default, and `--v` shows `syncLoopIteration`."


def add_patches(copy: Copy, count: int, changelog: Path) -> None:
    with Repository(copy.path) as repository:
        tree = read_trees(repository).get(BASE)
        assert tree
        paths = [path for path in tree.files() if is_hand_written(path)]
        parent = tree.commit
        for number in range(count):
            release, pr = f"v1.28.{8 + number}", 123_000 + number
            touched = paths[number::_FILES_PER_CHANGED_FILE]
            files = {path: (tree.read(path) or b"") + b"\nfunc patched() {}\n" for path in touched}
            copy.commit(parent, release, f"Patch (#{pr})", files)
            parent = f"refs/tags/{release}"
            section = f"# {release}\n\n## Changes by Kind\n\n- {_NOTE} (#{pr}, @kb)\n\n"
            changelog.write_bytes(section.encode() + changelog.read_bytes())
