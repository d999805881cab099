"""What the verbs around a mention say of it. A verb counts only where it attaches to the name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from kb.claims.reading.mentions import Mention
from kb.claims.statements import Says


@dataclass(frozen=True, slots=True)
class Predicate:
    says: Says
    value: str = ""
    minor: str = ""


def _pattern(source: str) -> re.Pattern[str]:
    """A verbose pattern that ignores case, in which `~` is a space."""
    return re.compile(source.replace("~", "[ ]"), re.IGNORECASE | re.VERBOSE)


_STAGE = r"(?P<value>alpha|beta|GA|stable|general(?:ly)?~availab\w+)\b(?!\.\w|/)"
_PROMOTE = r"promot(?:e[sd]?|ing)|graduat(?:e[sd]?|ing)|mov(?:e[sd]?|ing)|bump(?:s|ed)?|upgraded?"
_VALUE = (
    r"(?P<value>§|true|false|\d[\w.]*\w|\d)(?!\w)(?:~(?P<unit>second|minute|hour)s?\b)?(?![/:%-])"
)
# A word that ends a noun phrase: past one of these, a verb is about something else.
_BREAK = r"""(?:of|for|to|in|on|from|with|without|by|via|at|as|into|under|using|when|if|once|unless
    |until|where|while|whether|that|which|and|or|but|is|are|was|were|be|not|no|than|because|after
    |before|so|since|behind|about|setting|enabling|disabling|specifying)\b"""
# "the deprecated alpha ", "Alpha (disabled by default) "
_ADJECTIVES = rf"(?:(?!{_BREAK})[\w./-]+,?~|\([^()]*\)~){{0,6}}"
_CLAUSE_START = r"(?:^|^feature~of~|[:;,.\])]~|\b(?:and|but|so|since|because|as|that|now)~)"
_PHRASE_END = rf"(?=~*(?:$|[.,;:(\[)-]|{_BREAK}|now\b|completely\b))"

# The name as the object of a verb: "Removed the deprecated `--name` flag".
_VERBS = {
    "add": r"add(?:s|ed|ing)?|introduc(?:e[sd]?|ing)",
    "remove": r"(?:remov(?:e[sd]?|ing)|drop(?:s|ped)?|delet(?:e[sd]|e))(?:~support~for)?",
    "deprecate": r"deprecat(?:e[sd]?|ing)",
    "promote": rf"{_PROMOTE}|(?:graduation|promotion)~of|mark(?:s|ed)?"
    r"|change[sd]?|switch\w*|sets?",
    "enable": r"enabl(?:e[sd]?|ing)|turn(?:s|ed)?~on",
    "disable": r"disabl(?:e[sd]?|ing)|turn(?:s|ed)?~off",
    "lock": r"lock(?:s|ed)?",
    "rename": r"renam(?:e[sd]?|ing)",
}
_OBJECT = _pattern(
    rf"(?:{_CLAUSE_START}|\b(?:we|PR|release|change|also|have|has)~|\bthe~(?=\w+tion~of)"
    r"|(?<!\bto)(?<!will)(?<!not)(?<!\bbe)(?<!\bthe)~(?=(?:promot|graduat)e))(?:"
    + "|".join(f"(?P<{name}>{verb})" for name, verb in _VERBS.items())
    + rf"):?~{_ADJECTIVES}$"
)
_SUBJECT = _pattern(rf"{_CLAUSE_START}{_ADJECTIVES}$")
_WHOLE_OBJECT = _pattern(_PHRASE_END)
# In "OpenStack migration is GA", the name only describes the noun that is the subject.
_HEADS_PHRASE = _pattern(rf"{_PHRASE_END}|~(?:\w+(?:ed|es)|has|have|can|defaults|remains)\b")
_NEW = _pattern(rf"\bnew,?~{_ADJECTIVES}$")
_STAGE_ADJECTIVE = _pattern(rf"\b{_STAGE}(?:-level)?~(?:\([^()]*\)~)?$")
# " in the kubelet from alpha to beta"
_TO_STAGE = _pattern(
    rf"(?:~(?:in|for|of)(?:~(?!to\b)[\w§-]+){{1,3}})?(?:~from~\w+)?~(?:to|as|in)~{_STAGE}"
)
_BY_DEFAULT = _pattern(
    r"(?:(?:,[^,§]{1,30},)?~(?:to|as)~(?:be~)?(?P<value>on|off|true|false|(?:en|dis)abled))?~by~default"
)
_RENAMED_TO = _pattern(r"(?:~\w+){0,2}~(?:to|as)~(?:[\w-]+~){0,2}§")
# "the default value of `--name` from 5 to 10"
_DEFAULT_OF = _pattern(rf"\bdefault~(?:(?:value|setting)~)?(?:(?:of|for)~)?{_ADJECTIVES}$")
_BECOMES = _pattern(
    rf"""(?:~(?:is|has|been|was|now|changed|changes|increased|decreased|reduced|raised|set))*
    (?:~from~[\w.]+(?:~\w+)?)?~(?:to|is|now)~{_VALUE}{_PHRASE_END}"""
)

# The name as the subject: "`Name` has graduated to beta and is now enabled by default".
_AUXILIARY = r"""(?:(?:is|are|has|have|been|being|now|also|still|currently|finally|officially|fully
    |completely|both|all|therefore|remains?|they|it)~)"""
_WAS = rf"(?:{_AUXILIARY}|(?:was|were)~)"
# " in Network Policy is": the name is still the subject.
_ASIDE = r"^~(?:in|of|for|on|to)(?:~(?!that|which|when|and)[\w./-]+){1,7}?~(?=(?:is|are|has|have)~)"
_ATTACHED = rf"(?:^:?~|{_ASIDE}|\b(?:and|but|which)~|,~|\(|~(?=(?:has|have)~(?:now~)?been~removed))"
_PHRASES = [
    (Says.REMOVED, rf"{_WAS}*(?:removed|dropped|deleted){_PHRASE_END}"),
    (Says.REMOVED, r"can~no~longer~be~specified"),
    (Says.ADDED, rf"{_WAS}+(?:added|introduced){_PHRASE_END}"),
    (Says.DEPRECATED, rf"{_AUXILIARY}*(?:marked~(?:as~)?)?deprecated{_PHRASE_END}"),
    (Says.LOCKED, rf"{_WAS}*locked{_PHRASE_END}"),
    (Says.STAGE, rf"{_WAS}*(?:{_PROMOTE}|goes|reached)(?:~from~\w+)?(?:~to)?~{_STAGE}"),
    (Says.STAGE, rf"{_AUXILIARY}+(?:in~|an?~|considered~)?{_STAGE}"),
    (Says.STAGE, rf"(?<=\(){_STAGE}"),
    (Says.STAGE, rf"{_AUXILIARY}+(?:en|dis)abled~by~default~as~an?~{_STAGE}"),
    (
        Says.DEFAULT,
        rf"""{_AUXILIARY}*(?:turned~|switched~|set~to~)?
        (?P<value>(?:not~|no~longer~)?(?:enabled|disabled|on|off|true|false))~by~default""",
    ),
    (Says.DEFAULT, r"(?P<value>(?:en|dis)able[sd]?)~(?:it|them|the~feature)~by~default"),
    (Says.DEFAULT, rf"{_AUXILIARY}+(?:unconditionally|always)~(?P<value>enabled)"),
    (
        Says.DEFAULT,
        rf"""{_AUXILIARY}*(?:with~(?:a~)?)?default(?:s|ed|ing)?(?:~value)?(?:~(?:to|is|of|=)|:)?~
        {_VALUE}{_PHRASE_END}""",
    ),
]
_SAID_OF_SUBJECT = [(says, _pattern(_ATTACHED + phrase)) for says, phrase in _PHRASES]
# Where the sentence turns to the future, to a condition or to another subject.
_SUBJECT_LEFT = _pattern(
    r"""(?<=§)|;|\b(?:will|would|may|might|should|must|once|when|if|unless|until|because|plan\w*)\b
    |(?:,|\b(?:and|but|so|as|since))~(?:the|this|these|an?|its|their|users?|we|you)\b"""
)
# "The `Name` gate and `other/v1` API have been removed"
_FELLOW_SUBJECT = _pattern(r"^~and~(?:the~)?§(?:~\w+){0,2}?(?=~(?:have|are)~)")
# What stands in brackets, or after "which", is about the name whatever part it plays.
_REMARK = _pattern(r"~\([^()]*\)|,~which~[^,;]*")
_FROM = _pattern(r"~(?:from|in|for)~(?!(?:this|kubernetes|favou?r|v?\d))(?P<value>[^,.;(]{1,60})")
_RENAMED = _pattern(
    rf"""~?(?:-+>|=>|→)~?§
    |~{_WAS}*(?:renamed~(?:to|as)|replaced~(?:by|with)|now~(?:at|called|named))~(?:[\w-]+~){{0,3}}§"""
)
_DATED = _pattern(
    r"(?:~\w+){0,2}?~\(?(?:in|since|as~of|for|with|on|from)~(?:\w+~){0,2}v?(?P<minor>1\.\d+)"
)
_TELLS_OF_CHANGE = _pattern(r"remov|dropp|graduat|promot|\bGA\b|deprecat")


def read_predicates(mention: Mention) -> Iterator[Predicate]:
    """What the sentence says of the mention's names."""
    verb = _OBJECT.search(mention.before)
    if verb:
        yield from _as_object(str(verb.lastgroup), mention.after)
    elif _NEW.search(mention.before):
        yield Predicate(Says.ADDED)
    if (verb or _SUBJECT.search(mention.before)) and _HEADS_PHRASE.match(mention.after):
        yield from _as_subject(mention.after)
    elif remark := _REMARK.match(mention.after):
        yield from _as_subject(remark[0])
    if _RENAMED.match(mention.after):
        yield Predicate(Says.RENAMED)
    if _DEFAULT_OF.search(mention.before) and (becomes := _BECOMES.match(mention.after)):
        yield _dated(Says.DEFAULT, becomes)
    yield from _stage_adjective(mention)


