"""`kb coverage`."""

from collections import Counter

from kb.cli.options import DEFAULT_FOLDER, Format, FormatOption, KbOption, ReleaseOption
from kb.cli.output import print_json, print_table
from kb.cli.reading import open_base, section
from kb.model.claims import Verdict
from kb.model.releases import Coverage


def coverage(
    release: ReleaseOption = None,
    folder: KbOption = DEFAULT_FOLDER,
    output: FormatOption = Format.TEXT,
) -> None:
    """Count each release's confirmed, contradicted and unchecked notes and claims, and say why.

    \b
    Example:
      kb coverage --release 1.23
    """
    found = open_base(folder).coverage(release)
    if output is Format.JSON:
        print_json(found)
        return
    rows = (
        (each.release, what, *(str(counts.get(verdict, 0)) for verdict in Verdict))
        for each in found
        for what, counts in (("notes", each.notes), ("claims", each.claims))
    )
    print_table(("Release", "Of", *Verdict), rows)
    section("Support, which confirms nothing", filter(None, map(_support_line, found)))
    reasons = sum((Counter(each.unchecked_because) for each in found), Counter[str]())
    section("Unchecked because", (f"{count:>6} {why}" for why, count in reasons.most_common()))


def _support_line(counted: Coverage) -> str:
    rungs = ", ".join(f"{count} {rung}" for rung, count in counted.support.items() if count)
    return rungs and f"{counted.release}, of {sum(counted.notes.values())} notes: {rungs}"
