"""The passages of articles and meeting transcripts, on a page for each document."""

from collections import defaultdict
from collections.abc import Iterator

from markupsafe import escape

from kb.render.site.index import SearchEntry
from kb.render.site.site import Site


def write_documents(site: Site) -> Iterator[SearchEntry]:
    documents = defaultdict(list)
    for passage in site.base.passages():
        documents[site.routes.document(passage)].append(passage)
    for route, passages in documents.items():
        site.page(route, "document.html", passages[0].document, passages=passages)
        for each in passages:
            url, html, title = site.routes.passage(each), str(escape(each.text)), each.document
            yield SearchEntry("passage", url, title, html, prs=each.prs, releases=each.releases)
