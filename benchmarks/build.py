"""Cold builds of the real trees with all changelogs, against P; rebuilds, against a cold build."""

import shutil
import tempfile
from pathlib import Path

from benchmarks.copies import Copy
from benchmarks.data import real_data
from benchmarks.measure import Cost, Ratio, cost_of, parse_seconds
from benchmarks.patches import add_patches
from ingest.git.repository import Repository

_TREES = ("v1.9.6", "v1.19.2", "v1.23.13", "v1.28.7")
_MOST_MEGABYTES = 1500


def run() -> list[Ratio]:
    p = sum(map(parse_seconds, _TREES))
    with tempfile.TemporaryDirectory() as scratch, Repository(real_data("KB_REAL_REPO")) as real:
        folder = Path(scratch)
        copy = Copy(real, folder / "repo", real.tags)
        notes = shutil.copytree(
            real_data("KB_CORPUS") / "changelogs", folder / "notes", copy_function=shutil.copyfile
        )

        def build(name: str, *options: str) -> Cost:
            places = ("--out", folder / name, "--cache", folder / f"{name}-cache")
            return cost_of("kb", "build", "--repo", copy.path, "--notes", notes, *places, *options)

        whole, cold = build("whole"), build("bare", "--no-site")
        unchanged = build("bare", "--no-site")
        add_patches(copy, 1, notes / "CHANGELOG-1.28.md")
        patched = build("bare", "--no-site")
    return [
        Ratio("cold build with site / P", whole.seconds, p, 3),
        Ratio("its memory / 1.5 GB", whole.megabytes, _MOST_MEGABYTES, 1, "MB"),
        Ratio("rebuild, no change / cold build, no site", unchanged.seconds, cold.seconds, 0.1),
        Ratio("rebuild, new patch / cold build, no site", patched.seconds, cold.seconds, 0.25),
    ]
