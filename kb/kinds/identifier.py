"""Names of which the sentence does not say what they are."""

import re
from collections.abc import Sequence

from kb.kinds.shared.knowledge import PATH_STEP
from kb.kinds.shared.lookup import by_any_name, identifiers
from kb.kinds.shared.presence import absent, present
from kb.kinds.shared.spelling import (
    Near,
    is_like_any,
    is_one_word_off,
    is_reworded,
    letters,
    nearest,
    words,
)
from kb.kinds.shared.word_kind import WordKind
from kb.model.evidence import EvidenceSource, Listing
from kb.model.judgements import Judgement, contradicted, exists, unchecked
from kb.model.statements import UNSAID_KIND, Says, Statement

# Among tens of thousands of declared names, a shorter word is very like some by chance.
_SHORTEST_TELLING = 9
_WORDS_OF_A_LONG_NAME = 5
_SEVERAL_WORDS = re.compile(r"(?=.*[A-Z_-])[\w-]+")


class IdentifierKind(WordKind):
    name = noun = UNSAID_KIND
    name_check = "identifier"
    nouns = (
        r"features?|options?|parameters?|arguments?"
        r"|(?:helper )?functions?|methods?|interfaces?|conditions?|plugins?|polic(?:y|ies)"
    )
    is_owned_by_types = True
    # apiserver_request_total, NodeSwap, maxSurge, KubeletConfiguration.maxPods
    shape = (
        r"[A-Za-z][a-z0-9]*(?:_[a-z0-9]+)+|(?=.*[a-z])(?=.+[A-Z])[A-Za-z][A-Za-z0-9]+"
        rf"|[A-Z][a-z]+[A-Z]\w+(?:\.{PATH_STEP})+"
    )

    def had(self, statement: Statement, source: EvidenceSource) -> bool:
        return any(word in identifiers(source) for word in statement.spellings) or super().had(
            statement, source
        )

    def may_be_garbled(self, statement: Statement, source: EvidenceSource) -> bool:
        """A name of several words that not even a comment has."""
        term = statement.spellings[-1]
        is_telling = len(term) >= _SHORTEST_TELLING and bool(_SEVERAL_WORDS.fullmatch(term))
        is_unknown = not (statement.doubt or source.gap(self.name) or term in source.words())
        return is_telling and is_unknown and term.removesuffix("s") not in source.words()

    def confused_with(self) -> Sequence[str]:
        return ("gate", "field", "type", "metric", "value")

    def judge_name(self, statement: Statement, source: EvidenceSource) -> Judgement:
        """A word that the code lacks is wrong only if it is very like a declared name.

        Absence alone means little: notes name tools, cloud APIs, libraries and ideas.
        """
        declared = identifiers(source)
        for word in statement.spellings:
            if word in declared:
                return present(self.noun, declared[word][0])
        # An API resource stands in the code in lower case.
        forms = (*statement.spellings, statement.term.lower())
        if any(all(map(source.uses, word.split("."))) for word in forms):
            return exists("the word occurs in the code")
        term, gap = statement.spellings[-1], source.gap(self.name)
        if not gap and len(term) >= _SHORTEST_TELLING and _SEVERAL_WORDS.fullmatch(term):
            names = by_any_name(source, "metric") if "_" in term else declared
            if near := _misspelt(statement, names, source) or _misremembered(term, source):
                place = (names.get(near.name) or declared[near.name])[0].place
                return absent(statement, source, self.noun, near, place, certain=False)
        if not (gap or statement.doubt) and _should_be_in_the_code(statement, source):
            return contradicted(f"the code has no name {statement.term}", certain=False)
        return unchecked(gap or "the name is like none that the code declares")


def _should_be_in_the_code(statement: Statement, source: EvidenceSource) -> bool:
    """A name in quotes that the note calls new, or that is like a word of the code but is none.

    A shorter name that is like nothing in the code is more likely a library's or a cloud's.
    """
    term = statement.spellings[-1]
    if not (statement.quoted and len(term) >= _SHORTEST_TELLING and term.isalnum()):
        return False
    if statement.says is Says.ADDED:
        return True
    singular = term.removesuffix("s")
    forms = (term, singular, singular.lower(), singular[0].swapcase() + singular[1:])
    is_telling = len(words(term)) >= _WORDS_OF_A_LONG_NAME or is_like_any(term, source.words())
    return is_telling and not any(form in source.words() for form in forms)


def _misspelt(statement: Statement, names: Listing, source: EvidenceSource) -> Near | None:
    """Prose makes plurals of types and fields, and is free with their case. A gate has neither."""
    near = nearest(statement.spellings[-1], names)
    if not (near and near.slip):
        return None
    is_type = near.name in source.listing("type")
    if near.name in source.listing("gate") and not is_type:
        return near
    ours, theirs = letters(statement.term), letters(near.name)
    plural = ours in (f"{theirs}s", f"{theirs}es")
    singular = theirs in (f"{ours}s", f"{ours}es") and not statement.quoted
    countable = is_type or near.name in source.listing("field")
    return None if ours == theirs or (countable and (plural or singular)) else near


def _misremembered(term: str, source: EvidenceSource) -> Near | None:
    """The one declared name that has nearly the same words, when not even a comment has these."""
    if not term.isalnum() or term in source.words():
        return None
    names = [name for name in source.listing("gate") if is_one_word_off(term, name)]
    names += (
        name
        for name in identifiers(source)
        if term[-3:] in name and name[0].isupper() == term[0].isupper() and is_reworded(term, name)
    )
    return Near(names[0], slip=False) if len(names) == 1 else None


KIND = IdentifierKind()
