"""A cold build of the apiserver mirror's 500 newest releases, against one of its 50 newest."""

import tempfile
from pathlib import Path

from benchmarks.copies import Copy
from benchmarks.measure import Cost, Ratio, cost_of, real_data
from ingest.git.repository import Repository
from ingest.git.trees import read_trees

_FEW = 50


def run() -> list[Ratio]:
    few, many = _build(_FEW), _build(10 * _FEW)
    return [
        Ratio("ten times the tags: time", many.seconds, few.seconds, 10),
        Ratio("ten times the tags: memory", many.megabytes, few.megabytes, 3, "MB"),
    ]


def _build(count: int) -> Cost:
    mirror = real_data("KB_MIRRORS") / "apiserver"
    with tempfile.TemporaryDirectory() as scratch, Repository(mirror) as real:
        trees = list(read_trees(real))[-count:]
        assert len(trees) == count
        tags = {f"kubernetes-{tree.release[1:]}": tree.commit for tree in trees}
        copy = Copy(real, Path(scratch) / "apiserver", tags)
        places = ("--out", f"{scratch}/out", "--cache", f"{scratch}/cache")
        return cost_of("kb", "build", "--repo", copy.path, *places)
