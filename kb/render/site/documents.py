"""Articles and meeting transcripts: a page for each, and their index."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from markupsafe import escape

from kb.model.claims import Claim
from kb.model.notes import Note, Passage
from kb.model.value import shorten
from kb.render.site.index import SearchEntry
from kb.render.site.site import Site
from kb.verify.coverage import by_note

_SUMMARY_WIDTH = 600


def discussing(site: Site, note: Note, claims: Iterable[Claim]) -> list[Passage]:
    """The passages that cite the note's PR, or speak of its rule in one of its releases."""
    citing = [passage for pr in note.prs for passage in site.passages_on.get(pr, ())]
    on_its_rule = [
        passage
        for claim in claims
        for passage in site.passages_on.get(claim.rule, ())
        if any(release in note.releases for release in passage.releases)
    ]
    return list(dict.fromkeys(citing + on_its_rule))


def write_documents(site: Site, notes: Sequence[Note]) -> Iterator[SearchEntry]:
    documents = defaultdict(list)
    for passage in site.base.passages():
        documents[site.routes.document(passage)].append(passage)
    discussed = defaultdict(list)
    claims = by_note(site.base.claims() if documents else ())
    for note in notes:
        for passage in discussing(site, note, claims[note.id]):
            discussed[passage.id].append(note)
    site.page(
        "documents/",
        "documents.html",
        "Documents",
        documents=list(documents.values()),
        discussed=discussed,
    )
    for route, passages in documents.items():
        title = passages[0].document
        site.page(route, "document.html", title, passages=passages, discussed=discussed)
        yield from (_entry(site, passage) for passage in passages)


def _entry(site: Site, passage: Passage) -> SearchEntry:
    return SearchEntry(
        "passage",
        site.routes.passage(passage),
        passage.document,
        str(escape(shorten(passage.text, _SUMMARY_WIDTH))),
        words=" ".join([passage.text, *map(str, passage.prs)]),
        releases=passage.releases,
    )
