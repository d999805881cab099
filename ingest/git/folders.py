"""The files of one folder at any commit, read without starting a process for each."""

import re

from ingest.git.repository import Repository


def folder_files(repository: Repository, commit: str, folder: str) -> dict[str, str]:
    """The regular files directly in a folder that the commit is known to have, with their blobs."""
    # A tree object is a row of entries: mode, space, name, NUL, then the id in binary.
    entry = re.compile(rb"(\d+) ([^\0]*)\0(.{%d})" % (len(commit) // 2), re.DOTALL)
    prefix = f"{folder}/" if folder else ""
    return {
        prefix + name.decode(errors="replace"): blob.hex()
        for _, tree in repository.stream([] if "\n" in folder else [f"{commit}:{folder}"])
        for mode, name, blob in entry.findall(tree)
        if mode.startswith(b"100")
    }
