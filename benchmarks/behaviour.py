"""How the time to read a note against a rule grows with the note's length."""

import time
from collections.abc import Callable

from benchmarks.measure import Ratio
from kb.claims.behaviour.absolutes import read_absolutes
from kb.claims.behaviour.sets import read_spellings
from kb.claims.behaviour.statements import is_stated
from kb.claims.behaviour.vocabulary import vocabulary

# Repeated without a full stop, each of these makes one sentence that keeps a reader looking.
PIECES = (
    "terminal pods (Failed or Unready), ",
    "Failed or Failed, ",
    "is a terminal ",
    "pinned images only ready not removed ",
    "[a](",
    "a.b_",
)
REPEATS = 2000


def run() -> list[Ratio]:
    short, long = _seconds(lambda: _read(REPEATS)), _seconds(lambda: _read(10 * REPEATS))
    return [Ratio("Wording: ten times a note's length, time per word", long / 10, short, 1.5)]


def _read(repeats: int) -> None:
    for piece in PIECES:
        text = f"terminal pinned removed {piece * repeats}"
        list(read_spellings(text, vocabulary().sets[0]))
        list(read_absolutes(text, ["ready", "terminating"]))
        is_stated(text, [["pinned", "not remov"]])


def _seconds(work: Callable[[], None]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start
