"""A distributor's notes: whose they are, what they ship, and which of them are Kubernetes'."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from ingest.notes.blocks import Line, Title
from ingest.notes.naming import VERSION, bare, release_in_title
from ingest.notes.records import Distribution, Entry, NotesFile, Source
from ingest.notes.vocabulary import TITLE_WORDS
from ingest.releases import canonical, minor_name, order

_KUBERNETES = "kubernetes"
# The +k3s1 of v1.24.2+k3s1, the -gke.100 of v1.24.2-gke.100
_BUILD = re.compile(r"[+-]([a-z]+[.-]?[0-9]+(?:r[0-9]+)?)\b", re.IGNORECASE | re.ASCII)
# azure-operator 6.0.2, Kubernetes v1.23.9, cilium v0.9.0...v0.10.0
_COMPONENT = re.compile(r"(?P<name>[A-Za-z][\w./ -]{0,60}?):? \(?v?[0-9]+\.[0-9][\w.+)-]{0,60}")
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
    titles: Sequence[Title], lines: Sequence[Line], path: str
) -> Distribution | None:
    """The distribution that the first heading, or else the file's name, announces."""
    label = bare(titles[0].text) if titles else ""
    if not VERSION.search(label) or (titles and titles[0].level > 2):
        label = PurePath(path).name.removesuffix(".txt").removesuffix(".md")
    version = VERSION.search(label)
    if not version or release_in_title(label):
        return None
    build = _BUILD.match(label, version.end())
    number = canonical(version["minor"] + (version["patch"] or ".0"))
    kubernetes, minor = _shipped(titles, lines)
    if not number:
        return None
    if build and number.startswith("v1."):
        kubernetes, minor = number, minor_name(number)
    elif number.startswith("v1.") and not (
        kubernetes and minor != version["minor"] and _components(titles)
    ):
        return None
    rest = f"{label[: version.start()]} {label[(build or version).end() :]}"
    words = [word for word in re.findall(r"\w+", rest) if word.lower() not in TITLE_WORDS]
    return Distribution(
        name=" ".join(words) or (build[1] if build else PurePath(path).stem),
        release=f"{number}+{build[1]}" if build else number,
        kubernetes=kubernetes,
        source=Source(path, titles[0].line if titles else 1),
        minor=minor,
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
        if name == _KUBERNETES or (name is None and (entry.authors or not (titles or entry.prs))):
            return entry
        return replace(entry, component=name or distribution.name, prs=(), mentions=())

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


def _components(titles: Sequence[Title]) -> list[_Component]:
    """Where each component's notes start. Its subheadings are often no deeper than its own."""
    components: list[_Component] = []
    level = 0
    for title in titles[1:]:
        text = bare(title.text)
        match = _COMPONENT.fullmatch(text)
        name = (match["name"] if match else text).lower()
        if (match or name == _KUBERNETES) and (not level or title.level <= level):
            level = title.level
            components.append(_Component(name, title.line, text[len(name) :]))
        elif title.level < level:
            level = 0
            components.append(_Component(None, title.line))
    return components


def _shipped(titles: Sequence[Title], lines: Sequence[Line]) -> tuple[str | None, str | None]:
    """The Kubernetes release and minor: from its headings, else from the first mention."""
    named = (
        canonical(version[0])
        for component in _components(titles)
        if component.name == _KUBERNETES
        for version in VERSION.finditer(component.version.replace("...", " "))
    )
    if release := max(filter(None, named), key=order, default=None):
        return release, minor_name(release)
    for line in lines:
        mention = _SHIPPED.search(line.text)
        if mention and (version := VERSION.match(line.text, mention.end())):
            return canonical(version[0]), version["minor"]
    return None, None
