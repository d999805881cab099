"""Whether a note states a rule, as opposed to sharing its topic or saying its opposite."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from kb.claims.behaviour.tokens import Clause, clauses
from kb.claims.behaviour.vocabulary import vocabulary
from kb.claims.stance import FUTURE, REVERT, is_denied


@dataclass(frozen=True)
class _Phrase:
    """`"not remov|garbage collect"`: alternatives, whose words match the beginnings of words."""

    alternatives: tuple[tuple[str, ...], ...]
    denied: bool

    def may_be_in(self, lower_text: str) -> bool:
        return any(stems[0] in lower_text for stems in self.alternatives)

    def positions(self, words: Sequence[str]) -> list[int]:
        return [
            index
            for stems in self.alternatives
            for index in range(len(words) - len(stems) + 1)
            if all(words[index + offset].startswith(stem) for offset, stem in enumerate(stems))
        ]


def is_stated(text: str, stated_as: Sequence[Sequence[str]]) -> bool:
    """Whether a sentence has every phrase of one group, the last in the right sense.

    >>> rule = [["pinned", "not remov|garbage collect"]]
    >>> is_stated("Fixed a bug where pinned images were removed.", rule)
    True
    >>> is_stated("Pinned images are now removed.", rule)
    False
    """
    lower = text.lower()
    groups = [
        tuple(map(_phrase, group))
        for group in stated_as
        if group and all(_phrase(written).may_be_in(lower) for written in group)
    ]
    return any(_says(_words(sentence), group) for group in groups for sentence in clauses(text))


def _words(sentence: Clause) -> list[str]:
    """The sentence's words, with "not-ready" as two."""
    return [
        word
        for token in sentence
        for word in (("not", "ready") if token.word == "notready" else (token.word,))
    ]


def _says(words: Sequence[str], group: Sequence[_Phrase]) -> bool:
    *topic, predicate = group
    is_about_now = not any(REVERT.match(word) or FUTURE.match(word) for word in words)
    if not (is_about_now and vocabulary().statements.hedges.isdisjoint(words)):
        return False
    fault = _fault_start(words)
    return all(phrase.positions(words) for phrase in topic) and any(
        (is_denied(words, index) != (index > fault)) == predicate.denied
        for index in predicate.positions(words)
    )


def _fault_start(words: Sequence[str]) -> int:
    """Where "Fixed a bug where" begins to tell of the fault; the end, for any other sentence."""
    known = vocabulary().statements
    fixing = False
    for index, word in enumerate(words):
        if fixing and word in known.fault_openers and words[index - 1] != "so":
            return index
        fixing = word in known.fixes or (fixing and word != ":")
    return len(words)


@cache
def _phrase(written: str) -> _Phrase:
    lower = written.lower()
    alternatives = (tuple(part.split()) for part in lower.removeprefix("not ").split("|"))
    return _Phrase(tuple(filter(None, alternatives)), denied=lower.startswith("not "))
