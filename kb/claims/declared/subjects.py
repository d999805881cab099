"""A name as a subject: "`Name` has graduated to beta and is now enabled by default"."""

from collections.abc import Iterator

from kb.claims.declared.grammar import (
    ADJECTIVES,
    CLAUSE_START,
    PHRASE_END,
    PROMOTE,
    STAGE,
    VALUE,
    Predicate,
    pattern,
    predicate,
)
from kb.claims.stance import NOT_YET
from kb.model.statements import Says

_OPENS_CLAUSE = pattern(rf"{CLAUSE_START}{ADJECTIVES}$")
# In "OpenStack migration is GA", the name only describes the noun that is the subject.
_HEADS_PHRASE = pattern(rf"{PHRASE_END}|~(?:\w+(?:ed|es)|has|have|can|defaults|remains)\b")

# No "will", "can" or "not": a phrase with one of those says nothing of the present.
_IS = r"""(?:(?:is|are|has|have|been|being|now|also|still|currently|finally|officially|fully
    |completely|both|all|therefore|remains?|they|it)~)"""
# A change may be told in the past tense. A state that is told so has ended.
_WAS = rf"(?:{_IS}|(?:was|were)~)"
# " in Network Policy is": the name is still the subject.
_ASIDE = r"^~(?:in|of|for|on|to)(?:~(?!that|which|when|and)[\w./-]+){1,7}?~(?=(?:is|are|has|have)~)"
_ATTACHED = rf"(?:^:?~|{_ASIDE}|\b(?:and|but|which)~|,~|\(|~(?=(?:has|have)~(?:now~)?been~removed))"
_SWITCH = r"(?P<value>(?:not~|no~longer~)?(?:enabled|disabled|on|off|true|false))"
_DEFAULTS_TO = r"(?:with~(?:a~)?)?default(?:s|ed|ing)?(?:~value)?(?:~(?:to|is|of|=)|:)?"
_PHRASES = [
    (says, pattern(_ATTACHED + phrase))
    for says, phrase in (
        (Says.REMOVED, rf"{_WAS}*(?:removed|dropped|deleted){PHRASE_END}"),
        (Says.REMOVED, r"can~no~longer~be~specified"),
        (Says.ADDED, rf"{_WAS}+(?:added|introduced){PHRASE_END}"),
        (Says.DEPRECATED, rf"{_IS}*(?:marked~(?:as~)?)?deprecated{PHRASE_END}"),
        (Says.LOCKED, rf"{_WAS}*locked{PHRASE_END}"),
        (Says.STAGE, rf"{_WAS}*(?:{PROMOTE}|goes|reached)(?:~from~\w+)?(?:~to)?~{STAGE}"),
        (Says.STAGE, rf"{_IS}+(?:in~|an?~|considered~)?{STAGE}"),
        (Says.STAGE, rf"(?<=\(){STAGE}"),
        (Says.STAGE, rf"{_IS}+(?:en|dis)abled~by~default~as~an?~{STAGE}"),
        (Says.DEFAULT, rf"{_IS}*(?:turned~|switched~|set~to~)?{_SWITCH}~by~default"),
        (Says.DEFAULT, r"(?P<value>(?:en|dis)able[sd]?)~(?:it|them|the~feature)~by~default"),
        (Says.DEFAULT, rf"{_IS}+(?:unconditionally|always)~(?P<value>enabled)"),
        (Says.DEFAULT, rf"{_IS}*{_DEFAULTS_TO}~{VALUE}{PHRASE_END}"),
    )
]
# Where the sentence turns to the future, to a condition or to another subject.
_SUBJECT_LEFT = pattern(
    rf"""(?<=§)|;|{NOT_YET}|\bbecause\b
    |(?:,|\b(?:and|but|so|as|since))~(?:the|this|these|an?|its|their|users?|we|you)\b"""
)
# "The `Name` gate and `other/v1` API have been removed"
_FELLOW_SUBJECT = pattern(r"^~and~(?:the~)?§(?:~\w+){0,2}?(?=~(?:have|are)~)")


def opens_clause(before: str) -> bool:
    """Whether a name after these words stands where a subject does."""
    return bool(_OPENS_CLAUSE.search(before))


def heads_phrase(after: str) -> bool:
    """Whether the noun phrase ends with the name."""
    return bool(_HEADS_PHRASE.match(after))


def said_of_subject(after: str) -> Iterator[Predicate]:
    """What the words after a subject say of it."""
    own = _SUBJECT_LEFT.split(_FELLOW_SUBJECT.sub("", after), maxsplit=1)[0]
    for says, phrase in _PHRASES if own.strip(" .") else ():
        if said := phrase.search(own):
            yield predicate(says, said)
