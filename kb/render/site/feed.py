"""The Atom feed of findings."""

from kb.model.findings import Finding
from kb.render.site.findings import trace_of
from kb.render.site.site import Site

_MOST_ENTRIES = 500
# Atom demands a date of each entry, and a build reads no clock: the day of Kubernetes 1.0.
_UNDATED = "2015-07-21"


def write_feed(site: Site) -> None:
    """The gravest findings, newest first."""
    dated = [(_day(site, finding), finding) for finding in site.base.findings()[:_MOST_ENTRIES]]
    dated.sort(key=lambda entry: entry[0], reverse=True)
    updated = dated[0][0] if dated else _UNDATED
    feed = site.render("feed.xml", "../", entries=dated, updated=updated)
    site.write("findings/feed.xml", feed.encode())


def _day(site: Site, finding: Finding) -> str:
    """When the finding's pull request was merged."""
    trace = trace_of(site.base, finding)
    commits = trace.commits if trace else ()
    return max((c.date for c in commits if c.pr in finding.prs and c.date), default=_UNDATED)
