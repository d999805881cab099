"""`kb findings`."""

from typing import Annotated

import typer

from kb.cli.options import DEFAULT_FOLDER, Format, FormatOption, KbOption, ReleaseOption
from kb.cli.output import print_json, say
from kb.cli.reading import completer, open_base, show_finding
from kb.model.findings import Severity


def findings(
    release: ReleaseOption = None,
    check: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Only this check.",
            autocompletion=completer(lambda base: base.about.checks),
        ),
    ] = None,
    severity: Annotated[Severity | None, typer.Option(help="Only this severity.")] = None,
    folder: KbOption = DEFAULT_FOLDER,
    output: FormatOption = Format.TEXT,
) -> None:
    """List the faults found in the notes, gravest first.

    \b
    Examples:
      kb findings --severity error
      kb findings --release 1.24 --check set-wording --format json
    """
    found = open_base(folder).findings(release=release, check=check, severity=severity)
    if output is Format.JSON:
        return print_json(found)
    for finding in found:
        show_finding(finding)
        say()
    say(f"Findings: {len(found)}. `kb coverage` shows what could not be checked.", err=True)
    return None
