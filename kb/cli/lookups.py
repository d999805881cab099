"""`kb symbol`, and a command such as `kb gate` for each kind that has a timeline."""

from collections.abc import Callable
from typing import Annotated

import typer

from kb.cli.options import DEFAULT_FOLDER, Format, FormatOption, KbOption
from kb.cli.output import print_json, say
from kb.cli.reading import note_line, open_base, section
from kb.kinds.shared.kind import SubjectKind
from kb.query.declarations import DeclarationReport
from kb.query.symbols import SymbolReport

Name = Annotated[str, typer.Argument(metavar="NAME", help="What to look up.")]


def symbol(
    name: Name, folder: KbOption = DEFAULT_FOLDER, output: FormatOption = Format.TEXT
) -> None:
    """Show where a Go symbol or file is, and the notes, tests and rules behind it.

    \b
    Examples:
      kb symbol ShouldPodBeInEndpoints
      kb symbol GarbageCollector.Sync
      kb symbol pkg/api/v1/pod/util.go:IsPodTerminal
    """
    _show(open_base(folder).symbol(name), output)


def lookup_command(kind: SubjectKind) -> Callable[..., None]:
    def command(
        name: Name, folder: KbOption = DEFAULT_FOLDER, output: FormatOption = Format.TEXT
    ) -> None:
        _show(open_base(folder).declaration(kind.name, name), output)

    command.__name__ = kind.name
    command.__doc__ = (
        f"Show the history and the notes of one {kind.noun}.\n\n"
        f"\b\nExample:\n  kb {kind.name} {kind.example}"
    )
    return command


def _show(report: SymbolReport | DeclarationReport, output: Format) -> None:
    if output is Format.JSON:
        print_json(report)
        return
    say((report.name, "bold"))
    if isinstance(report, SymbolReport):
        section("History", report.history_lines())
    else:
        section("History", (span.summary() for span in report.history))
    section("Rules", report.rules)
    section("Notes", map(note_line, report.notes))
    section("Tests", (f"{test.name} in {test.path} ({test.basis})" for test in report.tests))
    if isinstance(report, SymbolReport):
        section("Commits", (commit.summary() for commit in report.commits))
    else:
        section("Findings", (finding.summary() for finding in report.findings))
