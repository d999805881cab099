"""The declared name that a wrong one was meant to be."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

_LETTERS_PER_SLIP = 10
_MOST_SLIPS = 3
_SHORTEST_WITH_SLIP = 5
_LEAST_LIKENESS = 75
_NOT_A_LETTER = re.compile(r"[^a-z0-9]")


@dataclass(frozen=True, slots=True)
class Near:
    name: str
    slip: bool
    """So close that the two differ by a slip of the pen, not merely alike."""


def letters(name: str) -> str:
    """A name without its case and punctuation.

    >>> letters("--dry-run") == letters("DryRun")
    True
    """
    return _NOT_A_LETTER.sub("", name.lower())


def nearest(term: str, names: Collection[str]) -> Near | None:
    """The name that is most like `term`, if any is.

    >>> nearest("--dryrun", ["--dry-run", "--run"])
    Near(name='--dry-run', slip=True)
    """
    alike = process.extract(term, list(names), scorer=fuzz.ratio, processor=str.lower, limit=20)
    ranked = sorted((_slips(term, name), -score, name) for name, score, _ in alike)
    if ranked and ranked[0][0] <= _slips_allowed(term):
        return Near(ranked[0][2], slip=True)
    likest = min(((-score, name) for name, score, _ in alike), default=None)
    return Near(likest[1], slip=False) if likest and -likest[0] >= _LEAST_LIKENESS else None


def _slips(term: str, name: str) -> int:
    return OSA.distance(letters(term), letters(name))


def _slips_allowed(term: str) -> int:
    length = len(letters(term))
    return 0 if length < _SHORTEST_WITH_SLIP else min(1 + length // _LETTERS_PER_SLIP, _MOST_SLIPS)
