"""Every CVE, with what `kb contains` answers for it in each release."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby

from markupsafe import escape

from ingest.releases import minor_name
from kb.model.notes import Note
from kb.render.site.index import SearchEntry, name_key
from kb.render.site.site import Site

_VERSION = re.compile(r"v?\d+\.\d+(?:\.\d+(?:-[a-z]+\.\d+)?)?")

WordedAnswer = tuple[str, str]
"""An answer and its reason, in which `{release}` and `{minor}` stand for those asked about."""


def write_cves(site: Site, notes: Sequence[Note]) -> list[SearchEntry]:
    releases = [info.name for info in site.base.releases]
    shown, entries = {}, []
    for cve, advisory, fixed in site.base.known_cves(notes):
        title = advisory.title if advisory else ""
        shown[cve] = {
            "title": title,
            "advised": advisory is not None,
            "affected": advisory.affected if advisory else (),
            "fixed": fixed,
            "answers": _answers(site, cve, releases),
        }
        where = f"Fixed in {', '.join(fixed)}" if fixed else "kb knows of no release that fixes it"
        route, html = site.routes.trace(cve), str(escape(where))
        entries.append(SearchEntry("CVE", route, f"{cve} {title}", html, keys=(name_key(cve),)))
    site.data("cves", shown)
    return entries[::-1]


def _answers(site: Site, cve: str, releases: Sequence[str]) -> list[tuple[int, str, str]]:
    """Each answer once, with the place of the first release of a run that gets it."""

    @cache
    def ask(place: int) -> WordedAnswer:
        release = releases[place]
        found = site.base.contains(cve, release)
        names = {release: "{release}", minor_name(release): "{minor}"}
        return found.answer, _VERSION.sub(lambda name: names.get(name[0], name[0]), found.reason)

    starts = []
    for _, of_minor in groupby(range(len(releases)), lambda place: minor_name(releases[place])):
        places = list(of_minor)
        starts += [places[0], *_turns(ask, places[0], places[-1])]
    return [(next(run), *wording) for wording, run in groupby(starts, ask)]


def _turns(ask: Callable[[int], WordedAnswer], first: int, last: int) -> Iterator[int]:
    """Where the answer changes. Along a branch none comes back, so equal ends have none between."""
    if ask(first) == ask(last):
        return
    if last == first + 1:
        yield last
    else:
        middle = (first + last) // 2
        yield from _turns(ask, first, middle)
        yield from _turns(ask, middle, last)
