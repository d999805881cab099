"""Reading a changelog of ten times the releases: its time, and the memory that it allocates."""

import re
import tempfile
import time
import tracemalloc
from pathlib import Path
from statistics import mean

from benchmarks.data import real_data
from benchmarks.measure import Ratio, cost_of
from ingest.notes.reader import read_contents
from ingest.runtime import Runtime, collect_seldom

_RUNS = 5


def run() -> list[Ratio]:
    collect_seldom()  # as every command does
    text = (real_data("KB_CORPUS") / "changelogs/CHANGELOG-1.24.md").read_text(encoding="utf-8")
    copies = [re.sub(r"\bv1\.24\.", f"v1.{minor}.", text).encode() for minor in range(30, 40)]
    small, large = copies[0], b"\n".join(copies)
    assert _read(large) >= 10 * _read(small)
    # In turns, and for equally long, so that the machine's busy moments fall on both alike.
    rounds = [(_seconds(large), mean(map(_seconds, copies))) for _ in range(_RUNS)]
    reader = [min(seconds) for seconds in zip(*rounds, strict=True)]
    return [
        Ratio("ten times the notes: `kb notes`, time", _command(large), _command(small), 10),
        # Linear work gives ten, a little over or under, so this figure has no limit.
        Ratio("ten times the notes: the reader alone, CPU", reader[0], reader[1], None),
        Ratio("ten times the notes: its memory", _megabytes(large), _megabytes(small), 10, "MB"),
    ]


def _command(content: bytes) -> float:
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder) / "CHANGELOG.md").write_bytes(content)
        return cost_of("kb", "notes", file, "--cache", folder, "--format", "json").seconds


def _read(content: bytes) -> int:
    with Runtime() as runtime:
        [file] = read_contents({"CHANGELOG.md": content}, None, runtime)
    return len(file.entries)


def _seconds(content: bytes) -> float:
    start = time.process_time()
    _read(content)
    return time.process_time() - start


def _megabytes(content: bytes) -> float:
    tracemalloc.start()
    _read(content)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6
