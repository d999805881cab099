"""Security advisories: a heading that names a CVE, and the prose and version lists under it."""

import re
from collections.abc import Sequence

from ingest.notes.blocks import TextLine, text_of
from ingest.notes.citations import read_citations
from ingest.notes.entries import CVE, cves_in, documentation_links
from ingest.notes.records import Advisory, Entry, Source
from ingest.notes.text import require_note_length

_LIST_LABEL = re.compile(r"[#* ]*(affected|fixed) versions?[*: ]*", re.IGNORECASE)
# A bullet that has lost its mark: `kube-apiserver v1.24.0 - v1.24.4`
_PASTED_VERSION = re.compile(r"[a-z][\w-]*(?: (?:[<>=-]{1,2}|v?[0-9][\w.?-]*))+")


def read_advisory(
    lines: Sequence[TextLine], section: str, release: str | None, path: str
) -> tuple[list[Advisory], Entry]:
    """An advisory for each CVE of the heading, `lines[0]`, and the whole text as one note."""
    heading = lines[0].text.strip("#* ")
    source = Source(path, lines[0].number)
    affected, fixed = _versions(lines[1:])
    title = CVE.sub("", heading).strip(" :,-")
    text = text_of([TextLine(source.line, 0, heading), *lines[1:]])
    require_note_length(len(text), source)
    cited = read_citations(text)
    entry = Entry(
        release,
        prs=(),
        text=text,
        source=source,
        end_line=lines[-1].number,
        section=section,
        mentions=cited.prs + cited.mentions,
        links=documentation_links(text),
        cves=cves_in(heading),
        prose=True,
        mislinks=cited.mislinks,
    )
    return [Advisory(release, cve, title, affected, fixed, source) for cve in entry.cves], entry


def _versions(lines: Sequence[TextLine]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The bullets under "Affected Versions" and under "Fixed Versions", as written."""
    lists: dict[str, list[str]] = {"affected": [], "fixed": []}
    current = None
    for line in lines:
        if label := _LIST_LABEL.fullmatch(line.text):
            current = lists[label[1].casefold()]
        elif current is not None and (line.marker or _PASTED_VERSION.fullmatch(line.text)):
            current.append(line.text[line.marker :])
        elif current or line.text.startswith(("#", "**")):
            current = None
    return tuple(lists["affected"]), tuple(lists["fixed"])
