"""A link leads to what its text names."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ingest.notes.records import Entry, Mislink
from kb.model.edits import TextEdit
from kb.model.findings import Finding, Severity
from kb.model.locations import Location
from kb.verify.facts import Facts

_LINK = re.compile(r"\[([^\[\]\n]{1,200})\]\((https?://[^()\s]{1,400})\)")
_NAMES = (
    # [coredns/coredns#2324](https://github.com/coredns/coredns/issues/2324)
    (r"[\w./-]*#([0-9]+)", r"github\.com/(?!kubernetes/kubernetes/).*/(?:pull|issues)/([0-9]+)"),
    # [KEP-2593](https://kep.k8s.io/2593)
    (r"KEP[ #-]{0,2}([0-9]+)", r"(?:kep\.k8s\.io|enhancements/issues|/keps/sig-[\w-]+)/0*([0-9]+)"),
    (r"(CVE-[0-9]+-[0-9]+)", r"(CVE-[0-9]+-[0-9]+)"),
    (r"v?([0-9]+\.[0-9]+\.[0-9]+)", r"/releases/tag/v?([0-9]+\.[0-9]+\.[0-9]+)$"),
    (r"https://github\.com/\S*/([0-9]+)", r"^https://github\.com/\S*/([0-9]+)$"),
)
"""How a link's text names a thing, and how its address does."""
_PATTERNS = [(re.compile(text), re.compile(address)) for text, address in _NAMES]


class _Mismatch(NamedTuple):
    term: str
    suggestion: str | None
    message: str
    edits: tuple[TextEdit, ...] = ()
    """Never safe, since either side of a link may be the wrong one. A citation is not text."""


def check(facts: Facts) -> Iterator[Finding]:
    for note in facts.notes:
        for entry in note.appearances:
            for mismatch in _mismatches(entry):
                yield Finding.on_note(
                    note,
                    "link-mismatch",
                    Severity.WARNING,
                    mismatch.message,
                    term=mismatch.term,
                    suggestion=mismatch.suggestion,
                    evidence=[Location(None, entry.source.path, entry.source.line)],
                    appearances=[entry],
                    edits=mismatch.edits,
                )


def _mismatches(entry: Entry) -> Iterator[_Mismatch]:
    yield from (_in_citation(link, entry) for link in entry.mislinks)
    for link in _LINK.finditer(entry.text):
        text, address = link.groups()
        for in_text, in_address in _PATTERNS:
            shown, target = in_text.fullmatch(text), in_address.search(address)
            if shown and target and shown[1] != target[1]:
                message = f"The link {text} leads to {address}."
                mended = text.replace(shown[1], target[1])
                yield _Mismatch(text, mended, message, (TextEdit(*link.span(1), mended),))


def _in_citation(link: Mislink, entry: Entry) -> _Mismatch:
    """The reader has settled which side is right: it is the one that the note is attributed to."""
    if link.target is None:
        return _Mismatch(link.shown, None, f"The link {link.shown} leads to {link.url}, no PR.")
    message = f"The link {link.shown} leads to {link.target}."
    if link.shown in (f"#{pr}" for pr in entry.prs):
        return _Mismatch(link.url, link.url.replace(link.target[1:], link.shown[1:]), message)
    return _Mismatch(link.shown, link.target, message)
