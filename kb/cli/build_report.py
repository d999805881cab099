"""Printing what `kb build` found."""

import shlex
from pathlib import Path
from typing import TextIO

from kb.cli.options import DEFAULT_FOLDER, Format
from kb.cli.output import plain, print_json, say, verdict
from kb.cli.reading import show_finding
from kb.render.summary import LOSS_ADVICE, as_markdown, headline, totals
from kb.triage.fail_on import FailOn
from kb.triage.news import BuildNews

_MOST_SHOWN = 20
_JSON_FIELDS = (
    *("sample", "releases", "notes", "findings", "first", "recorded"),
    *("new", "fixed", "not_checked", "lost", "stale"),
)


def write_summary(file: TextIO | None, level: FailOn | None, news: BuildNews) -> None:
    if file:
        print(plain(as_markdown(news, level)), file=file, flush=True)


def print_news(
    news: BuildNews, level: FailOn | None, output: Format, folder: Path, *, with_site: bool
) -> None:
    failing = news.failing(level)
    for entry in news.stale:
        say(verdict("warning"), f": the baseline's {entry.id} matches no finding.", err=True)
    for loss in news.lost:
        say(verdict("error" if level else "warning"), f": {loss.message}", err=True)
    if news.lost:
        say(LOSS_ADVICE, err=True)
    if output is Format.JSON:
        print_json({name: getattr(news, name) for name in _JSON_FIELDS} | {"failing": failing})
        return
    for finding in failing[:_MOST_SHOWN]:
        show_finding(finding)
        say()
    for line in totals(news):
        say(line)
    if news.recorded or not news.first:
        say(f"{headline(news)}.")
    option = "" if folder == DEFAULT_FOLDER else f" --kb {shlex.quote(str(folder))}"
    say(f"Next: `kb findings{option}`{f' or `kb serve{option}`' if with_site else ''}.", err=True)
    if failing:
        say(verdict("error"), f": findings that fail --fail-on {level}: {len(failing)}.", err=True)
