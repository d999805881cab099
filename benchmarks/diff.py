"""The memory of `kb diff` across 17 minors of the apiserver mirror, which has 1,000 releases."""

import tempfile

from benchmarks.data import real_data
from benchmarks.measure import Ratio, cost_of


def run() -> list[Ratio]:
    mirror, notes = real_data("KB_MIRRORS") / "apiserver", real_data("KB_CORPUS") / "changelogs"
    with tempfile.TemporaryDirectory() as folder:
        inputs = ("--repo", mirror, "--notes", notes, "--cache", f"{folder}/cache")
        cost_of("kb", "build", "--no-site", "--out", f"{folder}/kb", *inputs)
        cost = cost_of("kb", "diff", "v1.11.0", "v1.28.0", "--kb", f"{folder}/kb")
    return [Ratio("kb diff across 17 minors: memory / 200 MB", cost.megabytes, 200, 1, "MB")]
