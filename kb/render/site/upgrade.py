"""The upgrade page. Its script compares any two releases from data that `kb diff` reasons out."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from ingest.releases import final, minor_name
from kb.kinds import timeline_kinds
from kb.render.site.site import Site


def write_upgrade(
    site: Site, note_files: Mapping[str, Sequence[str]], declaration_files: Sequence[str]
) -> None:
    """`note_files` holds the routes of each minor's notes."""
    releases = site.base.releases
    verdicts: dict[str, dict[str, str]] = defaultdict(dict)
    for result in site.base.rules():
        verdicts[result.release][result.rule] = result.verdict
    settings = {
        "releases": [
            {"name": info.name, "listed": info.listed, "tree": info.checked_against}
            for info in releases
        ],
        "notes": note_files,
        "declarations": declaration_files,
        "kinds": [(kind.name, kind.title) for kind in timeline_kinds()],
        "verdicts": verdicts,
        "rules": {rule.name: site.routes.rule(rule.name) for rule in site.base.rule_statements},
    }
    names = [info.name for info in reversed(releases)]
    pair = _suggested([info.name for info in releases if info.listed]) or [""]
    suggested = {"from": pair[0], "to": pair[-1]}
    site.page(
        "upgrade/",
        "upgrade.html",
        "Upgrade",
        releases=names,
        suggested=suggested,
        settings=settings,
    )


def _suggested(releases: Sequence[str]) -> list[str]:
    """The likeliest upgrade: between the newest releases of the two newest minors.

    >>> _suggested(["v1.23.0", "v1.23.1", "v1.24.0", "v1.25.0-alpha.1"])
    ['v1.23.1', 'v1.24.0']
    """
    newest = {minor_name(release): release for release in releases if release == final(release)}
    return list(newest.values() if len(newest) > 1 else releases)[-2:]
