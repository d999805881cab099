"""The versions to which a sentence says that Go, etcd or a module is updated."""

import re
from collections.abc import Iterator

from kb.claims.stance import NOT_YET, REVERT
from kb.model.statements import Says, Statement
from kb.model.subjects import Subject

_SUFFIX = r"-?(?:rc|alpha|beta)\.?\d+|-\d[\w.-]{0,40}\w|-\d"
_VERSION = rf"(?P<version>v?\d+\.\d+(?:\.\d+)?(?:{_SUFFIX})?)(?![\w+]|\.\w)"
_NAME = r"(?P<name>(?!it\b|kubernetes\b)[a-z][\w./-]{1,80}(?:\ (?:server|client|plugins))?)"
_UPDATE = r"(?:updat|upgrad|bump|downgrad)(?:e[sd]?|s|ing)?"
_NOUN = r"(?:\ (?:base|image|version|dependency|library|module))*"
_IS = r"(?:(?:is|was|has|been|now)\ )*"
_TO = r"(?:\ from\ v?\d[\w.-]*)?\ to\ (?:version\ |go\ ?)?"
_PHRASES = [
    re.compile(phrase + _VERSION, re.IGNORECASE | re.VERBOSE)
    for phrase in (
        # Update the default etcd server version from 3.4.3 to 3.4.4
        rf"\b{_UPDATE}\ (?:(?:the|default|vendored|version\ of)\ )*{_NAME}{_NOUN}{_TO}",
        # CoreDNS has been updated to v1.8.6
        rf"(?:^|:\ |\b(?:the|default)\ ){_NAME}{_NOUN}\ {_IS}{_UPDATE}{_TO}",
        # Kubernetes is now built with Go 1.17.1
        r"\bbuil[dt]\ (?:with|using)\ (?P<name>golang|go)\ ?(?:version\ )?",
    )
]
# Go 1.14.4 is now the minimum version
_MINIMUM_GO = re.compile(rf"\bgo ?{_VERSION} is now the minimum", re.IGNORECASE)
_NOT_NOW = re.compile(rf"{NOT_YET}|{REVERT.pattern}|\b(?:before|after|please|not)\b", re.IGNORECASE)


def read_versions(sentence: str) -> Iterator[Statement]:
    """A statement for each dependency that the sentence gives a new version."""
    plain = re.sub(r"[`\"'*]", "", sentence)
    hedge = _NOT_NOW.search(plain)
    if minimum := _MINIMUM_GO.search(plain):
        yield Statement(Says.VERSION, Subject("dependency", "minimum Go"), minimum["version"])
    for phrase in _PHRASES:
        for match in phrase.finditer(plain):
            if not hedge or hedge.start() > match.start():
                yield Statement(
                    Says.VERSION, Subject("dependency", match["name"]), match["version"]
                )
