"""The search page, whose script reads the entries of `index`."""

from collections.abc import Sequence

from ingest.releases import minor_name
from kb.model.claims import Verdict
from kb.model.notes import Note
from kb.render.site.site import Site


def write_search(site: Site, notes: Sequence[Note], files: Sequence[str]) -> None:
    minors: dict[str, list[str]] = {}
    for info in reversed(site.base.releases):
        if info.listed:
            minors.setdefault(minor_name(info.name), []).append(info.name)
    site.page(
        "search/",
        "search.html",
        "Search",
        minors=minors,
        sigs=sorted({sig for note in notes for sig in note.sigs}),
        kinds=sorted({kind for note in notes for kind in note.kinds}),
        verdicts=list(Verdict),
        settings={"files": files},
    )
