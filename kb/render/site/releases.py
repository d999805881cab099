"""A page for each release, and the list of them all."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from markupsafe import Markup

from ingest.releases import minor_name
from kb.model.claims import Claim, Verdict
from kb.model.findings import Finding, Severity
from kb.model.notes import Note
from kb.query.release import Release
from kb.render.site.findings import wording
from kb.render.site.index import SearchEntry
from kb.render.site.markup import rendered
from kb.render.site.site import Site
from kb.verify.coverage import by_note, note_verdict

_ACTION, _SECURITY, _THEMES, _OTHER = "Action required", "Security", "Themes", "Other changes"
_KINDS = {
    "deprecation": "Deprecations",
    "api-change": "API changes",
    "feature": "Features",
    "design": "Design",
    "regression": "Regressions",
    "bug": "Bug fixes",
    "documentation": "Documentation",
    "failing-test": "Failing tests",
    "flake": "Cleanups and flakes",
    "cleanup": "Cleanups and flakes",
}
_ORDER = [_ACTION, _SECURITY, *_KINDS.values(), _OTHER, _THEMES]


@dataclass(frozen=True)
class ShownNote:
    """A note as a list shows it."""

    note: Note
    html: Markup
    verdict: Verdict
    claims: Sequence[Claim]
    findings: Sequence[Finding]


def shown_notes(
    notes: Iterable[Note], claims: Iterable[Claim], findings: Iterable[Finding]
) -> list[ShownNote]:
    made = by_note(claims)
    faults = defaultdict(list)
    for finding in findings:
        faults[finding.note].append(finding)
    return [
        ShownNote(n, _text(n, faults[n.id]), note_verdict(made[n.id]), made[n.id], faults[n.id])
        for n in notes
    ]


def write_releases(site: Site, names: Iterable[str]) -> None:
    listed = [info.name for info in site.base.releases if info.listed]
    for name in names:
        place = listed.index(name)
        before, after = listed[max(place - 1, 0) : place], listed[place + 1 : place + 2]
        _write(site, site.routes.release(name) or "", site.base.release(name), before, after)


def write_release_list(site: Site, notes: Sequence[Note]) -> list[SearchEntry]:
    """The list, with the pages of distributions and of the notes that no release lists."""
    base, routes = site.base, site.routes
    for shipped in base.distributions:
        _write(
            site, routes.distribution(shipped), base.release(f"{shipped.name}/{shipped.release}")
        )
    loose = [note for note in notes if routes.page_of(note) == routes.unlisted()]
    if loose:
        found = shown_notes(loose, base.claims(note.id for note in loose), base.findings())
        site.page(routes.unlisted(), "unlisted.html", "Notes of no release", items=found)
    listed = [info for info in reversed(base.releases) if info.listed]
    errors = base.findings(severity=Severity.ERROR)
    site.page(
        "releases/",
        "releases.html",
        "Releases",
        minors=[(name, list(of)) for name, of in groupby(listed, lambda i: minor_name(i.name))],
        errors=Counter(release for error in errors for release in error.releases),
        verdicts=list(Verdict),
        distributions=base.distributions,
        loose=len(loose),
        without_notes=len(base.releases) - len(listed),
    )
    return [
        SearchEntry("release", routes.release(info.name) or "", info.name, releases=(info.name,))
        for info in listed
    ]


def _write(
    site: Site, route: str, release: Release, before: Sequence[str] = (), after: Sequence[str] = ()
) -> None:
    groups = defaultdict(list)
    for item in shown_notes(release.notes, release.claims, release.findings):
        groups[_heading(item.note)].append(item)
    site.page(
        route,
        "release.html",
        f"{release.distribution or ''} {release.name}".strip(),
        release=release,
        groups=sorted(groups.items(), key=lambda group: _ORDER.index(group[0])),
        before=before,
        after=after,
    )


def _heading(note: Note) -> str:
    if note.action_required:
        return _ACTION
    if note.cves:
        return _SECURITY
    if all(entry.prose for entry in note.appearances):
        return _THEMES
    return next((heading for kind, heading in _KINDS.items() if kind in note.kinds), _OTHER)


def _text(note: Note, findings: Sequence[Finding]) -> Markup:
    grave = next((each for each in findings if each.severity is not Severity.INFO), None)
    return wording(grave, note.text).published if grave else rendered(note.text)
