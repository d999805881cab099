"""What the benchmarks share: their yardstick and the shape of a result."""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

import psutil

from benchmarks.data import real_data
from ingest.git.repository import Repository
from ingest.git.trees import read_trees
from ingest.go.syntax import is_hand_written, parse


@dataclass(frozen=True)
class Ratio:
    """`measured` against `baseline`, in one unit; their ratio should not pass `limit`."""

    name: str
    measured: float
    baseline: float
    limit: float | None
    unit: str = "s"

    @property
    def ratio(self) -> float:
        return self.measured / self.baseline

    @property
    def is_over_its_limit(self) -> bool:
        return self.limit is not None and self.ratio > self.limit


@dataclass(frozen=True)
class Cost:
    seconds: float
    """Wall time."""
    megabytes: float
    """The peak of all its processes together, shared pages counted once (PSS)."""


def cost_of(module: str, *arguments: object) -> Cost:
    """Run `python -m module` to its end."""
    command = [sys.executable, "-m", module, *map(str, arguments)]
    with tempfile.TemporaryFile() as log:
        start, peak = time.perf_counter(), 0
        process = subprocess.Popen(command, stdout=log, stderr=log)
        top = psutil.Process(process.pid)
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [top, *top.children(recursive=True)]
                peak = max(peak, sum(member.memory_full_info().pss for member in family))
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.5)
        seconds = time.perf_counter() - start
        log.seek(0)
        assert process.returncode == 0, log.read().decode()
    return Cost(seconds, peak / 1e6)


@cache
def parse_seconds(release: str) -> float:
    """The CPU time that tree-sitter takes on one core for a release's hand-written Go."""
    with Repository(real_data("KB_REAL_REPO")) as repository:
        tree = read_trees(repository).get(release)
        assert tree, f"KB_REAL_REPO has no {release}"
        seconds = 0.0
        for path, blob in tree.files().items():
            for _, source in repository.blobs([blob] if is_hand_written(path) else []):
                if is_hand_written(path, source):
                    start = time.process_time()
                    parse(source)
                    seconds += time.process_time() - start
        return seconds
