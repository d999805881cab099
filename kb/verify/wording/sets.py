"""Find where a note spells out a set: the set's name, a list, and only linking words between."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from kb.verify.wording.lists import ValueList, value_lists
from kb.verify.wording.subjects import has_modifier, is_about_owner, is_negated, is_noun
from kb.verify.wording.tokens import Sentence, Token, sentences, word_at
from kb.verify.wording.vocabulary import NamedSet, vocabulary

_LONGEST_LINK = 16


@dataclass(frozen=True)
class Spelling:
    """The members that a note gives a set."""

    members: tuple[Token, ...]
    complete: bool = True
    """It says that there are no others."""
    certain: bool = False
    """The grammar allows no other reading. An uncertain list may be a contrast or a description,
    as in "terminal pods are unready and stopped": it counts only if it has a true member."""


def read_spellings(text: str, named: NamedSet) -> Iterator[Spelling]:
    """Each place where the text says which members the set has.

    >>> terminal = vocabulary().sets[0]
    >>> [spelling] = read_spellings("Skips terminal pods (Unready or `Failed`).", terminal)
    >>> [member.written for member in spelling.members]
    ['Unready', 'Failed']
    """
    if named.name not in text.lower():
        return
    parts = list(sentences(text))
    words = {token.word for sentence in parts for token in sentence}
    has_owner, has_rival = not named.owners.isdisjoint(words), any(map(named.is_rival, words))
    for sentence in parts:
        for found in value_lists(sentence, named):
            for name, spelling in _readings(sentence, found, named):
                # "The terminal states are..." stands for itself; "a terminal state" needs an owner.
                plain = name <= 1 or word_at(sentence, name + 1) in named.fields
                otherwise = has_owner or (plain and not has_rival)
                if is_about_owner(sentence, name, named, otherwise=otherwise):
                    yield from _values_only(spelling, _words(sentence, name, found), named)
                    break


def _readings(
    sentence: Sentence, found: ValueList, named: NamedSet
) -> Iterator[tuple[int, Spelling]]:
    """The list as a spelling of a name before it or after it, with the name's index."""
    if found.open_ended:
        return
    name = _linked_name(sentence, range(found.start - 1, -1, -1), named)
    if name is not None and (spelling := _after_name(sentence, name, found, named)):
        yield name, spelling
    name = _linked_name(sentence, range(found.end, len(sentence)), named)
    if name is not None and (spelling := _before_name(sentence, name, found, named)):
        yield name, spelling


def _linked_name(sentence: Sentence, outward: range, named: NamedSet) -> int | None:
    for index in outward[:_LONGEST_LINK]:
        word = sentence[index].word
        if word == named.name:
            return None if word_at(sentence, index - 1) == "non" else index
        links = vocabulary().grammar.is_link(word) or sentence[index].written in named.descriptions
        modifies = word_at(sentence, index - 1) == named.name and has_modifier(
            sentence, index - 1, named
        )
        if not (links or modifies or named.is_noun(word)):
            break
    return None


def _after_name(
    sentence: Sentence, name: int, found: ValueList, named: NamedSet
) -> Spelling | None:
    """As in "terminal pods, those whose phase is A or B"."""
    grammar = vocabulary().grammar
    link = [token.word for token in sentence[name + 1 : found.start]]
    joints = [word for word in link if not named.is_noun(word)]
    fields = [word for word in link[:2] if named.is_field(word)]
    plural = any(word.endswith("es") for word in fields)
    defines = (
        not grammar.definers.isdisjoint(link)
        or joints[:4] == [",", "that", "is", ","]
        or (plural and not grammar.copulas.isdisjoint(link))
    )
    if is_noun(sentence, name, found.end, named) or _moves_on(joints, found, defines):
        return None
    certain = defines and found.closed and not is_negated(sentence, name)
    if len(found.members) > 1:
        return Spelling(found.members, certain=certain)
    # "Moves to a terminal phase (Failed)" picks one of the set.
    picks_one = named.is_field(word_at(sentence, name + 1)) and not plural
    only = "only" in (*link, word_at(sentence, name - 1)) and found.closed
    return Spelling(found.members, certain=True) if only or (certain and not picks_one) else None


def _moves_on(joints: list[str], found: ValueList, defines: bool) -> bool:
    """Whether the sentence has left the set for other things by the time that the list comes."""
    if joints[-1:] in ([":"], ["-"]):  # "terminal pods: Running or Failed ones are logged"
        return not found.closed
    if defines:
        return False
    if joints == [","]:  # "terminal pods, Failed pods and Unready pods"
        return not found.closed or found.has_noun
    return not vocabulary().grammar.changes.isdisjoint(joints)


def _before_name(
    sentence: Sentence, name: int, found: ValueList, named: NamedSet
) -> Spelling | None:
    """As in "A and B are the terminal phases", "A or B pods are terminal", "A or B (terminal)"."""
    grammar = vocabulary().grammar
    link = [token.word for token in sentence[found.end : name]]
    lead = [token.word for token in sentence[max(0, found.start - _LONGEST_LINK) : found.start]]
    if not grammar.negations.isdisjoint(lead[-4:]):
        return None
    copula = not grammar.copulas.isdisjoint(link)
    if copula and ("only" in link or "only" in lead[-6:]):
        return Spelling(found.members)
    if len(found.members) == 1:
        return None
    if copula:
        return Spelling(found.members, complete="the" in link)
    if not grammar.definers.isdisjoint(link) or (
        link in ([], [",", "the"]) and named.is_field(word_at(sentence, name + 1))
    ):
        return Spelling(found.members)
    return None


def _words(sentence: Sentence, name: int, found: ValueList) -> set[str]:
    """The words from the name to the list, whichever comes first, with their nouns."""
    span = sentence[min(name, max(0, found.start - 2)) : max(name + 3, found.end)]
    return {token.word for token in span}


def _values_only(spelling: Spelling, around: set[str], named: NamedSet) -> Iterator[Spelling]:
    """The spelling without words that merely describe, as in "completed or failed pods"."""
    names_field = not named.fields.isdisjoint(around)
    members = tuple(
        member
        for member in spelling.members
        if member.is_name or member.word in named.values or member.word in named.lookalikes
    )
    if any(named.value_of(member.word) in named.values for member in members) or (
        members and names_field
    ):
        complete = spelling.complete and members == spelling.members
        yield replace(spelling, members=members, complete=complete)