def _as_object(verb: str, after: str) -> Iterator[Predicate]:
    plain = {
        "add": Says.ADDED,
        "remove": Says.REMOVED,
        "deprecate": Says.DEPRECATED,
        "lock": Says.LOCKED,
    }
    if verb in plain and (end := _WHOLE_OBJECT.match(after)):
        yield _dated(plain[verb], end)
    elif verb in ("promote", "enable") and (stage := _TO_STAGE.match(after)):
        yield _dated(Says.STAGE, stage)
    elif verb in ("rename", "promote") and _RENAMED_TO.match(after):
        yield Predicate(Says.RENAMED)
    elif default := _BY_DEFAULT.match(after):
        state = {"enable": "enabled", "disable": "disabled"}.get(verb) or default["value"]
        if state:
            yield Predicate(Says.DEFAULT, state, _minor(default))


def _as_subject(after: str) -> Iterator[Predicate]:
    own = _SUBJECT_LEFT.split(_FELLOW_SUBJECT.sub("", after), maxsplit=1)[0]
    for says, phrase in _SAID_OF_SUBJECT if own.strip(" .") else ():
        if said := phrase.search(own):
            yield _dated(says, said)


def _stage_adjective(mention: Mention) -> Iterator[Predicate]:
    """ "The alpha `Name` gate" gives a stage, unless the sentence tells of leaving that stage."""
    stage = _STAGE_ADJECTIVE.search(mention.before + mention.qualifier)
    if stage and mention.noun and not _TELLS_OF_CHANGE.search(mention.before + mention.after):
        dated = _DATED.match(mention.after)
        yield Predicate(Says.STAGE, stage["value"], dated["minor"] if dated else "")


def _dated(says: Says, phrase: re.Match[str]) -> Predicate:
    part = _FROM.match(phrase.string, phrase.end()) if says is Says.REMOVED else None
    words = (part or phrase).groupdict()
    value = " ".join(filter(None, (words.get("value"), words.get("unit"))))
    return Predicate(says, value, _minor(phrase))


def _minor(phrase: re.Match[str]) -> str:
    dated = _DATED.match(phrase.string, phrase.end())
    return dated["minor"] if dated else ""
