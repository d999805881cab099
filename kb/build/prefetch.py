"""Files that stages read one tree at a time, fetched for all trees in one go."""

import re
from collections.abc import Sequence

from ingest.declarations.dependencies import DEPENDENCY_FILES
from ingest.git.clone import Clone
from ingest.git.trees import Trees
from kb.rules.definition import Rule

_BLOB = re.compile(r"blob (\w+)\t")


def prefetch(trees: Trees, rules: Sequence[Rule]) -> None:
    """Without this, each of hundreds of releases would cost requests of its own."""
    if not isinstance(clone := trees.repository, Clone):
        return
    bound = (binding for rule in rules for part in rule.parts for binding in part.bindings)
    folders = sorted({f"{binding.path.rpartition('/')[0]}/" for binding in bound})
    blobs: set[str] = set()
    for tree in trees:
        paths = [*DEPENDENCY_FILES, *filter(None, map(tree.local_path, folders))]
        blobs.update(_BLOB.findall(clone.text("ls-tree", tree.commit, "--", *paths)))
    clone.fetch(blobs)
