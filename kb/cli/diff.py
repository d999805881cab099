"""`kb diff`."""

from enum import StrEnum
from typing import Annotated

import typer

from kb.cli.options import DEFAULT_FOLDER, FORMAT, KbOption, argument, option
from kb.cli.output import print_json, say
from kb.cli.reading import complete_release, open_base
from kb.render.upgrade import as_markdown, as_text


class DiffFormat(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    JSON = "json"


def diff(
    start: Annotated[str, argument("FROM", "The release you run.", complete_release)],
    end: Annotated[str, argument("TO", "The release you want.", complete_release)],
    component: Annotated[
        str | None, option("NAME", "Only this program or command, such as kubelet.")
    ] = None,
    sig: Annotated[str | None, option("SIG", "Only the notes of this SIG, such as node.")] = None,
    kind: Annotated[
        str | None, option("KIND", "Only notes of a kind (bug), or a kind of change (flag).")
    ] = None,
    summary: Annotated[bool, typer.Option("--summary", help="Print the summary alone.")] = False,
    folder: KbOption = DEFAULT_FOLDER,
    output: Annotated[DiffFormat, FORMAT] = DiffFormat.TEXT,
) -> None:
    """Show what an upgrade brings, loses and changes.

    \b
    Examples:
      kb diff v1.23.8 v1.24.2
      kb diff v1.23.8-gke.1900 1.24 --component kubelet
      kb diff v1.23.8 v1.24.2 --format markdown > upgrade.md
    """
    found = open_base(folder).diff(start, end, component=component, sig=sig, kind=kind)
    if output is DiffFormat.JSON:
        print_json(found)
    else:
        render = as_markdown if output is DiffFormat.MARKDOWN else as_text
        say(render(found, summary_only=summary))
