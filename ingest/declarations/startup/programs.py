"""The programs of a tree, each walked from its `main` unless an earlier walk still holds."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial

from ingest import releases
from ingest.cache import digest
from ingest.declarations.index import READERS
from ingest.declarations.layout import KUBECTL_LIBRARY, local_folder, parent, program_name
from ingest.declarations.linkage import Linkage, linked
from ingest.declarations.records import CommandLine
from ingest.declarations.startup.code import Reads, TreeCode
from ingest.git.tree import Tree
from ingest.runtime import Runtime


@dataclass
class _Walked:
    """A result, with all that it depends on besides its key."""

    accepted: CommandLine
    reads: Reads
    digests: dict[str, str]


class TreePrograms:
    def __init__(self, tree: Tree, linkages: Mapping[str, Linkage], runtime: Runtime) -> None:
        self._tree, self._linkages, self._runtime = tree, linkages, runtime
        self._folder_of = cache(partial(local_folder, tree))
        self._imported: dict[str, list[str]] = {}

    @cached_property
    def starts(self) -> dict[str, tuple[str, str]]:
        """By program: the package and the function in which it starts."""
        upstream = self._tree.upstream_path
        found = {
            name: (folder, "main")
            for folder, linkage in sorted(self._linkages.items())
            if linkage.has_main and (name := program_name(upstream(folder).rstrip("/")))
        }
        library = self._tree.local_path(KUBECTL_LIBRARY[0]) or ""
        if self._tree.mirror and library and library in self._linkages:
            found["kubectl"] = library, KUBECTL_LIBRARY[1]
        return found

    @cached_property
    def packages(self) -> dict[str, dict[str, None]]:
        """By program: the packages that it is linked from, each after those that it imports."""
        return {name: linked(start[0], self._imports_of) for name, start in self.starts.items()}

    def command_lines(self) -> Iterator[CommandLine]:
        shelf = self._runtime.cache.shelf("command-lines", _Walked, *READERS)
        code = TreeCode(self._tree)
        for name, start in self.starts.items():
            early = [folder for folder in self.packages[name] if self._may_start_early(folder)]
            # The minor only keeps release branches from taking each other's place in the cache.
            minor = releases.minor_name(self._tree.release)
            below = (folder for folder in self._linkages if parent(folder) == start[0])
            key = digest(name, *start, minor, *early, *sorted({*self.packages[name], *below}))
            walked = shelf.get([key]).get(key)
            if walked is None or not code.answers_alike(walked.reads, walked.digests):
                code.forget_reads()
                accepted = self._walk(name, early, code)
                walked = _Walked(accepted, code.reads, {f: code.digest(f) for f in code.reads})
                accepted.lacking, code.reads = sorted(code.lacking), {}
                if not code.lacking:
                    shelf.put({key: walked})
            yield walked.accepted

    def _imports_of(self, folder: str) -> list[str]:
        if folder not in self._imported:
            paths = self._linkages.get(folder, Linkage()).imports
            folders = (self._folder_of(path) for path in paths)
            self._imported[folder] = [folder for folder in folders if folder is not None]
        return self._imported[folder]

    def _may_start_early(self, folder: str) -> bool:
        linkage = self._linkages.get(folder)
        return linkage.has_early_flags if linkage else folder.startswith("vendor/")

    def _versions_of(self, packages: Iterable[str], folder: str) -> list[str]:
        """A package of API types, and those with the same last name that import it."""
        version = "/" + folder.rpartition("/")[2]
        namesakes = (other for other in packages if other.endswith(version))
        return [folder, *(other for other in namesakes if folder in self._imports_of(other))]

    def _walk(self, name: str, early: Sequence[str], code: TreeCode) -> CommandLine:
        # Imported here, since most runs of kb only read a knowledge base or the cache.
        from ingest.declarations.startup.walk import walk_program

        versions_of = partial(self._versions_of, self.packages[name])
        return walk_program(name, self.starts[name], early, code, versions_of)
