"""A cold `kb check` of the 1.28 draft against v1.28.7, in wall time on all cores, against one
single-core tree-sitter parse of that tree's hand-written Go."""

import json
import subprocess
import sys
import tempfile
import time

from benchmarks.data import real_data
from benchmarks.measure import Ratio, parse_seconds

_TREE = "v1.28.7"


def run() -> list[Ratio]:
    draft = real_data("KB_CORPUS") / "drafts/release-1.28/release-notes-draft.md"
    baseline = parse_seconds(_TREE)
    with tempfile.TemporaryDirectory() as cache:
        options = ["--repo", str(real_data("KB_REAL_REPO")), "--cache", cache, "--format", "json"]
        start = time.perf_counter()
        done = subprocess.run(
            [sys.executable, "-m", "kb", "check", str(draft), *options], capture_output=True
        )
        seconds = time.perf_counter() - start
    assert any(finding["checked_against"] == _TREE for finding in json.loads(done.stdout))
    return [Ratio("cold kb check / parse of the tree", seconds, baseline, 1)]
