"""`kb search`."""

from typing import Annotated

import typer

from kb.cli.options import DEFAULT_FOLDER, Format, FormatOption, KbOption, ReleaseOption
from kb.cli.output import print_json, print_table
from kb.cli.reading import open_base


def search(
    text: Annotated[
        list[str] | None,
        typer.Argument(metavar="TEXT", help='Words, identifiers, PR numbers or a "phrase".'),
    ] = None,
    release: ReleaseOption = None,
    sig: Annotated[str | None, typer.Option(help="Only this SIG, such as node.")] = None,
    kind: Annotated[str | None, typer.Option(help="Only this kind, such as bug.")] = None,
    limit: Annotated[int | None, typer.Option(min=1, help="Only the best few.")] = None,
    folder: KbOption = DEFAULT_FOLDER,
    output: FormatOption = Format.TEXT,
) -> None:
    """Find notes, best first.

    \b
    Examples:
      kb search terminal pods --release 1.24 --sig network
      kb search --from-env-file
      kb search -- --limit               after --, kb's own options are text too
    """
    query = " ".join(text or ())
    found = open_base(folder).search(query, release=release, sig=sig, kind=kind, limit=limit)
    if output is Format.JSON:
        print_json(found)
    else:
        rows = ((n.release or "", " ".join(f"#{pr}" for pr in n.prs), n.text) for n in found)
        print_table(("Release", "PR", "Note"), rows)
