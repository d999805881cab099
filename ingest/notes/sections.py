"""What the headings above a note say about it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ingest.notes import vocabulary
from ingest.notes.records import Title

# Changelog since v1.24.1
SINCE = re.compile(r"(?:changelog|changes) since (\S+)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class SectionTraits:
    name: str = ""
    kinds: tuple[str, ...] = ()
    sigs: tuple[str, ...] = ()
    action_required: bool = False
    known_issues: bool = False
    """Its links lead to open issues, not to what changed."""
    modules: bool = False
    without_notes: bool = False


def name_of(title: Title) -> str:
    """A heading as the vocabulary spells it."""
    return title.text.lower().rstrip(": ")


def section_under(titles: Sequence[Title]) -> SectionTraits:
    """The section that these headings open, outermost first."""
    titles = [
        title
        for title in titles
        if not name_of(title).startswith(vocabulary.URGENT_SUBTITLE) and not SINCE.match(title.text)
    ]
    if not titles:
        return SectionTraits()
    names = [name_of(title) for title in titles]
    kinds = (vocabulary.KIND_HEADINGS.get(name) for name in names)
    sigs = (vocabulary.SIGS.get(name.removeprefix("sig").strip(" -")) for name in names)
    return SectionTraits(
        name=titles[-1].text.rstrip(": "),
        kinds=tuple(dict.fromkeys(filter(None, kinds))),
        sigs=tuple(dict.fromkeys(filter(None, sigs))),
        action_required=any(words in n for n in names for words in vocabulary.URGENT_HEADINGS),
        known_issues=any(vocabulary.KNOWN_ISSUES_HEADING in name for name in names),
        modules=names[-1] in vocabulary.MODULE_HEADINGS | vocabulary.MODULE_CHANGE_HEADINGS,
        without_notes=names[-1].startswith(vocabulary.HEADINGS_WITHOUT_NOTES),
    )
