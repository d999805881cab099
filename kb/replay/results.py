"""Result files: what `kb replay` writes, and what `kb build` and `kb trace` read."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec

from ingest.errors import InputError
from ingest.notes.text import visible_files
from kb.model.replays import Outcome, Replay

FORMAT = 1

_LARGEST_FILE = 16 * 2**20


class _Version(msgspec.Struct):
    format: int


class _ResultFile(_Version):
    replays: tuple[Replay, ...]


def read_replays(paths: Sequence[Path]) -> tuple[Replay, ...]:
    """The results in these files, and in the JSON files under these folders, one for each test."""
    files = (file for path in paths for file in _files(path))
    return _merged(replay for file in files for replay in _read(file))


def write_replays(folder: Path, pr: int, replays: Iterable[Replay]) -> None:
    """Add to a pull request's file. Shards never share a file, so their folders can be joined."""
    file = folder / f"pr-{pr}.json"
    kept = _merged([*(_read(file) if file.exists() else ()), *replays])
    text = msgspec.json.format(msgspec.json.encode(_ResultFile(FORMAT, kept)))
    unfinished = file.with_suffix(f".{os.getpid()}.tmp")
    try:
        unfinished.write_bytes(text + b"\n")
        unfinished.replace(file)
    except OSError as error:
        raise InputError(f"cannot write {file}: {error.strerror}.") from None


def _merged(replays: Iterable[Replay]) -> tuple[Replay, ...]:
    """A later result replaces an earlier one, unless it only says that the test could not run."""
    by_test: dict[tuple[int, str, str, str], Replay] = {}
    for replay in replays:
        key = replay.pr, replay.sha, replay.path, replay.name
        ran_before = by_test.get(key, replay).outcome is not Outcome.COULD_NOT_RUN
        if replay.outcome is not Outcome.COULD_NOT_RUN or not ran_before:
            by_test[key] = replay
    return tuple(by_test[key] for key in sorted(by_test))


def _files(path: Path) -> list[Path]:
    return [f for f in visible_files(path) if f.suffix == ".json"] if path.is_dir() else [path]


def _read(file: Path) -> tuple[Replay, ...]:
    try:
        if file.stat().st_size > _LARGEST_FILE:
            raise InputError(f"{file} is over 16 MiB, too large for a result of `kb replay`.")
        text = file.read_text(encoding="utf-8-sig")
        version = msgspec.json.decode(text, type=_Version).format
        if version != FORMAT:
            raise InputError(
                f"{file} has result format {version}, and this kb reads format {FORMAT}. "
                "Run `kb replay` again with this kb."
            )
        return msgspec.json.decode(text, type=_ResultFile).replays
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}.") from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(
            f"{file} is not a result file of `kb replay`: {error}. Move it away, or replay again."
        ) from None
