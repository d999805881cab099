"""A tree as the evaluator reads it, with a record of everything that a run has depended on.

Paths are those of kubernetes/kubernetes, also in a mirror.
"""

import re
from collections import OrderedDict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from ingest.cache import digest
from ingest.git.repository import GitError
from ingest.git.tree import MissingObjectError, Tree
from ingest.go.syntax import is_generated
from kb.evaluator.sources import SourceFile

Reads = dict[str, str]
"""Questions with their answers: a path and its blob, `folder/` and a digest of its files, or
`LOOP_VARIABLES`. A run gives the same result in every tree that answers them alike."""

LOOP_VARIABLES = "fresh loop variables?"

_FIRST_WITH_FRESH_LOOP_VARIABLES = 22
_GO_VERSION = re.compile(rb"^go 1\.(\d{1,4})", re.MULTILINE)
_NOT_BUILT = re.compile(r"_(?:test|windows|darwin|freebsd|openbsd|arm|arm64|s390x|ppc64le)\.go$")
_LISTED_FILE = re.compile(r"100\d{3} blob (\w+)\t([^\0]*\.go)\0")
_SOURCES_KEPT = 1500


class RecentFiles:
    """The files read most recently, by blob id: neighbouring releases share nearly all."""

    def __init__(self) -> None:
        self._recent: OrderedDict[str, SourceFile] = OrderedDict()

    def get(self, tree: Tree, blob: str, neighbours: Iterable[str]) -> SourceFile | None:
        if blob not in self._recent:
            if blob not in tree.repository.readable([blob, *neighbours]):
                return None
            for _, content in tree.repository.stream([blob]):
                self._recent[blob] = SourceFile(content)
            if len(self._recent) > _SOURCES_KEPT:
                self._recent.popitem(last=False)
        if blob in self._recent:
            self._recent.move_to_end(blob)
        return self._recent.get(blob)


class Workspace:
    def __init__(self, tree: Tree, sources: RecentFiles | None = None) -> None:
        self.tree = tree
        self.reads: Reads = {}
        self._sources = sources or RecentFiles()
        self._folders: dict[str, Mapping[str, str]] = {}
        self._answers: Reads = {}

    def prepare(self, questions: Iterable[str]) -> None:
        """List in one git command the folders that these questions concern."""
        folders = {question.rpartition("/")[0] for question in questions} - self._folders.keys()
        local = [self.tree.local_path(f"{folder}/") for folder in sorted(folders) if folder]
        if not (paths := [path or "." for path in local if path is not None]):
            return
        with suppress(GitError):  # each folder is then listed when needed, and names its own fault
            listing = self.tree.repository.text("ls-tree", "-z", self.tree.commit, "--", *paths)
            listed: dict[str, dict[str, str]] = {folder: {} for folder in folders if folder}
            for blob, name in _LISTED_FILE.findall(listing):
                path = self.tree.upstream_path(name)
                listed.get(path.rpartition("/")[0], {})[path] = blob
            self._folders |= listed

    def answer(self, question: str) -> str:
        if question not in self._answers:
            folder, _, name = question.rpartition("/")
            if question == LOOP_VARIABLES:
                answer = "yes" if self._go_minor() >= _FIRST_WITH_FRESH_LOOP_VARIABLES else ""
            elif name:
                answer = self._files(folder).get(question, "")
            else:
                built = self._built(folder)
                answer = digest(*built, *built.values()) if built else ""
            self._answers[question] = answer
        return self._answers[question]

    def ask(self, question: str) -> str:
        """`answer`, recorded as something that the run depends on."""
        self.reads[question] = self.answer(question)
        return self.reads[question]

    def file(self, path: str) -> SourceFile | None:
        return self._read(path) if self.ask(path) else None

    def package(self, folder: str, first: str = "") -> Iterator[tuple[str, SourceFile]]:
        """A package's files, likeliest first. Whoever stops at one of them should `ask` for it."""
        paths = sorted(
            self._built(folder),
            key=lambda path: (path != first, not path.endswith("/types.go"), is_generated(path)),
        )
        lacking = None
        for path in paths:
            try:
                yield path, self._read(path)
            except MissingObjectError as error:
                lacking = error
        if lacking:
            raise lacking
        self.ask(f"{folder}/")

    def local_path(self, path: str) -> str:
        """A path as this repository spells it."""
        return self.tree.local_path(path) or path

    def _read(self, path: str) -> SourceFile:
        folder = path.rpartition("/")[0]
        source = self._sources.get(
            self.tree, self._files(folder)[path], self._built(folder).values()
        )
        if source is None:
            raise MissingObjectError(f"the clone lacks the content of {self.local_path(path)}")
        return source

    def _files(self, folder: str) -> Mapping[str, str]:
        if folder not in self._folders:
            local = self.tree.local_path(f"{folder}/")
            files = {} if local is None else self.tree.folder(local)
            self._folders[folder] = {
                self.tree.upstream_path(path): blob
                for path, blob in files.items()
                if path.endswith(".go")
            }
        return self._folders[folder]

    def _built(self, folder: str) -> dict[str, str]:
        files = self._files(folder).items()
        return {path: blob for path, blob in files if not _NOT_BUILT.search(path)}

    def _go_minor(self) -> int:
        match = _GO_VERSION.search(self.tree.read("go.mod") or b"")
        return int(match[1]) if match else 0
