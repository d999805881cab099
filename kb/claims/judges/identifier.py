"""A name of which the sentence does not say what it is."""

import re

from kb.claims.code import Code
from kb.claims.outcomes import Outcome, exists, unchecked
from kb.claims.presence import PRESENT, absent, closest, present
from kb.claims.spelling import letters
from kb.claims.statements import Kind, Statement

KINDS = (Kind.NAME,)
SAYS = PRESENT

# Among tens of thousands of declared names, a shorter word is a slip away from some by chance.
_SHORTEST_TELLING = 9
_SEVERAL_WORDS = re.compile(r"(?=.*[A-Z_-])[\w-]+")


def judge(statement: Statement, code: Code) -> Outcome:
    """A word that the code lacks is wrong only if it is a slip away from a declared name.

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
        near, place = closest(term, code.metrics_by_name if "_" in term else code.identifiers)
        if near and near.slip and not _is_prose_for(term, near.name, code):
            return absent(statement, code, "name", near, place, certain=False)
    return unchecked(code.gap or "the name is like none that the code declares")


def _is_prose_for(term: str, name: str, code: Code) -> bool:
    """Prose makes plurals of types and fields, and is free with their case. A gate has neither."""
    if name in code.declared.gates and name not in code.declared.types:
        return False
    countable = name in code.declared.types or name in code.declared.fields
    stems = (letters(word).removesuffix("s").removesuffix("e") for word in (term, name))
    return letters(term) == letters(name) or (countable and len(set(stems)) == 1)
