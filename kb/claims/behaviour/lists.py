"""Lists of values, such as "`Failed`, `Unknown` or `Succeeded`"."""

from collections.abc import Iterator
from dataclasses import dataclass

from kb.claims.behaviour.tokens import Clause, Token, word_at
from kb.claims.behaviour.vocabulary import NamedSet, vocabulary

_LONGEST_LIST = 12
_LONGEST_ASIDE = 12
_LONGEST_FILLER = 6
_CLOSERS = frozenset({"", ",", ")", "]", "-"})


@dataclass(frozen=True)
class ValueList:
    members: tuple[Token, ...]
    start: int
    end: int
    """Indices in the sentence. The nouns after the last member are inside."""
    closed: bool
    """Punctuation follows. In "(Failed pods are kept)" the list only begins another clause."""
    has_noun: bool
    """As in "Failed or Unknown pods"."""
    open_ended: bool
    """It trails off, as in "Failed, etc."."""


def value_lists(sentence: Clause, named: NamedSet) -> Iterator[ValueList]:
    """The lists that hold at least one word which is, or passes for, a value."""
    index = 0
    while index < len(sentence):
        if not _can_be_member(sentence, index, named):
            index += 1
            continue
        found = _list_at(sentence, index, named)
        of_rival = named.is_rival(word_at(sentence, found.end))  # "Failed or Waiting containers"
        if not of_rival and any(_is_known(member, named) for member in found.members):
            yield found
        index = found.end


def _list_at(sentence: Clause, start: int, named: NamedSet) -> ValueList:
    grammar = vocabulary().grammar
    positions = _members_from(sentence, start, named)
    end = _after_nouns(sentence, positions[-1], named)
    following = [word_at(sentence, end + offset) for offset in range(3)]
    joined = following[0] == "," or following[0] in grammar.conjunctions
    return ValueList(
        members=tuple(sentence[position] for position in positions),
        start=start,
        end=end,
        closed=following[0] in _CLOSERS,
        has_noun=end > positions[-1] + 1,
        open_ended=not grammar.open_ends.isdisjoint(following if joined else following[:1]),
    )


def _members_from(sentence: Clause, start: int, named: NamedSet) -> list[int]:
    positions = [start]
    joiners: list[list[str]] = []
    while len(positions) < _LONGEST_LIST and (step := _next_member(sentence, positions[-1], named)):
        positions.append(step[0])
        joiners.append(step[1])
    following = word_at(sentence, _after_nouns(sentence, positions[-1], named))
    if following == ")":
        return positions
    # In "Failed, Succeeded, Linux only", the last name begins something else.
    stray = joiners[-1:] == [[","]] and not _is_known(sentence[positions[-1]], named)
    return positions[: _length(joiners[:-1] if stray and following not in _CLOSERS else joiners)]


def _length(joiners: list[list[str]]) -> int:
    """A list ends with its conjunction: "A or B, and C pods stay" has two members."""
    conjunction = None
    for count, joiner in enumerate(joiners, start=1):
        if conjunction and joiner != [conjunction]:
            return count
        if joiner != [","]:
            conjunction = joiner[-1]
    return len(joiners) + 1


def _next_member(sentence: Clause, member: int, named: NamedSet) -> tuple[int, list[str]] | None:
    """Where the next member stands, and the comma or conjunction that leads to it."""
    grammar = vocabulary().grammar
    index = _after_aside(sentence, _after_nouns(sentence, member, named))
    joiner = []
    for allowed in ({","}, grammar.conjunctions):
        if word_at(sentence, index) in allowed:
            joiner.append(sentence[index].word)
            index += 1
    if not joiner:
        return None
    # Only a conjunction may repeat the lead-in, as in "in phase A or in phase B".
    for position in range(index, index + (1 if joiner == [","] else _LONGEST_FILLER)):
        word = word_at(sentence, position)
        if _can_be_member(sentence, position, named) or _is_amid_list(sentence, position, named):
            return position, joiner
        if not (named.is_field(word) or word in grammar.lead_ins):
            break
    return None


def _after_nouns(sentence: Clause, member: int, named: NamedSet) -> int:
    """The index after "Failed", "Failed pods" or "Failed pod phase"."""
    index = member + 1
    while named.is_noun(word := word_at(sentence, index)) or word == "ones":
        index += 1
    return index


def _after_aside(sentence: Clause, index: int) -> int:
    """The index after a parenthesis, as in "Succeeded (exit code 0) or Failed"."""
    words = [token.word for token in sentence[index : index + _LONGEST_ASIDE]]
    return index + words.index(")") + 1 if words[:1] == ["("] and ")" in words else index


def _can_be_member(sentence: Clause, index: int, named: NamedSet) -> bool:
    word = word_at(sentence, index)
    if not word or word_at(sentence, index + 1) == "=":  # Ready=False is a condition
        return False
    if _is_known(sentence[index], named):
        return True
    other = word == named.name or named.is_noun(word) or named.is_rival(word)
    return index > 0 and sentence[index].is_name and not (other or vocabulary().grammar.knows(word))


def _is_amid_list(sentence: Clause, index: int, named: NamedSet) -> bool:
    """Whether this is any one word between a list's members: "failed, wedged or succeeded"."""
    word, following = word_at(sentence, index), word_at(sentence, index + 1)
    return (
        word.isalpha()
        and word != named.name
        and not vocabulary().grammar.knows(word)
        and (following == "," or following in vocabulary().grammar.conjunctions)
        and _can_be_member(sentence, index + 2, named)
    )


def _is_known(token: Token, named: NamedSet) -> bool:
    return named.is_value_like(token.word) or token.word in named.descriptions
