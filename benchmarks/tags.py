"""Cold builds of ten times the releases: 500 of the apiserver mirror against 50, and 40 patches of
a whole tree against 4."""

import tempfile
from pathlib import Path

from benchmarks.copies import Copy
from benchmarks.data import real_data
from benchmarks.measure import Cost, Ratio, cost_of
from benchmarks.patches import BASE, add_patches
from ingest.git.repository import Repository
from ingest.git.trees import read_trees


def run() -> list[Ratio]:
    return [
        *_compared("500 / 50 releases of a mirror", _mirror(50), _mirror(500)),
        *_compared("40 / 4 releases of a whole tree", _whole(4), _whole(40)),
    ]


def _compared(name: str, few: tuple[Cost, float], many: tuple[Cost, float]) -> list[Ratio]:
    return [
        Ratio(f"{name}: time", many[0].seconds, few[0].seconds, 10),
        Ratio(f"{name}: memory", many[0].megabytes, few[0].megabytes, 3, "MB"),
        Ratio(f"{name}: cache", many[1], few[1], None, "MB"),
    ]


def _whole(count: int) -> tuple[Cost, float]:
    with tempfile.TemporaryDirectory() as scratch, Repository(real_data("KB_REAL_REPO")) as real:
        copy = Copy(real, Path(scratch) / "repo", {BASE: real.tags[BASE]})
        (notes := Path(scratch) / "CHANGELOG-1.28.md").touch()
        add_patches(copy, count, notes)
        return _build(Path(scratch), "--repo", copy.path, "--notes", notes)


def _build(folder: Path, *inputs: object) -> tuple[Cost, float]:
    """With the megabytes of its cache."""
    cost = cost_of("kb", "build", *inputs, "--out", folder / "out", "--cache", folder / "cache")
    return cost, (folder / "cache/results.sqlite").stat().st_size / 1e6


def _mirror(count: int) -> tuple[Cost, float]:
    mirror = real_data("KB_MIRRORS") / "apiserver"
    with tempfile.TemporaryDirectory() as scratch, Repository(mirror) as real:
        trees = list(read_trees(real))[-count:]
        assert len(trees) == count
        tags = {f"kubernetes-{tree.release[1:]}": tree.commit for tree in trees}
        copy = Copy(real, Path(scratch) / "apiserver", tags)
        return _build(Path(scratch), "--repo", copy.path)
