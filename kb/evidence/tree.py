"""A release's source code as evidence."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from ingest.declarations.reader import Declarations, grouped
from ingest.declarations.records import Origin, Place
from ingest.git.tree import Tree
from ingest.releases import minor_name
from ingest.runtime import Runtime
from kb.kinds import all_kinds
from kb.model.evidence import Basis, EvidenceSource, Listing

INCOMPLETE = "the clone lacks some files"
READERS = ("kb.evidence", "kb.kinds", "kb.model", "ingest.declarations", "ingest.go")
"""The code that a tree's answers depend on, for the cache."""


class TreeSource(EvidenceSource):
    """Reads nothing until it is asked, so that cached answers cost nothing."""

    basis = Basis.TREE

    def __init__(self, tree: Tree, runtime: Runtime) -> None:
        self.tree, self.release, self.rev = tree, tree.release, tree.rev
        self._runtime = runtime
        self._listings: dict[str, Listing] = {}
        self._lacks_files = False

    @property
    def cache_key(self) -> str:
        """The minor chooses among a gate's versioned specs, so the commit is not enough."""
        return f"{self.tree.commit} {minor_name(self.release)} {self.tree.mirror}"

    @property
    def is_lasting(self) -> bool:
        return not (self._lacks_files or self.code.unread)

    @cached_property
    def code(self) -> Declarations:
        return Declarations(self.tree, self._runtime)

    def listing(self, kind: str) -> Listing:
        if kind not in self._listings:
            self._listings[kind] = grouped(all_kinds()[kind].declared(self.code))
        return self._listings[kind]

    def gap(self, kind: str, owner: str = "") -> str | None:
        if self.tree.mirror:
            return "a mirror holds only part of the code"
        self._lacks_files = bool(self.code.unread or self.code.vocabulary.unread)
        return INCOMPLETE if self._lacks_files else all_kinds()[kind].gap(self.code, owner)

    def words(self) -> Mapping[str, Origin]:
        """A mirror's words could settle nothing, and it has hundreds of trees: none are read."""
        return {} if self.tree.mirror else self.code.vocabulary.words()

    def place_of(self, word: str) -> Place | None:
        return self.code.vocabulary.place(word)

    def paths_with(self, word: str) -> Sequence[str]:
        return self.code.vocabulary.paths(word) if word in self.words() else ()
