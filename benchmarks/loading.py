"""A new process that opens the real knowledge base and answers one trace, against one that only
imports networkx."""

import subprocess
import sys
import time

from benchmarks.builds import joined_build
from benchmarks.measure import Ratio

_RUNS = 9


def run() -> list[Ratio]:
    trace = f"import kb; assert kb.load({str(joined_build().out)!r}).trace(61201).symbols"
    return [Ratio("load and trace / import networkx", _best(trace), _best("import networkx"), 2)]


def _best(program: str) -> float:
    seconds = []
    for _ in range(_RUNS):
        start = time.perf_counter()
        subprocess.run([sys.executable, "-c", program], check=True)
        seconds.append(time.perf_counter() - start)
    return min(seconds)
