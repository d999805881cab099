"""Comparing wordings, whatever Markdown, capitals and punctuation they have."""

import re

from rapidfuzz import fuzz

SAME_WORDING = 90
"""The `similarity` from which two texts are one, lightly edited."""

_LINK_TARGET = re.compile(r"\]\([^()\s]{0,500}\)")
_WORD = re.compile(r"[^\W_]+")
_COMPARED = 1000
"""Edit distance is quadratic, so only this many characters count."""


def words(text: str) -> list[str]:
    """The words that a reader of the rendered text sees.

    >>> words("Fixed `--max-pods`, see [the docs](https://example.com).")
    ['fixed', 'max', 'pods', 'see', 'the', 'docs']
    """
    return _WORD.findall(_LINK_TARGET.sub(" ", text).lower())


def similarity(first: str, second: str) -> float:
    """From 0 for nothing in common to 100 for the same words."""
    if first == second:
        return 100
    return fuzz.ratio(" ".join(words(first[:_COMPARED])), " ".join(words(second[:_COMPARED])))
