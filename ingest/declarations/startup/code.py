"""The Go of one tree as a walk reads it: by name, on demand, and with a record of what it read."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

from ingest.cache import digest
from ingest.declarations.layout import FOLLOWED_LIBRARIES, local_folder, parent
from ingest.declarations.linkage import Linkage, find_linkage, package_linkage
from ingest.git.tree import Tree
from ingest.go.platforms import is_built
from ingest.go.source import GoFile, specs
from ingest.go.syntax import is_generated, text

# What schemes call to fill in defaults. Other generated files are large, and hold no flags.
_USEFUL_GENERATED = ("zz_generated.defaults.go", "zz_generated.conversion.go")

Reads = dict[str, dict[str, str]]
"""By folder: each question with its answer. A question is a name that was looked up, answered by
the files that declare it, or one of the following."""
_EXISTS, _IMPORTS, _EARLY_FLAGS, _MAKERS = "exists?", "imports?", "early flags?", "commands?"
_MAKER = re.compile(rb"^func (NewCmd\w+)\(", re.MULTILINE)


class CodeFile(GoFile):
    def __init__(self, path: str, blob: str, source: bytes) -> None:
        super().__init__(source)
        self.path, self.blob, self.folder = path, blob, parent(path)

    @cached_property
    def is_for_linux(self) -> bool:
        return is_built(self.path, self.source)

    @property
    def is_for_windows(self) -> bool:
        return is_built(self.path, self.source, "windows")

    @cached_property
    def linkage(self) -> Linkage:
        return find_linkage(self.source)


class TopLevel(NamedTuple):
    """A function, or a `var`, `const` or `type` with all that is grouped under that word."""

    file: CodeFile
    node: Node

    def fingerprint(self, name: str) -> str:
        """Changes whenever the name's meaning may, but not with a constant's neighbours."""
        if self.node.type != "const_declaration":
            return f"{self.file.path} {self.file.blob}"
        own = (
            text(spec)
            for spec in specs(self.node)
            if name in map(text, spec.children_by_field_name("name"))
        )
        return digest(self.file.path, *own, *self.file.imports, *self.file.imports.values())


class TreeCode:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.reads: Reads = {}
        self.lacking: set[str] = set()
        """The files that were needed, and that the clone lacks."""
        self._read: dict[str, list[CodeFile]] = {}
        self._declared: dict[tuple[str, str], list[TopLevel]] = {}

    def forget_reads(self) -> None:
        self.reads, self.lacking = {}, set()

    def folder(self, import_path: str) -> str | None:
        """Where an imported package lies; None unless it is in the tree and worth following."""
        folder = local_folder(self.tree, import_path)
        return folder if folder is not None and self._ask(folder, _EXISTS) else None

    def find(self, folder: str, name: str) -> list[TopLevel]:
        """The declarations of `Name` or `Type.Method`: one for each platform, Linux's first."""
        self._ask(folder, name)
        return self._declared[folder, name]

    def imports(self, folder: str) -> list[str]:
        """The packages that a package imports, as far as they are followed."""
        return list(filter(None, map(self.folder, self._ask(folder, _IMPORTS).split())))

    def with_early_flags(self, folder: str) -> list[CodeFile]:
        """A package's files that may define flags before `main` starts."""
        blobs = self._ask(folder, _EARLY_FLAGS).split()
        return [file for file in self._files(folder) if file.blob in blobs]

    def command_makers(self, folder: str) -> list[str]:
        """A package's functions that make a command, by kubectl's convention for their names."""
        return self._ask(folder, _MAKERS).split()

    def digest(self, folder: str) -> str:
        blobs = self.blobs.get(folder, {})
        return digest(*blobs, *blobs.values())

    def answers_alike(self, reads: Reads, digests: Mapping[str, str]) -> bool:
        """Whether a walk that read this, in folders with these digests, would read it here too."""
        return all(
            self._answer(folder, question) == answer
            for folder, answers in reads.items()
            if self.digest(folder) != digests[folder]
            for question, answer in answers.items()
        )

    def _ask(self, folder: str, question: str) -> str:
        answers = self.reads.setdefault(folder, {})
        if question not in answers:
            answers[question] = self._answer(folder, question)
            if question != _EXISTS:
                readable = {file.path for file in self._files(folder)}
                self.lacking |= self.blobs.get(folder, {}).keys() - readable
        return answers[question]

    def _answer(self, folder: str, question: str) -> str:
        if question == _EXISTS:
            return "yes" if folder in self.blobs else ""
        built = [file for file in self._files(folder) if file.is_for_linux]
        if question == _IMPORTS:
            return " ".join(package_linkage([file.linkage for file in built]).imports)
        if question == _MAKERS:
            makers = (name for file in built for name in _MAKER.findall(file.source))
            return b" ".join(makers).decode()
        if question == _EARLY_FLAGS:
            return " ".join(file.blob for file in built if file.linkage.has_early_flags)
        if (folder, question) not in self._declared:
            words = question.encode().split(b".")
            self._declared[folder, question] = [
                TopLevel(file, node)
                for file in sorted(self._files(folder), key=lambda file: not file.is_for_linux)
                if all(word in file.source for word in words)
                for node in file.declaring(question)
            ]
        return " ".join(top.fingerprint(question) for top in self._declared[folder, question])

    def _files(self, folder: str) -> list[CodeFile]:
        if folder not in self._read:
            blobs = self.blobs.get(folder, {})
            sources = dict(self.tree.repository.blobs(blobs.values()))
            self._read[folder] = [
                CodeFile(path, blob, sources[blob])
                for path, blob in blobs.items()
                if blob in sources
            ]
        return self._read[folder]

    @cached_property
    def blobs(self) -> dict[str, dict[str, str]]:
        """By folder: the Go files that may be read, with their blobs."""
        found: dict[str, dict[str, str]] = {}
        followed = tuple(f"vendor/{library}" for library in FOLLOWED_LIBRARIES)
        for path, blob in self.tree.files().items():
            if not path.endswith(".go") or path.endswith("_test.go"):
                continue
            if path.startswith("vendor/") and not path.startswith(followed):
                continue
            if path.endswith(_USEFUL_GENERATED) or not is_generated(path):
                found.setdefault(parent(path), {})[path] = blob
        return found
