"""The upgrade page. Its script compares any two releases from data that `kb diff` reasons out."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ingest.releases import final, minor_name
from kb.kinds import timeline_kinds
from kb.render.site.index import SearchEntry
from kb.render.site.site import Site


def write_upgrade(
    site: Site, entries: Iterable[SearchEntry], declaration_files: Sequence[str]
) -> None:
    notes = defaultdict(list)
    for entry in entries:
        if entry.reach:
            notes[minor_name(entry.releases[0])].append(replace(entry, words="", keys=()))
    verdicts: dict[str, dict[str, str]] = defaultdict(dict)
    for result in site.base.rules():
        verdicts[result.release][result.rule] = result.verdict
    settings = {
        "notes": {minor: site.shards(f"notes/{minor}", of) for minor, of in notes.items()},
        "declarations": declaration_files,
        "kinds": [(kind.name, kind.title) for kind in timeline_kinds()],
        "nouns": {kind.name: kind.noun for kind in timeline_kinds()},
        "verdicts": verdicts,
        "rules": {rule.name: site.routes.rule(rule.name) for rule in site.base.rule_statements},
    }
    pair = likeliest_upgrade(site)
    site.page("upgrade/", "upgrade.html", "Upgrade", start=pair[0], end=pair[-1], settings=settings)


def likeliest_upgrade(site: Site) -> list[str]:
    """Between the newest releases of the two newest minors."""
    releases = [info.name for info in site.base.releases if info.listed]
    newest = {minor_name(release): release for release in releases if release == final(release)}
    return list(newest.values() if len(newest) > 1 else releases)[-2:] or [""]
