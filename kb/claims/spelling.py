"""The declared name that a wrong one was meant to be."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

_MOST_LETTERS_OFF = 3
_STEM = 4
_SHORTEST_WITH_SLIP = 5
_LEAST_LIKENESS = 75
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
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
    found = process.extract(term, list(names), scorer=fuzz.ratio, processor=str.lower, limit=20)
    alike = sorted((-score, OSA.distance(term, name), name) for name, score, _ in found)
    for *_, name in alike:
        if is_slip(term, name):
            return Near(name, slip=True)
    return Near(alike[0][2], slip=False) if alike and -alike[0][0] >= _LEAST_LIKENESS else None


def is_slip(term: str, name: str) -> bool:
    """Whether two names differ only in case and punctuation, one letter, or a word's form.

    >>> is_slip("WaitingForPod", "WaitForPod"), is_slip("EgressRule", "IngressRule")
    (True, False)
    """
    distance = OSA.distance(letters(term), letters(name))
    if distance <= 1:
        return distance == 0 or len(letters(term)) >= _SHORTEST_WITH_SLIP
    ours, theirs = (_WORD.findall(text) for text in (term, name))
    if len(ours) != len(theirs) or distance > _MOST_LETTERS_OFF:
        return False
    return all(_is_same_word(a.lower(), b.lower()) for a, b in zip(ours, theirs, strict=True))


def _is_same_word(ours: str, theirs: str) -> bool:
    return ours[:_STEM] == theirs[:_STEM] or (len(ours) > _STEM and OSA.distance(ours, theirs) == 1)
