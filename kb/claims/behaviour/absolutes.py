"""A note's "only" and "never", read as a pair of terms that must not be true together."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from kb.claims.behaviour.tokens import Clause, as_written, clauses, word_at
from kb.claims.behaviour.vocabulary import vocabulary
from kb.claims.stance import DENIALS

_REACH = 10


@dataclass(frozen=True)
class Absolute:
    written: str
    excluded: tuple[tuple[str, bool], tuple[str, bool]]
    """The two terms, each with the truth value that it has in an exception."""


@dataclass(frozen=True)
class _TermUse:
    index: int
    term: str
    affirmed: bool


def read_absolutes(text: str, terms: Collection[str]) -> Iterator[Absolute]:
    """Each "A only when B", "only B is A" and "A never B" over a rule's terms.

    >>> text = "It is ready only if not terminating."
    >>> [absolute.excluded for absolute in read_absolutes(text, ["ready", "terminating"])]
    [(('ready', True), ('terminating', True))]
    """
    by_word = {term.lower(): term for term in terms}
    for sentence in clauses(text):
        words = {token.word for token in sentence}
        # A third term may well be the exception: "Without C, A is never B".
        if words & vocabulary().statements.qualifiers or len(words & by_word.keys()) > 2:
            continue
        for index, token in enumerate(sentence):
            if token.word in ("only", "never") and (found := _at(sentence, index, by_word)):
                first, last = sorted(mention.index for mention in found)
                subject, other = found
                exception = other.affirmed == (token.word == "never")
                yield Absolute(
                    as_written(text, sentence[min(first, index)], sentence[last]),
                    ((subject.term, subject.affirmed), (other.term, exception)),
                )


def _at(sentence: Clause, index: int, terms: dict[str, str]) -> tuple[_TermUse, _TermUse] | None:
    """The term that the word at `index` restricts, and the term that it restricts it by."""
    other = _mention(sentence, index, 1, terms)
    if other is None or word_at(sentence, index - 1) == "not":
        return None
    subject = _mention(sentence, index, -1, terms)
    if subject is None and sentence[index].word == "only":
        subject = _mention(sentence, other.index, 1, terms)
    return (subject, other) if subject and subject.term != other.term else None


def _mention(sentence: Clause, origin: int, step: int, terms: dict[str, str]) -> _TermUse | None:
    """The nearest term in one direction, if only fillers and denials lie before it."""
    known = vocabulary().statements
    for index in range(origin + step, origin + step * _REACH, step):
        word = word_at(sentence, index)
        if word in terms:
            denied = index - 1 != origin and word_at(sentence, index - 1) in DENIALS
            return _TermUse(index, terms[word], affirmed=not denied)
        if word.removeprefix("not") in terms:  # "not ready" is one token
            return _TermUse(index, terms[word.removeprefix("not")], affirmed=False)
        denies_term = word in DENIALS and word_at(sentence, index + 1) in terms
        if not (word in known.fillers or denies_term):
            break
    return None
