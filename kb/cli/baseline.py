"""`kb baseline`."""

from pathlib import Path
from typing import Annotated

from kb.cli.options import DEFAULT_FOLDER, Format, FormatOption, KbOption, argument, option
from kb.cli.output import print_json, say
from kb.cli.reading import open_base
from kb.query.names import unknown


def baseline(
    file: Annotated[Path, argument("FILE", "The baseline to write or add to.")],
    reason: Annotated[str, option("TEXT", "Why these are accepted.")],
    ids: Annotated[list[str] | None, argument("[ID]...", "Default: every finding.")] = None,
    folder: KbOption = DEFAULT_FOLDER,
    output: FormatOption = Format.TEXT,
) -> None:
    """Accept findings, so that they no longer fail `kb build --fail-on`.

    \b
    Examples:
      kb baseline kb-baseline.toml --reason "Published before we checked"
      kb baseline kb-baseline.toml set-wording-1f0c9a77d2 --reason "Reported upstream"
    """
    from kb.triage.baseline import accept

    findings = {finding.id: finding for finding in open_base(folder).findings()}
    for wanted in ids or ():
        if wanted not in findings:
            raise unknown("finding", wanted, list(findings))
    added = accept(file, [findings[each] for each in dict.fromkeys(ids or findings)], reason)
    if output is Format.JSON:
        print_json(added)
    else:
        say(f"Findings added to {file}: {len(added)}.")
