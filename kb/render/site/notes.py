"""Notes for the search and upgrade pages."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence

from ingest.cache import digest
from kb.model.claims import Claim
from kb.model.declarations import DeclarationSpan
from kb.model.notes import Note
from kb.model.support import Support
from kb.query.declaration_changes import bare, names_in
from kb.query.diff import Spread
from kb.render.site.index import Reach, SearchEntry, about_key, name_key
from kb.render.site.markup import rendered
from kb.render.site.site import Site
from kb.verify.coverage import by_note, verdict_in

Declared = Mapping[str, set[str]]
"""For each name that has a timeline, its declarations as `kind:name`."""

# With and without the dots and slashes that join it to its neighbours.
_NAMES = (re.compile(r"[\w-]*\w"), re.compile(r"[\w./-]*\w"))


def declared_names(spans: Iterable[DeclarationSpan]) -> Declared:
    declared = defaultdict(set)
    for span in spans:
        declared[span.name].add(f"{span.kind}:{span.name}")
    return dict(declared)


def note_entries(
    site: Site,
    ids: Sequence[str],
    declared: Declared,
    support: Mapping[tuple[str | None, str], Support],
) -> list[SearchEntry]:
    notes = site.base.notes(ids)
    claims = by_note(site.base.claims(ids))
    spreads = {spread.note.id: spread for spread in site.base.spreads(notes)}
    bare_names = set(map(bare, declared))

    def reach(spread: Spread) -> Reach:
        return Reach(
            family=_key(spread.family),
            held=site.ranges(spread.held),
            lacking=site.ranges(spread.lacking),
            superseded=site.ranges(spread.superseded),
            names=tuple(sorted(names_in([spread.note]) & bare_names)),
            rules=tuple(sorted({claim.rule for claim in claims[spread.note.id] if claim.rule})),
        )

    def entry(note: Note) -> SearchEntry:
        spread = spreads.get(note.id)
        named = map(about_key, _named(note, claims[note.id], declared))
        return SearchEntry(
            "note",
            site.routes.note(note),
            title_of(note),
            html=str(rendered(note.text)),
            words=_words(note, spread),
            prs=note.prs,
            releases=note.releases,
            sigs=note.sigs,
            kinds=note.kinds,
            verdict=verdict_in(note, claims[note.id]),
            support=tuple(support.get((note.release, note.id), ())),
            action_required=note.action_required,
            cves=note.cves,
            keys=(*map(name_key, note.prs), *named),
            reach=reach(spread) if spread else None,
        )

    return list(map(entry, notes))


def title_of(note: Note) -> str:
    """Where most people read the note."""
    return note.release or "no release"


def _words(note: Note, spread: Spread | None) -> str:
    """Its other wordings, its authors, its CVEs, and every PR of its backport family."""
    wordings = {entry.text for entry in note.appearances} - {note.text}
    family = spread.family if spread and isinstance(spread.family, frozenset) else ()
    return " ".join([*wordings, *note.authors, *note.cves, *map(str, (*note.prs, *family))])


def _named(note: Note, claims: Iterable[Claim], declared: Declared) -> Iterator[str]:
    yield from (f"cve:{cve}" for cve in note.cves)
    yield from (claim.declaration for claim in claims if claim.declaration)
    for pattern in _NAMES:
        for name in pattern.findall(note.text):
            yield from declared.get(name, ())


def _key(family: Hashable) -> str:
    return digest(repr(sorted(family) if isinstance(family, frozenset) else family))[:12]
