"""Printing what `kb build` found."""

import shlex
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from kb.cli.options import DEFAULT_FOLDER, Format
from kb.cli.output import plain, print_json, say, verdict
from kb.cli.reading import show_finding
from kb.gate.levels import FailOn
from kb.gate.review import Review
from kb.render.summary import as_markdown, news, totals

_MOST_SHOWN = 20


@contextmanager
def summary_writer(path: Path | None, level: FailOn | None) -> Iterator[Callable[[Review], None]]:
    """Opens the file at once, so that a wrong path costs no build."""
    if path is None:
        yield lambda _: None
        return
    with path.open("a", encoding="utf-8") as file:
        yield lambda review: print(plain(as_markdown(review, level)), file=file, flush=True)


def print_review(
    review: Review, level: FailOn | None, output: Format, folder: Path, *, with_site: bool
) -> None:
    failing = review.failing(level)
    for entry in review.stale:
        say(verdict("warning"), f": the baseline's {entry.id} matches no finding.", err=True)
    if output is Format.JSON:
        fields = ("sample", "releases", "notes", "findings", "first", "new", "fixed", "stale")
        print_json({name: getattr(review, name) for name in fields} | {"failing": failing})
        return
    for finding in failing[:_MOST_SHOWN]:
        show_finding(finding)
        say()
    for line in totals(review):
        say(line)
    if not review.first:
        say(f"{news(review)}.")
    option = "" if folder == DEFAULT_FOLDER else f" --kb {shlex.quote(str(folder))}"
    say(f"Next: `kb findings{option}`{f' or `kb serve{option}`' if with_site else ''}.", err=True)
    if failing:
        say(verdict("error"), f": findings that fail --fail-on {level}: {len(failing)}.", err=True)
