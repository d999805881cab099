"""Notes for the search and upgrade pages."""

from collections.abc import Collection, Hashable, Sequence
from functools import cache

from ingest.cache import digest
from kb.model.claims import Claim
from kb.model.notes import Note
from kb.query.declaration_changes import names_in
from kb.query.diff import Spread
from kb.render.site.index import Ranges, Reach, SearchEntry
from kb.render.site.markup import rendered
from kb.render.site.site import Site
from kb.verify.coverage import by_note, note_verdict


def note_entries(site: Site, ids: Sequence[str], declared: Collection[str]) -> list[SearchEntry]:
    """`declared` holds the bare names of all that has a timeline."""
    notes = site.base.notes(ids)
    claims = by_note(site.base.claims(ids))
    releases = [info.name for info in site.base.releases]
    ranges = cache(lambda chosen: _ranges(releases, chosen))

    def reach(spread: Spread) -> Reach:
        return Reach(
            family=_key(spread.family),
            held=ranges(spread.held),
            lacking=ranges(spread.lacking),
            names=tuple(sorted(name for name in names_in([spread.note]) if name in declared)),
            rules=tuple(sorted({claim.rule for claim in claims[spread.note.id] if claim.rule})),
        )

    reaches = {spread.note.id: reach(spread) for spread in site.base.spreads(notes)}
    return [_entry(site, note, claims[note.id], reaches.get(note.id)) for note in notes]


def title_of(note: Note) -> str:
    """Where most people read the note."""
    return note.release or "no release"


def _entry(site: Site, note: Note, claims: list[Claim], reach: Reach | None) -> SearchEntry:
    wordings = dict.fromkeys(entry.text for entry in note.appearances if entry.text != note.text)
    return SearchEntry(
        "note",
        site.routes.note(note),
        title_of(note),
        html=str(rendered(note.text)),
        words=" ".join([*wordings, *(f"@{author}" for author in note.authors), *note.cves]),
        prs=note.prs,
        releases=note.releases,
        sigs=note.sigs,
        kinds=note.kinds,
        verdict=note_verdict(claims),
        action_required=note.action_required,
        security=bool(note.cves),
        reach=reach,
    )


def _key(family: Hashable) -> str:
    return digest(repr(sorted(family) if isinstance(family, frozenset) else family))[:12]


def _ranges(releases: Sequence[str], chosen: Collection[str]) -> Ranges:
    """
    >>> _ranges(["a", "b", "c", "d"], {"a", "b", "d"})
    ((0, 1), (3, 3))
    """
    places = {place for place, release in enumerate(releases) if release in chosen}
    starts = sorted(place for place in places if place - 1 not in places)
    ends = sorted(place for place in places if place + 1 not in places)
    return tuple(zip(starts, ends, strict=True))
