"""How many of each release's source files a clone lacks the content of."""

from collections.abc import Set
from functools import partial

from ingest.cache import digest
from ingest.declarations.dependencies import DEPENDENCY_FILES
from ingest.declarations.layout import is_own_go, is_script
from ingest.git.tree import MissingObjectError, Tree
from ingest.git.trees import Trees
from ingest.runtime import Runtime


def count_missing_files(trees: Trees, runtime: Runtime) -> dict[str, int]:
    """By release. Files that kb never reads do not count."""
    commits = [tree.commit for tree in trees]
    missing = trees.repository.missing_objects(commits) if trees.repository else set()
    if not missing:
        return {tree.release: 0 for tree in trees}
    shelf = runtime.cache.shelf("missing-files", int, __name__, "ingest.declarations.layout")
    state = digest(*sorted(missing))
    return {
        tree.release: shelf.memo(f"{tree.commit} {state}", partial(_count, tree, missing))
        for tree in trees
    }


def _count(tree: Tree, missing: Set[str]) -> int:
    try:
        paths = [tree.upstream_path(path) for path, blob in tree.files().items() if blob in missing]
    except MissingObjectError:  # A whole folder is missing, with an unknown number of files.
        return len(missing)
    return sum(is_own_go(path) or is_script(path) or path in DEPENDENCY_FILES for path in paths)
