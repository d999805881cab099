"""A new process that opens the real knowledge base and answers one trace, against one that only
imports networkx."""

import subprocess
import sys
import tempfile
import time

from benchmarks.data import real_data
from benchmarks.measure import Ratio

_RUNS = 9


def run() -> list[Ratio]:
    repository, notes = real_data("KB_REAL_REPO"), real_data("KB_CORPUS") / "changelogs"
    with tempfile.TemporaryDirectory() as folder:
        inputs = ["--repo", str(repository), "--notes", str(notes), "--cache", f"{folder}/cache"]
        build = [sys.executable, "-m", "kb", "build", "--no-site", "--out", f"{folder}/kb", *inputs]
        subprocess.run(build, check=True, capture_output=True)
        trace = f"import kb; assert kb.load({folder!r} + '/kb').trace(61201).symbols"
        return [
            Ratio("load and trace / import networkx", _best(trace), _best("import networkx"), 2)
        ]


def _best(program: str) -> float:
    seconds = []
    for _ in range(_RUNS):
        start = time.perf_counter()
        subprocess.run([sys.executable, "-c", program], check=True)
        seconds.append(time.perf_counter() - start)
    return min(seconds)
