"""Statements that a kind reads from a whole phrase, such as "Updated etcd to 3.6.4"."""

import re
from collections.abc import Iterator

from kb.claims.declared.grammar import pattern
from kb.claims.stance import NOT_YET, REVERT
from kb.kinds import all_kinds
from kb.model.statements import Says, Statement
from kb.model.subjects import Subject

_PHRASES = [
    (kind.name, says, tense, pattern(source))
    for kind in all_kinds().values()
    for says, tense, source in kind.phrases
]
_NOT_NOW = re.compile(rf"{NOT_YET}|{REVERT.pattern}|\b(?:before|after|please|not)\b", re.IGNORECASE)
_SEPARATOR = re.compile(r",? and |, ")
_QUOTES = re.compile(r"[`\"'*]")


def read_phrases(sentence: str) -> Iterator[Statement]:
    """A phrase counts unless the sentence has turned to what may be, or was undone, before it."""
    plain = _QUOTES.sub("", sentence)
    for kind, says, tense, phrase in _PHRASES:
        for match in phrase.finditer(plain):
            is_now = not _NOT_NOW.search(plain, 0, max(map(match.start, match.groupdict())))
            if is_now or says is Says.REMOVAL_PLANNED:
                parts = match.groupdict("")
                value, owner = parts.get("value", ""), parts.get("owner", "")
                for name in filter(None, _SEPARATOR.split(parts["name"])):
                    subject = Subject(kind, name, owner)
                    yield Statement(says, subject, value, tense=tense, owner_is_stated=bool(owner))
