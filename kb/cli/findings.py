"""`kb findings`."""

from typing import Annotated

import typer

from kb.cli.options import DEFAULT_FOLDER, Format, FormatOption, KbOption, ReleaseOption, option
from kb.cli.output import print_json, say
from kb.cli.reading import completer, open_base, show_finding
from kb.model.findings import Severity

_complete_check = completer(lambda base: base.about.checks)


def findings(
    release: ReleaseOption = None,
    check: Annotated[str | None, option("NAME", "Only this check.", _complete_check)] = None,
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
        print_json(found)
        return
    for finding in found:
        show_finding(finding)
        say()
    say(f"Findings: {len(found)}. `kb coverage` shows what could not be checked.", err=True)
