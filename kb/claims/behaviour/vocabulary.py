"""The word lists of `vocabulary.yaml`, which explains each of them."""

from functools import cache
from pathlib import Path

import msgspec

from kb.claims.stance import NEGATIONS

Words = frozenset[str]


class NamedSet(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A set that the code defines, and the words that notes use for it."""

    title: str
    rule: str
    input: str
    result: str
    name: str
    owners: Words
    fields: Words
    loose_fields: Words
    constant_prefix: str
    values: Words
    lookalikes: Words
    descriptions: Words
    rivals: Words
    loose_rivals: Words

    def is_field(self, word: str) -> bool:
        return word in self.fields or word in self.loose_fields

    def is_noun(self, word: str) -> bool:
        return word in self.owners or self.is_field(word)

    def is_rival(self, word: str) -> bool:
        return word in self.rivals or word in self.loose_rivals

    def is_value_like(self, word: str) -> bool:
        return self.value_of(word) in self.values or self.value_of(word) in self.lookalikes

    def value_of(self, word: str) -> str:
        """The word without the prefix of its Go constant."""
        return word.removeprefix(self.constant_prefix)


class Grammar(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    conjunctions: Words
    articles: Words
    copulas: Words
    predicates: Words
    approaches: Words
    pronouns: Words
    contrasts: Words
    definers: Words
    links: Words
    lead_ins: Words
    changes: Words
    open_ends: Words

    @property
    def negations(self) -> Words:
        return NEGATIONS | self.contrasts

    def is_link(self, word: str) -> bool:
        """Whether the word may stand between a set's name and its list."""
        kinds = self.links, self.definers, self.articles, self.predicates
        return any(word in words for words in kinds)

    def knows(self, word: str) -> bool:
        """Whether the word only holds a sentence together, and so names nothing."""
        return self.is_link(word) or word in self.conjunctions or word in self.negations


class StatementWords(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    fixes: Words
    fault_openers: Words
    hedges: Words
    fillers: Words
    qualifiers: Words


class Vocabulary(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    sets: tuple[NamedSet, ...]
    grammar: Grammar
    statements: StatementWords


@cache
def vocabulary() -> Vocabulary:
    text = Path(__file__).with_suffix(".yaml").read_bytes()
    return msgspec.yaml.decode(text, type=Vocabulary)
