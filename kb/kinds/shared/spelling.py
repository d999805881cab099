"""The declared name that a wrong one was meant to be."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA, Hamming

_MOST_LETTERS_OFF = 3
_STEM = 4
_FEWEST_WORDS = 3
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
    ours, theirs = words(term), words(name)
    if len(ours) != len(theirs) or distance > _MOST_LETTERS_OFF:
        return False
    return all(map(_is_same_word, ours, theirs))


def is_reworded(term: str, name: str) -> bool:
    """Whether a name of several words is the term in another order, or with one word more.

    >>> is_reworded("LocalPersistentVolumes", "PersistentLocalVolumes")
    True
    """
    ours, theirs = words(term), words(name)
    return len(ours) >= _FEWEST_WORDS and (
        sorted(ours) == sorted(theirs)
        or any(ours == theirs[:at] + theirs[at + 1 :] for at in range(1, len(theirs) - 1))
    )


def is_one_word_off(term: str, name: str) -> bool:
    """Whether two names of several words differ in one that is neither first nor last."""
    ours, theirs = words(term), words(name)
    return (
        len(ours) == len(theirs) >= _FEWEST_WORDS
        and Hamming.distance(ours[1:-1], theirs[1:-1]) == 1
        and (ours[0], ours[-1]) == (theirs[0], theirs[-1])
    )


def words(name: str) -> list[str]:
    """The words that a name is made of.

    >>> words("CSIMigration_v2")
    ['csi', 'migration', 'v', '2']
    """
    return [word.lower() for word in _WORD.findall(name)]


def _is_same_word(ours: str, theirs: str) -> bool:
    return ours[:_STEM] == theirs[:_STEM] or (len(ours) > _STEM and OSA.distance(ours, theirs) == 1)
