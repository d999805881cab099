"""Comparing wordings, whatever Markdown, capitals and punctuation they have."""

import re

from rapidfuzz import fuzz

_LIGHTLY_EDITED = 90
_STEM = 3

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


def repeats(first: str, second: str) -> bool:
    """One text is the other, lightly edited: words were added or inflected, but none replaced.

    >>> repeats("Fix the leak of sockets in the proxy", "Fixed the leak of sockets in the proxy.")
    True
    >>> repeats("DNS stays at v1.2.3 as in the last one", "CNI stays at v1.2.3 as in the last one")
    False
    """
    if similarity(first, second) < _LIGHTLY_EDITED:
        return False
    ours, theirs = (
        {word[:_STEM] if word.isalpha() else word for word in words(text)}
        for text in (first, second)
    )
    return ours <= theirs or theirs <= ours
