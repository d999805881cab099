"""The timelines of declarations, and their data, which the upgrade page reads too."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from urllib.parse import urlencode

from markupsafe import escape

from ingest.releases import order
from kb.kinds import timeline_kinds
from kb.model.declarations import DeclarationSpan
from kb.query.declaration_changes import bare
from kb.render.site.index import SearchEntry
from kb.render.site.site import Site


def write_timelines(site: Site, spans: Sequence[DeclarationSpan]) -> list[str]:
    """Gives the routes of the data."""
    releases = site.base.releases
    places = {info.name: place for place, info in enumerate(releases)}
    histories = defaultdict(list)
    for span in sorted(spans, key=lambda span: order(span.first)):
        where = span.location
        histories[span.kind, span.name, span.component].append(
            {"first": places[span.first], "last": places[span.last], "state": span.state}
            | {"rev": where.rev, "path": where.path, "line": where.line}
        )
    rows = [
        {"kind": kind, "name": name, "bare": bare(name), "component": component, "spans": history}
        for (kind, name, component), history in sorted(histories.items())
    ]
    files = site.shards("declarations", rows)
    settings = {
        "files": files,
        "releases": list(places),
        "trees": [place for place, info in enumerate(releases) if info.rev],
        "repository": site.permalinks.repository,
    }
    kinds = timeline_kinds()
    site.page("timelines/", "timelines.html", "Timelines", kinds=kinds, settings=settings)
    return files


def declaration_entries(spans: Sequence[DeclarationSpan]) -> Iterator[SearchEntry]:
    newest = {(s.kind, s.name): s for s in sorted(spans, key=lambda span: order(span.last))}
    for (kind, name), span in newest.items():
        state = ", ".join(f"{key} {value}" for key, value in span.state.items() if value)
        summary = str(escape(f"At {span.last}: {state or 'declared'}"))
        yield SearchEntry(kind, f"timelines/?{urlencode({'kind': kind, 'q': name})}", name, summary)
