"""What the benchmarks share: their real inputs, their yardstick and the shape of a result."""

import os
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ingest.git.repository import Repository
from ingest.git.trees import read_trees
from ingest.go.syntax import is_hand_written, parse


@dataclass(frozen=True)
class Ratio:
    """`measured` against `baseline`, in one unit; their ratio should not pass `limit`."""

    name: str
    measured: float
    baseline: float
    limit: float
    unit: str = "s"

    @property
    def ratio(self) -> float:
        return self.measured / self.baseline


class MissingDataError(Exception):
    """A benchmark needs real data that was not named."""


def real_data(variable: str) -> Path:
    """The path in KB_CORPUS, KB_REAL_REPO or KB_MIRRORS."""
    if not os.environ.get(variable):
        raise MissingDataError(f"{variable} is not set")
    return Path(os.environ[variable]).resolve()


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
