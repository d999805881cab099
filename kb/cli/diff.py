"""`kb diff`."""

from enum import StrEnum
from typing import Annotated

from kb.cli.options import DEFAULT_FOLDER, FORMAT, KbOption, argument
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
    folder: KbOption = DEFAULT_FOLDER,
    output: Annotated[DiffFormat, FORMAT] = DiffFormat.TEXT,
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
