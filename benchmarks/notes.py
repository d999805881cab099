"""Reading a changelog of ten times the releases, in CPU time and in allocated memory."""

import re
import time
import tracemalloc

from benchmarks.measure import Ratio, real_data
from ingest.notes.reader import read_contents
from ingest.runtime import Runtime, collect_seldom

_RUNS = 5


def run() -> list[Ratio]:
    collect_seldom()  # as every command does
    text = (real_data("KB_CORPUS") / "changelogs/CHANGELOG-1.24.md").read_text(encoding="utf-8")
    copies = [re.sub(r"\bv1\.24\.", f"v1.{minor}.", text).encode() for minor in range(30, 40)]
    small, large = copies[0], b"\n".join(copies)
    assert _read(large) >= 10 * _read(small)
    # In turns, so that a busy moment of the machine falls on both.
    rounds = [(_seconds(large), _seconds(small)) for _ in range(_RUNS)]
    return [
        Ratio("ten times the notes: time", *map(min, zip(*rounds, strict=True)), 10),
        Ratio("ten times the notes: memory", _megabytes(large), _megabytes(small), 10, "MB"),
    ]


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
