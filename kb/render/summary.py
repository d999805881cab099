"""A build's news as Markdown, for a job's summary."""

from collections.abc import Iterator, Sequence

from kb.model.findings import Finding
from kb.model.knowledge import SAMPLE_NOTICE
from kb.model.value import shorten
from kb.render.markdown import escaped, pull_link
from kb.triage.fail_on import FailOn
from kb.triage.news import BuildNews

# GitHub drops a step's summary that passes 1 MiB.
_MOST_LINES = 100
_MESSAGE_WIDTH = 400

LOSS_ADVICE = "An earlier build could read this. To go on without it, pass `--start-over` once."


def totals(news: BuildNews) -> list[str]:
    notes, findings = (
        ", ".join(f"{count:,} {name}" for name, count in counts.items())
        for counts in (news.notes, news.findings)
    )
    return [f"Notes of {news.releases} releases: {notes}.", f"Findings: {findings}."]


def headline(news: BuildNews) -> str:
    if news.recorded:
        return f"Recorded the starting point. Known findings: {sum(news.findings.values())}"
    since = "in a first build" if news.first else "since the last build"
    not_checked = f", {len(news.not_checked)} not checked" if news.not_checked else ""
    return f"{len(news.new)} new, {len(news.fixed)} fixed{not_checked} {since}"


def as_markdown(news: BuildNews, level: FailOn | None) -> str:
    failing = news.failing(level)
    lines = [f"# kb: {headline(news)}", "", *([SAMPLE_NOTICE] if news.sample else [])]
    lines += totals(news)
    if level:
        lines += ["", f"`--fail-on {level}` **{'failed' if news.fails(level) else 'passed'}**."]
    if news.recorded:
        lines += ["", "Nothing was compared. The next build reports what is new since this one."]
    if news.lost:
        lines += _section("No longer readable", [escaped(loss.message) for loss in news.lost])
        lines += ["", LOSS_ADVICE]

    def listed(findings: Sequence[Finding]) -> list[str]:
        return [_line(finding, linked=not news.sample) for finding in findings]

    new = {finding.id for finding in news.new}
    stale = [escaped(shorten(f"{e.id}: {e.reason}", _MESSAGE_WIDTH)) for e in news.stale]
    lines += _section("New", listed(news.new))
    lines += _section("Fixed", listed(news.fixed))
    lines += _section("Not checked, and still known", listed(news.not_checked))
    lines += _section("Still failing the gate", listed([f for f in failing if f.id not in new]))
    lines += _section("Baseline entries that match no finding", stale)
    return "\n".join([*lines, ""])


def _line(finding: Finding, *, linked: bool) -> str:
    prs = (pull_link(pr) if linked else escaped(f"#{pr}") for pr in finding.prs[:3])
    subject = " ".join([f"**{finding.severity}**", *finding.releases[-1:], *prs])
    return f"{subject}: {escaped(shorten(finding.message, _MESSAGE_WIDTH))} (`{finding.id}`)"


def _section(title: str, lines: Sequence[str]) -> Iterator[str]:
    if lines:
        yield f"\n## {title} ({len(lines)})\n"
        yield from (f"- {line}" for line in lines[:_MOST_LINES])
    if len(lines) > _MOST_LINES:
        yield f"- and {len(lines) - _MOST_LINES} more"
