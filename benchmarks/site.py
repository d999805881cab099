"""The site stage on the real knowledge base, against stock Material on the same changelogs."""

import shutil
import tempfile
from pathlib import Path

from benchmarks.builds import site_stage
from benchmarks.data import real_data
from benchmarks.measure import Ratio, cost_of


def run() -> list[Ratio]:
    ours, notes = site_stage(), real_data("KB_CORPUS") / "changelogs"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        shutil.copytree(notes, folder / "docs", copy_function=shutil.copyfile)
        (folder / "mkdocs.yml").write_text("site_name: Stock\ntheme: material\n")
        stock = cost_of("mkdocs", "build", "--config-file", folder / "mkdocs.yml")
    return [Ratio("site stage / stock mkdocs-material", ours.seconds, stock.seconds, 1)]
