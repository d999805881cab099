"""Reading the few files that say what is served and configurable, generated ones among them."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from ingest.declarations.index import READERS
from ingest.git.extraction import extract
from ingest.git.tree import Tree
from ingest.runtime import Runtime

T = TypeVar("T")


def read_selected(
    tree: Tree,
    paths: Iterable[str],
    extractor: Callable[[bytes], T],
    result: type[T],
    runtime: Runtime,
) -> dict[str, T]:
    """The extractor's result for each of these files that the clone has, cached by blob."""
    files = tree.files()
    blobs = {path: files[path] for path in paths if path in files}
    shelf = runtime.cache.shelf(extractor.__name__, result, *READERS)
    label = f"Reading declarations of {tree.release}"
    results = extract(tree.repository, blobs.values(), extractor, shelf, runtime, label)
    return {path: results[blob] for path, blob in blobs.items() if blob in results}
