"""A name as the object of a verb: "Removed the deprecated `--name` flag"."""

from collections.abc import Iterator

from kb.claims.declared.grammar import (
    ADJECTIVES,
    CLAUSE_START,
    PHRASE_END,
    VALUE,
    Predicate,
    minor_at,
    pattern,
    predicate,
)
from kb.claims.stance import REVERT
from kb.kinds.shared.knowledge import PROMOTION_VERBS, STAGE_WORDS
from kb.model.statements import Says, Tense

_VERBS = {
    "add": r"add(?:s|ed|ing)?|introduc(?:e[sd]?|ing)",
    "remove": r"(?:remov(?:e[sd]?|ing)|drop(?:s|ped)?|delete[sd]?)(?:~support~for)?",
    "deprecate": r"deprecat(?:e[sd]?|ing)",
    "lock": r"lock(?:s|ed)?",
    "promote": rf"{PROMOTION_VERBS}|(?:graduation|promotion)~of|mark(?:s|ed)?|sets?|update[sd]?",
    "enable": r"enabl(?:e[sd]?|ing)|turn(?:s|ed)?~on",
    "disable": r"disabl(?:e[sd]?|ing)|turn(?:s|ed)?~off",
    "change": r"change[sd]?|switch(?:e[sd])?|flip(?:s|ped)?",
    "rename": r"renam(?:e[sd]?|ing)(?:~from)?|replace[sd]?",
    "revert": r"revert(?:s|ed|ing)?|demot(?:e[sd]?|ing)",
}
_WITHOUT_VALUE = {
    "add": Says.ADDED,
    "remove": Says.REMOVED,
    "deprecate": Says.DEPRECATED,
    "lock": Says.LOCKED,
}
# A verb opens its clause or follows a subject that means the change. After any other word it is
# as likely an adjective, a plan or advice; only a few verbs have no such uses.
_VERB_START = rf"""(?:{CLAUSE_START}|\b(?:we|PR|release|change|also|have|has)~
    |\bthe~(?=\w+tion~of)
    |(?<!\bto)(?<!will)(?<!not)(?<!\bbe)(?<!\bthe)~(?=promote|graduate|renamed~from))"""
_ANY_VERB = "|".join(f"(?P<{name}>{verb})" for name, verb in _VERBS.items())
_VERB = pattern(rf"{_VERB_START}(?:{_ANY_VERB}):?~{ADJECTIVES}$")
# In "Revert Graduates `Name` to beta", what is reverted is another change, and not the name.
_UNDONE_CHANGE = pattern(rf"{REVERT.pattern}\w*:?~(?:[\w-]+~)*?(?:{_ANY_VERB}|\w+ing)\b")
# In "Removed `--dry-run` values", the name only describes the object.
_WHOLE_OBJECT = pattern(PHRASE_END)
# In "Deprecated flag `--name` is removed", the first word is an adjective.
_OWN_VERB = pattern(r"(?:~(?:of|in|for)(?:~[\w-]+){1,3})?~(?:is|are|has|have|was|were)\b")
# " in the kubelet from alpha to beta"
_TO_STAGE = pattern(
    rf"(?:~support)?(?:~(?:in|for|of)(?:~(?!to\b)[\w§-]+){{1,3}})?(?:~from~\w+)?~(?:to|as|in)~{STAGE_WORDS}"
)
_BACK_TO_STAGE = pattern(rf"(?:~\([^()]*\))?(?:~from~\w+)?(?:~back)?~to~{STAGE_WORDS}")
# " by default", ", a beta feature, as disabled by default"
_BY_DEFAULT = pattern(
    r"""\)?(?:(?:,[^,§]{1,30},)?~(?:to|as)~(?:be~)?(?P<value>on|off|true|false|(?:en|dis)abled))?
    ~by~default"""
)
# "Flipped `Name` to false", "Graduated `Name` to enable by default"
_TO_SWITCH = pattern(
    r"(?:~from~\w+)?~to~(?P<value>true|false|(?:on|off|(?:en|dis)abled?)(?=~by~default))\b"
)
# "Changed `name` default value to 0.9"
_DEFAULT_TO = pattern(rf"s?~default(?:~value)?(?:~from~[\w.§]+)?~to~{VALUE}{PHRASE_END}")
_TO_OTHER_NAME = pattern(r"(?:~\w+){0,2}~(?:to|as|with|by)~(?:[\w-]+~){0,2}§")
_BY_SOMETHING_ELSE = pattern(r"(?:~\w+){0,2}~(?:with|by)~[^,.;(]{1,60}")


def governing_verb(before: str) -> str | None:
    """The verb that takes the name as its object, by its key in `_VERBS`."""
    verb = _VERB.search(before)
    return verb.lastgroup if verb and not _UNDONE_CHANGE.search(verb[0]) else None


def said_of_object(verb: str, after: str) -> Iterator[Predicate]:
    """What the verb says, given the words that follow the name."""
    if verb in _WITHOUT_VALUE:
        if (end := _WHOLE_OBJECT.match(after)) and not _OWN_VERB.match(after):
            yield predicate(_WITHOUT_VALUE[verb], end)
    elif stage := (_BACK_TO_STAGE if verb == "revert" else _TO_STAGE).match(after):
        yield predicate(Says.STAGE, stage, Tense.STATE if verb == "revert" else Tense.CHANGE)
    elif verb in ("rename", "change") and _TO_OTHER_NAME.match(after):
        yield Predicate(Says.RENAMED, "§")
    elif verb == "rename" and (successor := _BY_SOMETHING_ELSE.match(after)):
        yield Predicate(Says.REMOVED, successor[0].strip())
    elif (switch := _TO_SWITCH.match(after)) and (verb == "change" or "by default" in after):
        yield predicate(Says.DEFAULT, switch)
    elif verb == "change" and (value := _DEFAULT_TO.match(after)):
        yield predicate(Says.DEFAULT, value)
    elif default := _BY_DEFAULT.match(after):
        state = f"{verb}d" if verb in ("enable", "disable") else default["value"]
        if state:
            yield Predicate(Says.DEFAULT, state, minor_at(after, default.end()))
