"""Listing every declaration of every tree, linked to a note or not."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Set

from ingest.git.trees import Trees
from ingest.runtime import Runtime
from kb.link.symbol_index import changed_names
from kb.model.symbol_directory import DirectoryEntry, SymbolDirectory


def symbol_directory(trees: Trees, runtime: Runtime) -> SymbolDirectory:
    return SymbolDirectory.of(_entries(trees, runtime))


def _entries(trees: Trees, runtime: Runtime) -> Iterator[DirectoryEntry]:
    """What the clone lacks in one release counts as not seen there, and ends an entry."""
    # By path and name: the release since which the file has had it.
    seen_since: dict[str, dict[str, str]] = defaultdict(dict)
    previous = ""
    for tree, (files, names) in zip(trees, changed_names(trees, runtime), strict=True):
        if files is None:
            for path, since in seen_since.items():
                yield from _ended(path, since, since.keys(), previous)
            previous = ""
            continue
        if not previous:
            seen_since |= {
                path: dict.fromkeys(had, tree.release) for path, had in seen_since.items()
            }
        for file in files:
            now = set(filter(_is_go_name, names.get(file.new or "", ())))
            since = seen_since[file.path]
            yield from _ended(file.path, since, since.keys() - now, previous)
            seen_since[file.path] = {name: since.get(name, tree.release) for name in now}
        previous = tree.release
    for path, since in seen_since.items():
        yield from _ended(path, since, since.keys(), previous)


def _ended(
    path: str, since: Mapping[str, str], names: Set[str], last: str
) -> Iterator[DirectoryEntry]:
    """No entry without `last`: the tree before could not be listed, which has ended them all."""
    if not last:
        return
    by_first = defaultdict(list)
    for name in sorted(names):
        by_first[since[name]].append(name)
    yield from ((path, first, last, group) for first, group in by_first.items())


def _is_go_name(name: str) -> bool:
    """Not the text of a Ginkgo spec, nor the blank name."""
    return name != "_" and name.replace(".", "", 1).isidentifier()
