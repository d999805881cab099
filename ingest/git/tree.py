"""The files of one release, read from git objects without a checkout."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from ingest.git.repository import GitError, Repository

STAGING = "staging/src/"

# 100644 blob 78981922613b2afb6025042ff6bd878ac1994e85<TAB>pkg/a.go<NUL>; links are no files.
_FILE = re.compile(r"100\d{3} blob (\w+)\t([^\0]*)\0")


class MissingObjectError(GitError):
    """The tree names a file or folder whose content the clone lacks: `unchecked`, not `absent`."""


@dataclass(frozen=True)
class Tree:
    """A release's source."""

    repository: Repository = field(repr=False)
    release: str
    rev: str
    """The name by which git knows it: its tag, else its commit."""
    commit: str
    mirror: str | None = None
    """The module, such as `k8s.io/apiserver`, when this is a staging mirror's part of the code."""

    def files(self) -> Mapping[str, str]:
        """Every path with its blob id. Only the last few listings are kept in memory."""
        return _all_files(self.repository, self.commit)

    def folder(self, path: str) -> Mapping[str, str]:
        """The files directly in one folder: far cheaper than `files` over many releases."""
        return _folder_files(self.repository, self.commit, path.strip("/"))

    def blob(self, path: str) -> str | None:
        """The blob id of a file, or None when the release has no such file."""
        return self.folder(path.rpartition("/")[0]).get(path)

    def read(self, path: str) -> bytes | None:
        """A file's content, or None when the release has no such file."""
        blob = self.blob(path)
        if blob is None:
            return None
        for _, content in self.repository.blobs([blob]):
            return content
        raise MissingObjectError(f"the clone lacks the content of {path} at {self.rev}")

    def local_path(self, upstream: str) -> str | None:
        """Where a path of kubernetes/kubernetes lies here; None when a mirror does not hold it."""
        if self.mirror is None:
            return upstream
        root = f"{STAGING}{self.mirror}/"
        return upstream[len(root) :] if f"{upstream}/".startswith(root) else None

    def upstream_path(self, local: str) -> str:
        """Where a path of this tree lies in kubernetes/kubernetes."""
        return f"{STAGING}{self.mirror}/{local}" if self.mirror else local


@lru_cache(maxsize=4)
def _all_files(repository: Repository, commit: str) -> dict[str, str]:
    return _list(repository, "-r", commit)


@lru_cache(maxsize=512)
def _folder_files(repository: Repository, commit: str, folder: str) -> dict[str, str]:
    return _list(repository, commit, "--", *([f"{folder}/"] if folder else []))


def _list(repository: Repository, *arguments: str) -> dict[str, str]:
    try:
        listing = repository.text("ls-tree", "-z", *arguments)
    except GitError as error:
        raise MissingObjectError(f"the clone lacks a folder: {error}") from None
    return {path: blob for blob, path in _FILE.findall(listing)}
