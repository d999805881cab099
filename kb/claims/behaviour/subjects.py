"""What a sentence calls terminal: a pod, or a Job, a container or a TTY."""

from kb.claims.behaviour.tokens import Clause, word_at
from kb.claims.behaviour.vocabulary import NamedSet, vocabulary

_REACH = 60


def is_about_owner(sentence: Clause, name: int, named: NamedSet, *, otherwise: bool) -> bool:
    """Whether the set's name, at index `name`, describes the set's owner.

    `otherwise` is the answer for a sentence that names nothing that it could describe.
    """
    noun = (
        _noun_after(sentence, name, named)
        or _subject(sentence, name, named)
        or _nearest_noun(sentence, name, named)
    )
    return noun in named.owners if noun else otherwise


def is_negated(sentence: Clause, name: int) -> bool:
    """As in "non-terminal" and "has not yet reached a terminal phase"."""
    return word_at(sentence, _before_approach(sentence, name)) in vocabulary().grammar.negations


def has_modifier(sentence: Clause, name: int, named: NamedSet) -> bool:
    """As in "terminal static pods"."""
    word = word_at(sentence, name + 1)
    return (
        word_at(sentence, name + 2) in named.owners | named.fields
        and word.isalpha()
        and not named.is_noun(word)
        and not vocabulary().grammar.knows(word)
    )


def is_noun(sentence: Clause, name: int, list_end: int, named: NamedSet) -> bool:
    """As in "prints to the terminal (...)", but not in "a terminal (...) phase"."""
    before = [word_at(sentence, name - 2), word_at(sentence, name - 1)]
    after = [word_at(sentence, index) for index in (name + 1, name + 2, list_end + 1)]
    has_article = not vocabulary().grammar.articles.isdisjoint(before)
    return has_article and "ones" not in after and not any(map(named.is_noun, before + after))


def _noun_after(sentence: Clause, name: int, named: NamedSet) -> str | None:
    """As in "terminal pods" and "the terminal states of a Job"."""
    index = name + 2 if has_modifier(sentence, name, named) else name + 1
    if named.is_field(word_at(sentence, index)) and word_at(sentence, index + 1) in ("of", "for"):
        index += 3 if word_at(sentence, index + 2) in vocabulary().grammar.articles else 2
    word = word_at(sentence, index)
    return word if word in named.owners or named.is_rival(word) else None


def _subject(sentence: Clause, name: int, named: NamedSet) -> str | None:
    """As in "the Rollout reaches a terminal phase", which works for nouns that no list has."""
    grammar = vocabulary().grammar
    index = _before_approach(sentence, name)
    word = word_at(sentence, index)
    if not word.isalpha() or word in grammar.pronouns or word in grammar.negations:
        return None
    if named.is_field(word) or named.is_value_like(word) or word in named.descriptions:
        return None
    following = word_at(sentence, index + 1)
    is_kind = following == "in" and sentence[index].is_name and not named.is_rival(word)
    return word if is_kind or following in grammar.predicates or following == "s" else None


def _nearest_noun(sentence: Clause, name: int, named: NamedSet) -> str | None:
    """The last owner or rival before the name, else the first after it."""
    before = reversed(sentence[max(0, name - _REACH) : name])
    words = [token.word for token in (*before, *sentence[name : name + _REACH])]
    nouns = [word for word in words if word in named.owners or named.is_rival(word)]
    if word_at(sentence, name + 1) in named.fields:
        # In "pods of a Job in a terminal phase", only the pods have a phase.
        nouns.sort(key=lambda noun: noun in named.loose_rivals)
    return next(iter(nouns), None)


def _before_approach(sentence: Clause, name: int) -> int:
    """The index before the likes of "has already reached a"."""
    grammar = vocabulary().grammar
    approach = grammar.articles | grammar.predicates | grammar.approaches
    index = name - 1
    while word_at(sentence, index) in approach:
        index -= 1
    return index
