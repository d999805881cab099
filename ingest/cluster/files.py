"""From the paths that a user names to the settings of each file."""

import io
import os
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

from ingest.cluster.manifests import read_documents
from ingest.cluster.records import Found, UnreadPart
from ingest.cluster.units import is_unit, read_unit
from ingest.errors import InputError

STANDARD_INPUT = "-"
MAX_MEGABYTES = 50
MAX_UNIT_MEGABYTES = 1

_START_BYTES = 2**14


def read_files(paths: Iterable[str | os.PathLike[str]]) -> Iterator[tuple[str, Iterator[Found]]]:
    """Each file's name with what it says, read as it is asked for. Folders are walked."""
    names = list(dict.fromkeys(os.fspath(path) for path in paths))
    if not names:
        raise InputError("no file was named. Name files or folders, or - for standard input.")
    for name in names:
        if name != STANDARD_INPUT and not (name and os.path.lexists(name)):
            raise InputError(f"{name} does not exist. Check the path.")
    walked: set[str] = set()
    for name in names:
        if name == STANDARD_INPUT:
            yield name, _read_stream(sys.stdin.buffer, name)
        elif Path(name).is_dir():
            yield from _walk(Path(name), walked)
        else:
            yield name, _read_file(Path(name))


def _walk(folder: Path, walked: set[str]) -> Iterator[tuple[str, Iterator[Found]]]:
    """Links are followed, each folder once. Only git's own folder is left out."""
    if (real := os.path.realpath(folder)) in walked:
        return
    walked.add(real)
    try:
        names = sorted(path.name for path in folder.iterdir() if path.name != ".git")
    except OSError as error:
        yield str(folder), _unread(f"it cannot be read ({error.strerror})")
        return
    if not names:
        yield str(folder), _unread("it is an empty folder")
    for path in (folder / name for name in names):
        if path.is_dir():
            yield from _walk(path, walked)
        else:
            yield str(path), _read_file(path) if path.is_file() else _unread("it is no plain file")


def _read_file(path: Path) -> Iterator[Found]:
    try:
        with path.open("rb") as file:
            yield from _read(file, path.as_posix()) if path.is_file() else _read_stream(file, "")
    except OSError as error:
        yield UnreadPart(1, f"it cannot be read ({error.strerror})")


def _read_stream(stream: IO[bytes], name: str) -> Iterator[Found]:
    """A pipe goes through a temporary file, so that its size is known before it is parsed."""
    with tempfile.TemporaryFile() as file:
        while file.tell() <= MAX_MEGABYTES * 2**20 and (chunk := stream.read(2**16)):
            file.write(chunk)
        yield from _read(file, name)


def _read(file: IO[bytes], name: str) -> Iterator[Found]:
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    unit = is_unit(_text(file.read(_START_BYTES)))
    file.seek(0)
    limit = MAX_UNIT_MEGABYTES if unit else MAX_MEGABYTES
    if size > limit * 2**20:
        yield UnreadPart(1, f"it is larger than the limit of {limit} MB. Split it")
    elif unit:
        yield from read_unit(_text(file.read()), name)
    else:
        yield from read_documents(file)


def _text(content: bytes) -> str:
    return b"\n".join(content.splitlines()).decode("utf-8-sig", errors="replace")


def _unread(reason: str) -> Iterator[Found]:
    yield UnreadPart(1, reason)
