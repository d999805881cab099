"""`kb diff`."""

from enum import StrEnum
from typing import Annotated

import typer

from kb.cli.options import DEFAULT_FOLDER, KbOption
from kb.cli.output import print_json, say
from kb.cli.reading import complete_release, open_base
from kb.render.upgrade import as_markdown, as_text


class DiffFormat(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    JSON = "json"


def diff(
    start: Annotated[
        str,
        typer.Argument(
            metavar="FROM", help="The release you run.", autocompletion=complete_release
        ),
    ],
    end: Annotated[
        str,
        typer.Argument(metavar="TO", help="The release you want.", autocompletion=complete_release),
    ],
    folder: KbOption = DEFAULT_FOLDER,
    output: Annotated[
        DiffFormat, typer.Option("--format", help="How to print the result.")
    ] = DiffFormat.TEXT,
) -> None:
    """Show what an upgrade brings, loses and changes.

    \b
    Examples:
      kb diff v1.23.8 v1.24.2
      kb diff v1.23.8 v1.24.2 --format markdown > upgrade.md
    """
    found = open_base(folder).diff(start, end)
    if output is DiffFormat.JSON:
        print_json(found)
    else:
        say(as_markdown(found) if output is DiffFormat.MARKDOWN else as_text(found))
