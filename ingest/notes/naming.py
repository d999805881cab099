"""Which release a heading or a path names."""

import re
from pathlib import PurePath

from ingest.notes.records import Title
from ingest.notes.vocabulary import TITLE_WORDS
from ingest.releases import canonical, upstream

# v1.24.2, 1.25.0-rc.1, 1.28
VERSION = re.compile(
    r"""
    (?<![a-z0-9.]) v? (?P<minor>[0-9]{1,4}\.[0-9]{1,4})
    (?P<patch>\.[0-9]{1,4} (?:-(?:alpha|beta|rc)\.[0-9]{1,4})? )? (?![0-9])
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LINK_TARGET = re.compile(r"\]\([^()\s]{0,500}\)")
_EMOJI = re.compile(r":[a-z_]{1,30}:")
_WORD = re.compile(r"[^\W\d_][^\W_]*")
_FOLDERS_TO_TRY = 3


def unmarked(heading: str) -> str:
    """A heading without its links' addresses, brackets and emoji."""
    return _EMOJI.sub("", _LINK_TARGET.sub("", heading)).replace("[", "").replace("]", "").strip()


def release_in_heading(title: Title) -> str | None:
    """The release that a heading opens: `# v1.24.2`, `## Kubernetes 1.24.2 (2022-06-15)`."""
    text = unmarked(title.text)
    version = _own_version(text)
    if not version or not version["patch"]:
        return None
    # Deeper down, a bare number is some other program's version.
    deepest = 2 if text[0].isdigit() else 3
    return canonical(version[0]) if title.level <= deepest else None


def release_in_title(text: str) -> str | None:
    """The release that a draft's title names, where a minor stands for its first release."""
    version = _own_version(unmarked(text))
    return as_release(version) if version else None


def release_in_path(path: PurePath) -> str | None:
    """The release in a file's name or in a folder just above it.

    >>> release_in_path(PurePath("release-1.37/release-notes/release-notes-draft.md"))
    'v1.37.0'
    """
    version = VERSION.search(path.name)
    if version and version["minor"].startswith("1."):
        # CHANGELOG-1.24.md covers a whole minor.
        whole_minor = path.name.upper().startswith("CHANGELOG") and not version["patch"]
        return None if whole_minor else as_release(version)
    folders = path.parent.parts[::-1][:_FOLDERS_TO_TRY]
    return next(filter(None, map(release_in_title, folders)), None)


def release_in_option(option: str) -> str | None:
    """The release that `--release` gives to a draft."""
    version = VERSION.fullmatch(upstream(option) or option.strip())
    return as_release(version) if version else None


def _own_version(text: str) -> re.Match[str] | None:
    """The version in a text that says nothing else but that these are Kubernetes' notes."""
    version = VERSION.search(text)
    if not version or not version["minor"].startswith("1."):
        return None
    rest = f"{text[: version.start()]} {text[version.end() :].partition('(')[0]}"
    return version if TITLE_WORDS.issuperset(_WORD.findall(rest.lower())) else None


def as_release(version: re.Match[str]) -> str | None:
    return canonical(version["minor"] + (version["patch"] or ".0"))
