"""The Atom feed of findings."""

from kb.model.findings import Finding
from kb.render.site.findings import trace_of
from kb.render.site.site import Site

_MOST_ENTRIES = 500


def write_feed(site: Site) -> None:
    """The gravest findings, newest first. Those of which no date is known come last, with none."""
    dated = [(_day(site, finding), finding) for finding in site.base.findings()[:_MOST_ENTRIES]]
    dated.sort(key=lambda entry: entry[0], reverse=True)
    feed = site.render("feed.xml", "../", entries=dated, updated=dated[0][0] if dated else "")
    site.write("findings/feed.xml", feed.encode())


def _day(site: Site, finding: Finding) -> str:
    """When the finding's pull request was merged; empty where the history does not say."""
    trace = trace_of(site.base, finding)
    commits = trace.commits if trace else ()
    return max((commit.date for commit in commits if commit.pr in finding.prs), default="")
