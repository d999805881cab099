"""`kb contains`."""

from typing import Annotated

import typer

from kb.cli.options import DEFAULT_FOLDER, Format, FormatOption, KbOption, argument
from kb.cli.output import print_json, say, verdict
from kb.cli.reading import complete_release, open_base
from kb.query.contains import Answer

_EXIT_CODES = {Answer.YES: 0, Answer.NO: 1, Answer.CANNOT_TELL: 3}


def contains(
    pr: Annotated[str, argument("PR|CVE", "110258, its GitHub address, or CVE-2022-3294.")],
    release: Annotated[
        str, argument("RELEASE", "A release, a minor, or a vendor's version.", complete_release)
    ],
    folder: KbOption = DEFAULT_FOLDER,
    output: FormatOption = Format.TEXT,
) -> None:
    """Say whether a release has a fix. Exits 0 for yes, 1 for no, 3 for cannot tell.

    \b
    Examples:
      kb contains 110255 v1.23.9
      kb contains CVE-2022-3294 v1.24.8-gke.2000
    """
    found = open_base(folder).contains(pr, release)
    if output is Format.JSON:
        print_json(found)
    else:
        say(verdict(found.answer), f": {found.reason}")
    raise typer.Exit(_EXIT_CODES[found.answer])
