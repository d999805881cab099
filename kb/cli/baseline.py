"""`kb baseline`."""

from pathlib import Path
from typing import Annotated

import typer

from kb.cli.options import DEFAULT_FOLDER, Format, FormatOption, KbOption
from kb.cli.output import print_json, say
from kb.cli.reading import open_base
from kb.query.names import unknown


def baseline(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The baseline to write or add to.")],
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why these are accepted.")],
    ids: Annotated[
        list[str] | None, typer.Argument(metavar="[ID]...", help="Default: every finding.")
    ] = None,
    folder: KbOption = DEFAULT_FOLDER,
    output: FormatOption = Format.TEXT,
) -> None:
    """Accept findings, so that they no longer fail `kb build --fail-on`.

    \b
    Examples:
      kb baseline kb-baseline.toml --reason "Published before we checked"
      kb baseline kb-baseline.toml set-wording-1f0c9a77d2 --reason "Reported upstream"
    """
    from kb.gate.baseline import accept

    findings = {finding.id: finding for finding in open_base(folder).findings()}
    for wanted in ids or ():
        if wanted not in findings:
            raise unknown("finding", wanted, list(findings))
    added = accept(file, [findings[each] for each in dict.fromkeys(ids or findings)], reason)
    if output is Format.JSON:
        print_json(added)
    else:
        say(f"Findings added to {file}: {len(added)}.")
