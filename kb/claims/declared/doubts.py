"""When a correct note may use a name that the code lacks."""

import re

from kb.claims.declared.mentions import Mention
from kb.claims.sentences import Sentence
from kb.claims.stance import FUTURE
from kb.kinds.shared.knowledge import OTHER_PROJECTS
from kb.model.statements import Doubt

# "removed", but not "will be removed"; "no longer served", but not "no longer enabled"
_GONE = re.compile(
    r"""\b(?:(?<!\bbe\ )(?<!\bbe\ completely\ )(?:remov(?!al)|dropp|delet(?:ed|es?\ the))\w*
    |any\ ?more|drops?|renam\w+|replac\w+|revert\w*|no\ longer(?!\ be\ disabled|\ enabled)
    |instead|previous\w*|former\w*|old|legacy|obsolete|supersed\w+|retired?|typo|turned\ off
    |/v\d\w*\W?\ to\ \S*/v\d\w*
    |used\ to\ be|migrate\b.{0,40}\ to|in\ favou?r|(?:graduat|promot|mov)\w+\ to\ \W?v\d\w*)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_FOREIGN = re.compile(rf"(?<![\w-])(?:{'|'.join(OTHER_PROJECTS)})s?(?![\w-])", re.IGNORECASE)
_TEST = re.compile(r"\b(?:e2e|tests?|testing|conformance)\b", re.IGNORECASE)
_EXAMPLE = re.compile(r"\b(?:e\.?g\b|for (?:example|instance)|such as|like|example)", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"foo|\bbar\b|example|invalid|\bmy[A-Z_-]|xxx|xyz", re.IGNORECASE)
# The new side of a rename has to exist, whatever else the sentence says is gone.
_SUCCESSOR = re.compile(
    r"""(?:(?:§[^§]{0,40}\b(?:to|by|with)|\buse|\busing|\bfavou?r\ of)\ (?:the\ |new\ )*
    |(?:-+>|=>|→)\ ?)$""",
    re.IGNORECASE | re.VERBOSE,
)


def sentence_doubts(sentence: Sentence) -> frozenset[Doubt]:
    """The doubts that fall on every name of a sentence."""
    text = " ".join((*sentence.leads, sentence.text))
    patterns = {Doubt.GONE: _GONE, Doubt.FOREIGN: _FOREIGN, Doubt.TEST: _TEST}
    return frozenset(doubt for doubt, pattern in patterns.items() if pattern.search(text))


def doubt_about(term: str, mention: Mention, doubts: frozenset[Doubt]) -> Doubt | None:
    """The first reason to expect that the code may lack this name."""
    if Doubt.GONE in doubts and not _SUCCESSOR.search(mention.before):
        return Doubt.GONE
    if _EXAMPLE.search(mention.before) or _PLACEHOLDER.search(term):
        return Doubt.EXAMPLE
    if FUTURE.search(mention.before):
        return Doubt.FUTURE
    return next((doubt for doubt in (Doubt.FOREIGN, Doubt.TEST) if doubt in doubts), None)
