"""The trace page, and the data from which it draws any pull request.

A page for each of 20,000 pull requests would be too many for MkDocs and for most hosts.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby

from kb.model.notes import Note
from kb.query.trace import CodeLink, Trace
from kb.render.site.headlines import headline
from kb.render.site.index import SearchEntry
from kb.render.site.markup import rendered
from kb.render.site.notes import title_of
from kb.render.site.site import Site
from kb.verify.coverage import by_note, note_verdict

_NUMBERS_PER_FILE = 200
_MOST_LINKS = 100


def trace_files(prs: Iterable[int]) -> list[list[int]]:
    """The pull requests that share each data file."""
    return [list(group) for _, group in groupby(sorted(prs), lambda pr: pr // _NUMBERS_PER_FILE)]


def write_trace_page(site: Site, files: Sequence[Sequence[int]]) -> None:
    settings = {
        "numbersPerFile": _NUMBERS_PER_FILE,
        "files": [prs[0] // _NUMBERS_PER_FILE for prs in files],
        "listed": sorted(site.routes.listed),
        "repository": site.permalinks.repository,
        "pulls": site.permalinks.pulls,
    }
    site.page("trace/", "trace.html", "Trace", settings=settings)


def write_traces(site: Site, files: Sequence[Sequence[int]]) -> list[SearchEntry]:
    entries = []
    for prs in files:
        traces = [site.base.trace(pr) for pr in prs]
        shown = {trace.pr: _shown(site, trace) for trace in traces}
        site.data(f"traces/{prs[0] // _NUMBERS_PER_FILE}", shown)
        entries += [_entry(site, trace) for trace in traces if trace.commits]
    return entries


def _shown(site: Site, trace: Trace) -> dict[str, object]:
    claims = by_note(site.base.claims(note.id for note in trace.notes))
    return {
        "title": _title(trace),
        "originals": trace.originals,
        "backports": trace.backports,
        "notes": [
            _note(site, note) | {"verdict": note_verdict(claims[note.id])} for note in trace.notes
        ],
        "commits": [
            {"sha": c.sha, "pr": c.pr, "release": c.release, "date": c.date} for c in trace.commits
        ],
        "symbols": _code(trace.symbols),
        "tests": _code(trace.tests),
        "callers": _code(trace.calling_tests),
        "findings": [
            {
                "url": site.routes.finding(finding.id),
                "title": headline(finding),
                "severity": finding.severity,
                "releases": finding.releases,
            }
            for finding in trace.findings
        ],
        "branches": trace.branches,
        "relations": trace.relations,
        "rules": {rule: site.routes.rule(rule) for rule in trace.rules},
        "replays": trace.replays,
        "unchecked": trace.unchecked,
    }


def _note(site: Site, note: Note) -> dict[str, object]:
    html = str(rendered(note.text))
    return {"html": html, "url": site.routes.note(note), "title": title_of(note), "prs": note.prs}


def _code(links: Sequence[CodeLink]) -> dict[str, object]:
    fields = ("name", "path", "line", "sha", "basis", "fate")
    rows = [{field: getattr(link, field) for field in fields} for link in links[:_MOST_LINKS]]
    return {"count": len(links), "rows": rows}


def _title(trace: Trace) -> str:
    return next((commit.subject for commit in trace.commits if commit.pr == trace.pr), "")


def _entry(site: Site, trace: Trace) -> SearchEntry:
    names = (link.name for links in (trace.symbols, trace.tests) for link in links[:_MOST_LINKS])
    return SearchEntry(
        "pull request",
        site.routes.trace(trace.pr),
        f"#{trace.pr} {_title(trace)}".strip(),
        words=" ".join(dict.fromkeys(names)),
        prs=(trace.pr,),
        releases=tuple(c.release for c in trace.commits if c.release and c.pr == trace.pr),
    )
