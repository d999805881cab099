"""`kb rules`."""

from itertools import groupby
from typing import Annotated

from kb.cli.options import DEFAULT_FOLDER, Format, FormatOption, KbOption, ReleaseOption, argument
from kb.cli.output import print_json, print_table, say, verdict
from kb.cli.reading import completer, note_line, open_base, section
from kb.model.evidence import Basis
from kb.model.rules import RuleResult
from kb.query.rule import RuleReport

_COUNTER_EXAMPLES_SHOWN = 5
_complete = completer(lambda base: (rule.name for rule in base.rule_statements))


def rules(
    rule: Annotated[str | None, argument("[RULE]", "Show this rule in full.", _complete)] = None,
    release: ReleaseOption = None,
    folder: KbOption = DEFAULT_FOLDER,
    output: FormatOption = Format.TEXT,
) -> None:
    """Show the rules' verdicts, from each release's Go and from its observed programs.

    \b
    Examples:
      kb rules
      kb rules endpoint-filter --release v1.19.2
      kb rules endpoint-filter --format json      with every case
    """
    base = open_base(folder)
    results = base.rules(rule, release=release)
    if output is Format.JSON:
        print_json(results)
    elif rule:
        _show(base.rule(rule), results)
    else:
        rows = ((run[0].rule, _span(run), run[0].verdict, run[-1].reason) for run in _runs(results))
        print_table(("Rule", "Releases", "Verdict", "Reason"), rows)


def _runs(results: list[RuleResult]) -> list[list[RuleResult]]:
    """Neighbouring releases with one verdict go together: there may be hundreds."""
    return [list(run) for _, run in groupby(results, key=lambda r: (r.rule, r.verdict, r.basis))]


def _span(run: list[RuleResult]) -> str:
    if run[0].basis is Basis.PROGRAMS:
        return f"{', '.join(result.release for result in run)} (observed)"
    return " to ".join(dict.fromkeys((run[0].release, run[-1].release)))


def _show(report: RuleReport, results: list[RuleResult]) -> None:
    say((report.name, "bold"), f": {report.statement}")
    for run in _runs(results):
        result = run[-1]
        say()
        say(f"{_span(run)} ", verdict(result.verdict), f": {result.reason}")
        details = {
            "method": result.methods,
            "stand-ins": [", ".join(result.stand_ins)] if result.stand_ins else [],
            "code": [place.summary() for place in result.symbols],
            "test": [place.summary() for place in result.tests],
            "at fault": [place.summary() for place in result.evidence],
            "counter-example": [
                case.summary() for case in result.counter_examples[:_COUNTER_EXAMPLES_SHOWN]
            ],
        }
        for label, lines in details.items():
            for line in lines:
                say((f"  {label}: ", "dim"), line)
    section("Changes", (change.summary() for change in report.changes))
    section("Notes", map(note_line, report.notes))
    section("Claims", (claim.summary() for claim in report.claims if claim.evidence))
    section("Findings", (finding.summary() for finding in report.findings))
    section("Discussed in", (str(passage.source) for passage in report.passages))
