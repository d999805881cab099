"""Whether a word occurs in a tree at all: absence confirms a removal, presence excuses a name.

Words are cached for a group of folders, not for a file. That drops most repeats, so that a tree
loads quickly, while a patch release still changes few groups.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from itertools import chain, repeat
from typing import NamedTuple

from ingest.cache import digest
from ingest.declarations.layout import is_own_go, is_script, is_test_or_example
from ingest.declarations.records import Origin, Place
from ingest.declarations.words import WordCollector, line_of
from ingest.git.repository import Repository
from ingest.git.tree import STAGING, Tree
from ingest.runtime import Runtime, in_batches

_READERS = (__name__, "ingest.declarations.words", "ingest.go.syntax")
_GROUP_DEPTH = 3
_GROUPS_PER_BATCH = 60
_WEAKEST_FIRST = tuple(reversed(Origin))


class _Source(NamedTuple):
    origin: Origin
    path: str
    blob: str


_Group = list[tuple[_Source, str | None]]
"""Files with the words that they add; None for a file that the clone lacks."""


class TreeVocabulary:
    """Implements `WordIndex`."""

    def __init__(self, tree: Tree, runtime: Runtime) -> None:
        self._tree, self._runtime = tree, runtime

    @cached_property
    def unread(self) -> tuple[str, ...]:
        return tuple(sorted(file.path for file, words in self._files if words is None))

    def origin(self, word: str) -> Origin | None:
        file = self._index.get(word)
        return file.origin if file else None

    def place(self, word: str) -> Place | None:
        if file := self._index.get(word):
            for _, source in self._tree.repository.blobs([file.blob]):
                return Place(file.path, line_of(word, source, file.origin))
        return None

    def paths(self, word: str) -> list[str]:
        """In each group of folders that has the word outside comments, the first file with it."""
        return [
            file.path
            for file, words in self._files
            if file.origin is not Origin.COMMENT and words and f" {word} " in f" {words} "
        ]

    def words(self) -> Mapping[str, Origin]:
        return self._origins

    @cached_property
    def _origins(self) -> dict[str, Origin]:
        return {word: self._index[word].origin for word in sorted(self._index)}

    @cached_property
    def _index(self) -> dict[str, _Source]:
        index: dict[str, _Source] = {}
        for file, words in sorted(self._files, key=lambda f: _WEAKEST_FIRST.index(f[0].origin)):
            index.update(zip((words or "").split(), repeat(file)))
        return index

    @cached_property
    def _files(self) -> _Group:
        groups = dict(_groups(self._tree))
        shelf = self._runtime.cache.shelf("words", _Group, *_READERS)
        read = shelf.get(groups)
        new = [(key, files) for key, files in groups.items() if key not in read]
        repository = self._tree.repository
        readable = set(repository.readable(file.blob for _, files in new for file in files))
        work = [(key, files, {f.blob for f in files} & readable) for key, files in new]
        batches = in_batches(work, _GROUPS_PER_BATCH)
        label = f"Reading the words of {self._tree.release}"
        for batch in self._runtime.map(partial(_read_groups, repository), batches, label):
            shelf.put({key: group for key, group in batch.items() if _is_whole(group)})
            read |= batch
        return [entry for key in groups for entry in read[key]]


def _groups(tree: Tree) -> Iterator[tuple[str, list[_Source]]]:
    """The files that have words, by a key that changes when one of a group's does."""
    groups: dict[str, list[_Source]] = {}
    for path, blob in tree.files().items():
        if found := _group_and_origin(tree.upstream_path(path)):
            groups.setdefault(found[0], []).append(_Source(found[1], path, blob))
    return ((digest(" ".join(chain(*files))), files) for files in groups.values())


@lru_cache(maxsize=1 << 16)
def _group_and_origin(path: str) -> tuple[str, Origin] | None:
    if is_own_go(path):
        origin = Origin.TEST if is_test_or_example(path) else Origin.CODE
    elif is_script(path):
        origin = Origin.SCRIPT
    else:
        return None
    module_depth = STAGING.count("/") + 2 if path.startswith(STAGING) else 0
    return "/".join(path.split("/")[:-1][: module_depth + _GROUP_DEPTH]), origin


def _read_groups(
    repository: Repository, groups: Sequence[tuple[str, list[_Source], set[str]]]
) -> dict[str, _Group]:
    with repository:
        return {key: _words(files, dict(repository.stream(blobs))) for key, files, blobs in groups}


def _words(files: list[_Source], sources: Mapping[str, bytes]) -> _Group:
    collector = WordCollector()
    group: _Group = []
    for file in files:
        if file.blob in sources:
            found = collector.add(sources[file.blob], file.origin).items()
            group += ((file._replace(origin=origin), words) for origin, words in found if words)
        else:
            group.append((file, None))
    return group


def _is_whole(group: _Group) -> bool:
    return all(words is not None for _, words in group)
