"""Find where a note spells out a set: the set's name, a list, and only linking words between."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from kb.claims.behaviour.lists import ValueList, value_lists
from kb.claims.behaviour.subjects import has_modifier, is_about_owner, is_negated, is_noun
from kb.claims.behaviour.tokens import Clause, Token, clauses, word_at
from kb.claims.behaviour.vocabulary import NamedSet, vocabulary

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
    parts = list(clauses(text))
    words = {token.word for sentence in parts for token in sentence}
    has_owner, has_rival = not named.owners.isdisjoint(words), any(map(named.is_rival, words))
    for sentence in parts:
        for found in value_lists(sentence, named):
            for name, spelling in _readings(sentence, found, named):
                # "The terminal states are..." stands for itself; "a terminal state" needs an owner.
                plain = name <= 1 or word_at(sentence, name + 1) in named.fields
                otherwise = has_owner or (plain and not has_rival)
                if is_about_owner(sentence, name, named, otherwise=otherwise):
                    around = sentence[min(name, max(0, found.start - 2)) : max(name + 3, found.end)]
                    plainly = not has_rival or _describes_owner(sentence, name, found, named)
                    yield from _values_only(spelling, around, named, plainly_owner=plainly)
                    break


def _readings(
    sentence: Clause, found: ValueList, named: NamedSet
) -> Iterator[tuple[int, Spelling]]:
    """The list as a spelling of a name before it or after it, with the name's index."""
    if found.open_ended:
        return
    back, on = range(found.start - 1, -1, -1), range(found.end, len(sentence))
    for outward, read in ((back, _after_name), (on, _before_name)):
        name = _linked_name(sentence, outward, named)
        if name is None or is_noun(sentence, name, found.end, named):
            continue
        if spelling := read(sentence, name, found, named):
            yield name, spelling


def _linked_name(sentence: Clause, outward: range, named: NamedSet) -> int | None:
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


def _after_name(sentence: Clause, name: int, found: ValueList, named: NamedSet) -> Spelling | None:
    """As in "terminal pods, those whose phase is A or B"."""
    grammar = vocabulary().grammar
    link = [token.word for token in sentence[name + 1 : found.start]]
    joints = [word for word in link if not named.is_noun(word)]
    plural = any(named.is_field(word) and word.endswith("es") for word in link[:2])
    defines = (
        not grammar.definers.isdisjoint(link)
        or joints[:2] == [",", "whose"]
        or (plural and not grammar.copulas.isdisjoint(link))
    )
    if _moves_on(joints, found, defines):
        return None
    certain = defines and found.closed and not is_negated(sentence, name)
    if len(found.members) > 1:
        return Spelling(found.members, certain=certain)
    # "Becomes terminal (Failed)" and "gets a terminal phase (Failed)" pick one of the set.
    whole = certain and (plural or _describes_owner(sentence, name, found, named))
    only = found.closed and "only" in (*link, word_at(sentence, name - 1))
    if (whole or only) and _ends_for_good(sentence, link, found, named):
        return Spelling(found.members, certain=True)
    return None


def _ends_for_good(sentence: Clause, link: list[str], found: ValueList, named: NamedSet) -> bool:
    """Whether a list of one is all that is said, unlike "Succeeded, and now also Failed"."""
    if link.count("(") > link.count(")"):
        return word_at(sentence, found.end) == ")"
    rest = sentence[found.end : found.end + _LONGEST_LINK]
    return not any(named.value_of(token.word) in named.values for token in rest)


def _describes_owner(sentence: Clause, name: int, found: ValueList, named: NamedSet) -> bool:
    """As in "terminal pods (...)" and "terminal (...) pods"."""
    nouns = (word_at(sentence, index) for index in (name + 1, name + 2, found.end + 1))
    return not named.is_field(word_at(sentence, name + 1)) and not named.owners.isdisjoint(nouns)


def _moves_on(joints: list[str], found: ValueList, defines: bool) -> bool:
    """Whether the sentence has left the set for other things by the time that the list comes."""
    if joints[-1:] in ([":"], ["-"]):  # "terminal pods: Running or Failed ones are logged"
        return not found.closed
    if defines:
        return False
    if joints == [","]:  # "terminal pods, Failed pods and Unready pods"
        return not found.closed or found.has_noun
    return not vocabulary().grammar.changes.isdisjoint(joints)


def _before_name(sentence: Clause, name: int, found: ValueList, named: NamedSet) -> Spelling | None:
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
        (not link or link[:2] == [",", "the"]) and named.is_field(word_at(sentence, name + 1))
    ):
        return Spelling(found.members)
    return None


def _values_only(
    spelling: Spelling, around: Clause, named: NamedSet, *, plainly_owner: bool
) -> Iterator[Spelling]:
    """The spelling without words that merely describe, as in "completed or failed pods".

    With a capital, "Completed" passes for a value, but only where nothing else could be meant.
    """
    names_field = any(token.word in named.fields for token in around)
    strict = names_field or (
        plainly_owner and (spelling.certain or any(named.is_field(t.word) for t in around))
    )
    members = tuple(
        member
        for member in spelling.members
        if named.is_value_like(member.word)
        or (member.is_name and (strict or member.word not in named.descriptions))
    )
    has_value = any(named.value_of(member.word) in named.values for member in members)
    has_lookalike = len(members) > 1 and any(m.word in named.lookalikes for m in members)
    if members and (names_field or has_value or has_lookalike):
        complete = spelling.complete and members == spelling.members
        yield replace(spelling, members=members, complete=complete)
