"""Walk a changelog or draft from heading to heading, and collect what stands under each."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace

from ingest.notes import vocabulary
from ingest.notes.advisories import read_advisory
from ingest.notes.blocks import Block, TextLine, text_of
from ingest.notes.dependencies import read_dependency
from ingest.notes.entries import CVE, make_entry, settle_mislinks
from ingest.notes.items import split_items
from ingest.notes.naming import release_in_heading
from ingest.notes.records import (
    Advisory,
    DependencyChange,
    Entry,
    Form,
    Heading,
    NotesFile,
    Source,
    Title,
    Unread,
)
from ingest.notes.sections import SINCE, name_of, section_under
from ingest.releases import canonical

# What every release repeats, and what only leads elsewhere.
_BOILERPLATE = re.compile(
    r"""
    _?Nothing\ has\ changed\.?_?
    | \**No\ notable\ changes\ for\ this\ release\**
    | This\ release\ contains\ changes\ that\ address\ the\ following\ vulnerabilities:
    | \[Documentation\]\(\S+\)(?:\ &\ \[Examples\]\(\S+\))?
    | Please\ see\ the\ \[Releases\ Page\]\(\S+\)\ for\ older\ releases\.
    | Release\ notes\ of\ older\ releases\ can\ be\ found\ in:
    | \[CHANGELOG-[0-9.]+md\]\(\S+\)
    | (?:\[[^\]\n]+\]:\ https?://\S+(?:\n|$))+
    | \[!\[Analytics\].*
    | \[[^\n]{1,200}\]\(\#[^()\s]*\)(?:\n.*)?
    """,
    re.VERBOSE | re.DOTALL,
)
# The end of a note that was meant as a citation: `(#12o45, @ann)`, `(PR pending, @ann)`
_BROKEN_CITATION = re.compile(r"\([^()\n]{1,40}, ?@[\w-]{1,40}\)(?: \[SIG [^\]\n]{1,400}\])?$")


def read_markdown(
    parts: Sequence[Title | Block],
    lines: list[TextLine],
    path: str,
    form: Form,
    release: str | None,
) -> NotesFile:
    """`release` is that of the notes above the first release heading."""
    collector = _NotesCollector(lines, path, form, release)
    for part in parts:
        if isinstance(part, Title):
            collector.enter(part)
        else:
            collector.read(part)
    return replace(collector.finish(), titles=tuple(p for p in parts if isinstance(p, Title)))


class _NotesCollector:
    def __init__(self, lines: list[TextLine], path: str, form: Form, release: str | None) -> None:
        self._lines, self._path, self._form, self._release = lines, path, form, release
        self._titles: list[Title] = []
        self._section = section_under([])
        self._advisory: Title | None = None
        self._module_heading: Heading | None = None
        self._headings: dict[str, Heading] = {}
        self._entries: list[Entry] = []
        self._advisories: list[Advisory] = []
        self._dependencies: list[DependencyChange] = []
        self._dependency_sections: list[Heading] = []
        self._unread: list[Unread] = []

    def enter(self, title: Title) -> None:
        if self._advisory and not _ends_advisory(title, self._advisory):
            return
        self._close_advisory(title.line)
        source = Source(self._path, title.line)
        if self._form is Form.CHANGELOG and (release := release_in_heading(title)):
            self._release, self._titles, self._module_heading = release, [], None
            self._headings.setdefault(release, Heading(release, source))
        elif CVE.match(title.text):
            self._advisory = title
        else:
            outer = [above for above in self._titles if 1 < above.level < title.level]
            self._titles = [*outer, title]
            self._note_heading(title, source)
        self._section = section_under(self._titles)

    def read(self, block: Block) -> None:
        if self._advisory or self._read_dependencies(block):
            return
        for item in split_items(block):
            self._keep(make_entry(item, self._section, self._release, self._path))

    def finish(self) -> NotesFile:
        self._close_advisory(self._lines[-1].number + 1)
        return NotesFile(
            self._path,
            self._form,
            headings=tuple(self._headings.values()),
            entries=tuple(settle_mislinks(self._entries)),
            advisories=tuple(self._advisories),
            dependencies=tuple(self._dependencies),
            unread=tuple(self._unread),
            dependency_sections=tuple(self._dependency_sections),
        )

    def _keep(self, entry: Entry) -> None:
        """Keep a note, drop what surrounds the notes, and report what may be either."""
        is_preamble = self._form is Form.CHANGELOG and not self._release
        if entry.prs:
            self._entries.append(entry)
        elif not entry.text or _BOILERPLATE.fullmatch(entry.text):
            return
        elif not (is_preamble or self._section.without_notes):
            self._entries.append(entry)
            if _BROKEN_CITATION.search(entry.text):
                self._report("its citation has no PR number, so it is tied to no PR", entry)
        elif entry.mentions or not (entry.prose or entry.text.startswith("[")):
            self._report("it stands outside any release's changes, and is left out", entry)

    def _report(self, reason: str, entry: Entry) -> None:
        self._unread.append(Unread(reason, entry.text, entry.source))

    def _note_heading(self, title: Title, source: Source) -> None:
        if not self._release:
            return
        if since := SINCE.match(title.text):
            heading = self._headings.get(self._release, Heading(self._release, source))
            self._headings[self._release] = replace(
                heading, since=heading.since or canonical(since[1])
            )
        elif name_of(title) in vocabulary.MODULE_HEADINGS:
            self._module_heading = Heading(self._release, source)

    def _read_dependencies(self, block: Block) -> bool:
        if not self._section.modules:
            return False
        source = Source(self._path, block.lines[0].number)
        change = read_dependency(text_of(block.lines), self._section.name, self._release, source)
        if change:
            self._dependencies.append(change)
            # A heading counts once a module follows it: some "Dependencies" are about add-ons.
            self._dependency_sections += filter(None, [self._module_heading])
            self._module_heading = None
        return change is not None

    def _close_advisory(self, end: int) -> None:
        if not self._advisory:
            return
        first, last = (
            bisect_left(self._lines, number, key=lambda line: line.number)
            for number in (self._advisory.line, end)
        )
        advisories, entry = read_advisory(
            self._lines[first:last], self._section.name, self._release, self._path
        )
        self._advisories += advisories
        self._entries.append(entry)
        self._advisory = None


def _ends_advisory(title: Title, advisory: Title) -> bool:
    """Some advisories give their own subheadings the level of their title."""
    return (
        title.level < advisory.level
        or bool(CVE.match(title.text) or SINCE.match(title.text) or release_in_heading(title))
        or name_of(title) in vocabulary.TEMPLATE_HEADINGS | vocabulary.MODULE_HEADINGS
    )
