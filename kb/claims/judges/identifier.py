"""A name of which the sentence does not say what it is."""

import re
from collections.abc import Collection

from kb.claims.code import Code
from kb.claims.outcomes import Outcome, exists, unchecked
from kb.claims.presence import PRESENT, absent, present
from kb.claims.spelling import Near, is_one_word_off, is_reworded, letters, nearest
from kb.claims.statements import Kind, Statement

KINDS = (Kind.NAME,)
SAYS = PRESENT

# Among tens of thousands of declared names, a shorter word is very like some by chance.
_SHORTEST_TELLING = 9
_SEVERAL_WORDS = re.compile(r"(?=.*[A-Z_-])[\w-]+")


def judge(statement: Statement, code: Code) -> Outcome:
    """A word that the code lacks is wrong only if it is very like a declared name.

    Absence alone means little: notes name tools, cloud APIs, libraries and ideas.
    """
    for word in statement.spellings:
        if word in code.identifiers:
            return present(statement, "name", code.identifiers[word][0].place)
    # An API resource stands in the code in lower case.
    forms = (*statement.spellings, statement.term.lower())
    if any(all(map(code.uses, word.split("."))) for word in forms):
        return exists("the word occurs in the code")
    term = statement.spellings[-1]
    if not code.gap and len(term) >= _SHORTEST_TELLING and _SEVERAL_WORDS.fullmatch(term):
        names = code.metrics_by_name if "_" in term else code.identifiers
        if near := _misspelt(statement, names, code) or _misremembered(term, code):
            place = (names.get(near.name) or code.identifiers[near.name])[0].place
            return absent(statement, code, "name", near, place, certain=False)
    return unchecked(code.gap or "the name is like none that the code declares")


def _misspelt(statement: Statement, names: Collection[str], code: Code) -> Near | None:
    """Prose makes plurals of types and fields, and is free with their case. A gate has neither."""
    near = nearest(statement.spellings[-1], names)
    if not (near and near.slip):
        return None
    if near.name in code.declared.gates and near.name not in code.declared.types:
        return near
    ours, theirs = letters(statement.term), letters(near.name)
    plural = ours in (f"{theirs}s", f"{theirs}es")
    singular = theirs in (f"{ours}s", f"{ours}es") and not statement.quoted
    countable = near.name in code.declared.types or near.name in code.declared.fields
    return None if ours == theirs or (countable and (plural or singular)) else near


def _misremembered(term: str, code: Code) -> Near | None:
    """The one declared name that has nearly the same words, when not even a comment has these."""
    if not term.isalnum() or code.declared.vocabulary.origin(term):
        return None
    names = [name for name in code.declared.gates if is_one_word_off(term, name)]
    names += (
        n
        for n in code.identifiers
        if term[-3:] in n and n[0].isupper() == term[0].isupper() and is_reworded(term, n)
    )
    return Near(names[0], slip=False) if len(names) == 1 else None
