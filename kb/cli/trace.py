"""`kb trace`."""

from collections.abc import Iterator
from typing import Annotated

from kb.cli.options import DEFAULT_FOLDER, Format, FormatOption, KbOption, option
from kb.cli.output import print_json, say
from kb.cli.reading import PrArgument, complete_release, note_line, open_base, section
from kb.query.trace import Branch, Trace

_AT_HELP = "Show symbols and tests as they stand in this release. Default: the newest."


def trace(
    pr: PrArgument,
    at: Annotated[str | None, option("R", _AT_HELP, complete_release)] = None,
    folder: KbOption = DEFAULT_FOLDER,
    output: FormatOption = Format.TEXT,
) -> None:
    """Show a pull request's backports, notes, code and tests.

    \b
    Examples:
      kb trace 61201
      kb trace https://github.com/kubernetes/kubernetes/pull/110258 --format json
    """
    base = open_base(folder)
    found = base.trace(pr, at)
    if at and (caveat := base.caveat(at)):
        say((f"note: {caveat}.", "dim"), err=True)
    if output is Format.JSON:
        print_json(found)
    else:
        _show(found)


def _show(found: Trace) -> None:
    say((f"#{found.pr}", "bold"), *[f" {c.subject}" for c in found.commits if c.pr == found.pr][:1])
    section("Family", (relation.summary() for relation in found.relations))
    section("Branches", map(_branch_line, found.branches))
    section("Notes", map(note_line, found.notes))
    section("Support", _support_lines(found))
    section("Commits", (commit.summary() for commit in found.commits))
    section("Symbols", (link.summary() for link in found.symbols))
    section("Tests added or changed", (link.summary() for link in found.tests))
    section("Tests that call the symbols", (link.summary() for link in found.calling_tests))
    section("Replays", (f"#{r.pr} {r.name}: {r.outcome} {r.reason}" for r in found.replays))
    section("Rules", found.rules)
    section("Observed", (result.summary() for result in found.observed))
    section("Findings", (finding.summary() for finding in found.findings))
    section("Unchecked", found.unchecked)


def _support_lines(found: Trace) -> Iterator[str]:
    for note in found.notes:
        for rung, evidence in found.support.get(note.id, {}).items():
            yield f"{note.release} {rung}: {evidence}"


def _branch_line(branch: Branch) -> str:
    landed = f"#{branch.pr} in {branch.release}" if branch.release else "gap" if branch.gap else ""
    return f"{branch.minor:<5} {branch.answer:<11} {landed}".rstrip()
