"""A distributor's notes: whose they are, what they ship, and which of them are Kubernetes'."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from ingest.errors import InputError
from ingest.notes.blocks import TextLine
from ingest.notes.naming import VERSION, as_release, release_in_title, unmarked
from ingest.notes.records import Distribution, Entry, NotesFile, Source, Title, name_key
from ingest.notes.vocabulary import TITLE_WORDS
from ingest.releases import canonical, minor_name, order

_KUBERNETES = "kubernetes"
_OPENING_LINES = 8
# The +k3s1 of v1.24.2+k3s1, the -gke.100 of v1.24.2-gke.100
_BUILD = re.compile(
    r"[+-](?P<name>rke2r|[a-z][a-z0-9]{0,10}?[a-z][.-]?)(?P<count>[0-9]{1,9})\b",
    re.IGNORECASE | re.ASCII,
)
# azure-operator 6.0.2, Kubernetes v1.23.9, cilium v0.9.0...v0.10.0
_COMPONENT = re.compile(
    r"""
    (?!changes?\ )
    (?P<name>[a-z][\w./-]{0,60} (?:\ [a-z][\w./-]{0,30}){0,2}?) :?\ \(?v?[0-9]+\.[0-9].*
    """,
    re.VERBOSE | re.IGNORECASE,
)
# "featuring Kubernetes 1.23", "Kubernetes from v1.29.8 to v1.30.4"
_SHIPPED = re.compile(
    r"""
    \b(?:kubernetes|k8s)[`*:]{0,3}\ (?:version:?\ )?
    (?:from\ \S{1,20}\ )? (?:to\ )? [\[`]? (?=v?1\.[0-9])
    """,
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class _Component:
    name: str | None
    """None where the text is about no component in particular."""
    line: int
    version: str = ""


def find_distribution(
    titles: Sequence[Title], lines: Sequence[TextLine], path: str, *, release_given: bool
) -> Distribution | None:
    """The distribution that the first heading, or else the file's name, announces."""
    heading = unmarked(titles[0].text) if titles and titles[0].level <= 2 else ""
    in_heading = bool(VERSION.search(heading))
    label = heading if in_heading else PurePath(path).stem
    name, release = _product(label)
    if not release:
        return None
    kubernetes, minor = _shipped(titles, lines)
    if release.startswith("v1.") and "+" in release:
        kubernetes = release.partition("+")[0]
        minor = minor_name(kubernetes)
    elif release.startswith("v1."):
        # "My review of v1.37.0" is Kubernetes' own, unless it lists another Kubernetes as a part.
        if minor in (None, minor_name(release)) or not _components(titles):
            return None
    elif release_given and not (minor or (in_heading and titles[0].level == 1)):
        return None
    _require_one_release(name, release, titles, path)
    source = Source(path, titles[0].line if in_heading else 1)
    return Distribution(name or PurePath(path).stem, release, kubernetes, source, minor)


def _product(label: str) -> tuple[str, str | None]:
    """The name and the release in a label.

    >>> _product("Acme Release v18.0.0 for Azure"), _product("v1.24.2-gke.100")
    (('Acme Azure', 'v18.0.0'), ('gke', 'v1.24.2+gke.100'))
    """
    version = VERSION.search(label)
    number = version and as_release(version)
    if not version or not number or release_in_title(label):
        return "", None
    build = _BUILD.match(label, version.end())
    rest = f"{label[: version.start()]} {label[(build or version).end() :].partition('(')[0]}"
    name = " ".join(word for word in re.findall(r"\w+", rest) if word.lower() not in TITLE_WORDS)
    if not build:
        return name, number
    return name or build["name"].rstrip(".-"), f"{number}+{build['name']}{build['count']}"


def _require_one_release(name: str, release: str, titles: Sequence[Title], path: str) -> None:
    for title in titles:
        other_name, other = _product(unmarked(title.text)) if title.level <= 2 else ("", None)
        if other_name == name and other not in (None, release):
            raise InputError(
                f"{path}:{title.line} starts a second release of this distribution, {other}. "
                "Give each release a file of its own."
            )


def assign_components(
    file: NotesFile, distribution: Distribution, titles: Sequence[Title]
) -> NotesFile:
    """Mark every entry as the distribution's, and say which are not about Kubernetes."""
    components = _components(titles)

    def component_at(source: Source) -> str | None:
        index = bisect_right(components, source.line, key=lambda component: component.line)
        return components[index - 1].name if index else None

    def assign(entry: Entry) -> Entry:
        entry = replace(entry, distribution=distribution.name)
        name = component_at(entry.source)
        # Without headings, as in pasted text, only matching can tell whose a paragraph is.
        is_upstream = entry.linked or entry.authors or not (titles or entry.prs)
        if name == _KUBERNETES or (name is None and is_upstream):
            return entry
        mentions = entry.prs if entry.linked else ()
        return replace(entry, component=name or distribution.name, prs=(), mentions=mentions)

    return replace(
        file,
        distribution=distribution,
        headings=(),
        entries=tuple(map(assign, file.entries)),
        # These records have no place for a distribution, and would pass for Kubernetes' own.
        advisories=(),
        dependencies=(),
        dependency_sections=(),
    )


def reconciled(files: Sequence[NotesFile]) -> tuple[NotesFile, ...]:
    """Give all files of a distribution one name, and those of a release what any says it ships."""
    found = [file.distribution for file in files if file.distribution]
    found.sort(key=lambda each: (each.name.islower(), each.name))

    def agreed(file: NotesFile) -> NotesFile:
        if not (own := file.distribution):
            return file
        namesakes = [each for each in found if name_key(each.name) == name_key(own.name)]
        name, same = namesakes[0].name, [each for each in namesakes if each.release == own.release]
        ships = next((each for each in (own, *same) if each.kubernetes), own)
        return replace(
            file,
            distribution=replace(own, name=name, kubernetes=ships.kubernetes, minor=ships.minor),
            entries=tuple(replace(entry, distribution=name) for entry in file.entries),
        )

    return tuple(map(agreed, files))


def _components(titles: Sequence[Title]) -> list[_Component]:
    """Where each component's notes start. Its subheadings are often no deeper than its own."""
    components: list[_Component] = []
    level = 0
    for title in titles[1:]:
        text = unmarked(title.text)
        match = _COMPONENT.fullmatch(text)
        name = (match["name"] if match else text).lower()
        if (match or name == _KUBERNETES) and (not level or title.level <= level):
            level = title.level
            components.append(_Component(name, title.line, text[len(name) :]))
        elif title.level < level:
            level = 0
            components.append(_Component(None, title.line))
    return components


def _shipped(titles: Sequence[Title], lines: Sequence[TextLine]) -> tuple[str | None, str | None]:
    """The Kubernetes release and minor: from its headings, else from the first mention."""
    named = (
        canonical(version[0])
        for component in _components(titles)
        if component.name == _KUBERNETES
        for version in VERSION.finditer(component.version.replace("...", " "))
    )
    if release := max(filter(None, named), key=order, default=None):
        return release, minor_name(release)
    for index, line in enumerate(lines):
        mention = _SHIPPED.search(line.text)
        version = mention and VERSION.match(line.text, mention.end())
        # Further down, a minor is what some component supports, not what is shipped.
        if version and (version["patch"] or index < _OPENING_LINES):
            return canonical(version[0]), version["minor"]
    return None, None
