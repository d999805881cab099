"""`kb observe` of one release whose programs are cached, against a minute and 1.5 GB."""

import tempfile
from pathlib import Path

from benchmarks.data import MissingDataError, real_data
from benchmarks.measure import Ratio, cost_of
from kb.model.rules import RuleVerdict
from kb.store.results import OBSERVATIONS

_RELEASE = "1.33.4"


def run() -> list[Ratio]:
    programs = real_data("KB_PROGRAMS")
    if not (programs / _RELEASE / "ready").exists():
        raise MissingDataError(f"KB_PROGRAMS lacks the programs of v{_RELEASE}")
    with tempfile.TemporaryDirectory() as folder:
        cache, results = Path(folder), Path(folder) / "results"
        (cache / "programs").symlink_to(programs)
        cost = cost_of("kb", "observe", _RELEASE, "--cache", cache, "--results", results)
        [observation] = OBSERVATIONS.read([results])
    assert all(result.verdict is RuleVerdict.HOLDS for result in observation.results)
    return [
        Ratio(f"kb observe v{_RELEASE} / a minute", cost.seconds, 60, 1),
        Ratio("its peak memory, with all programs / 1.5 GB", cost.megabytes, 1500, 1, "MB"),
    ]
