"""`kb backports`."""

from enum import StrEnum
from typing import Annotated

import typer

from kb.cli.options import DEFAULT_FOLDER, Format, FormatOption, KbOption, ReleaseOption
from kb.cli.output import print_json, print_table, say
from kb.cli.reading import open_base
from kb.model.value import shorten
from kb.query.backports import UnevenFix, UntestedBackport

_ORIGINAL = {True: "has a test", False: "has none", None: "not read"}


class BackportQuestion(StrEnum):
    UNTESTED = "untested"
    UNEVEN = "uneven"


def backports(
    question: Annotated[BackportQuestion, typer.Argument(help="Which backports to list.")],
    release: ReleaseOption = None,
    folder: KbOption = DEFAULT_FOLDER,
    output: FormatOption = Format.TEXT,
) -> None:
    """List fixes that were backported without a test, or to only some supported branches.

    \b
    Examples:
      kb backports untested --release 1.24
      kb backports uneven --format json
    """
    base = open_base(folder)
    untested = question is BackportQuestion.UNTESTED
    found = base.untested_backports(release) if untested else base.uneven_fixes(release)
    if output is Format.JSON:
        print_json(found)
    else:
        columns = ("Release", "Original", "Tests that call it")
        header = ("PR", *(columns if untested else ("Reached", "Missed")), "Title")
        print_table(header, ((f"#{row.pr}", *_cells(row), shorten(row.title)) for row in found))
    if not found:
        cause = "It reads tests only from a --repo with history." if untested else ""
        say(f"kb knows of none. {cause}".strip(), err=True)


def _cells(row: UntestedBackport | UnevenFix) -> tuple[str, ...]:
    if isinstance(row, UnevenFix):
        missed = (f"{branch} (gap)" if branch in row.gaps else branch for branch in row.missed)
        return ", ".join(row.reached), ", ".join(missed)
    originals = " ".join(f"#{pr}" for pr in row.originals)
    original = f"{originals} {_ORIGINAL[row.original_has_test]}" if originals else "none known"
    return row.release, original, str(row.calling_tests)
