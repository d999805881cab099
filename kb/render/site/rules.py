"""A page for each rule, and the list of them all."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from markupsafe import escape

from ingest.releases import final, in_order, minor_name
from kb.model.rules import Case, Cell, RuleChange, RuleResult, RuleVerdict
from kb.query.base import KnowledgeBase
from kb.query.rule import RuleReport
from kb.render.site.index import SearchEntry, name_key
from kb.render.site.listings import Listing, listings
from kb.render.site.releases import shown_notes
from kb.render.site.site import Site

# Over all of a page's tables; `kb rules RULE` prints the rest.
_MOST_ROWS = 2000


@dataclass(frozen=True)
class CaseResult:
    actual: str
    expected: str | None
    """Set where the rule expects something else."""


@dataclass(frozen=True)
class CaseRow:
    agrees: bool
    inputs: Sequence[str]
    results: Sequence[CaseResult]


@dataclass(frozen=True)
class CaseTable:
    function: str
    part: str
    inputs: Sequence[str]
    results: Sequence[str]
    rows: Sequence[CaseRow]
    size: int
    counter_examples: int


@dataclass(frozen=True)
class Era:
    """Consecutive trees with one verdict, shown by the newest of them."""

    releases: Sequence[str]
    result: RuleResult
    change: RuleChange | None
    tables: Sequence[CaseTable]
    listings: Sequence[Listing]

    @property
    def span(self) -> str:
        return ", ".join(self.releases)


@dataclass(frozen=True)
class GridRow:
    label: str
    cells: Sequence[tuple[str, RuleVerdict | None]]
    """Each release with its verdict; None where it was not read."""


def write_rules(site: Site) -> list[SearchEntry]:
    reports = [site.base.rule(info.name) for info in site.base.rule_statements]
    eras = {report.name: list(_eras(site.base, report)) for report in reports}
    site.page("rules/", "rules.html", "Rules", rules=reports, eras=eras)
    return [entry for report in reports for entry in _write(site, report, eras[report.name])]


def _write(site: Site, rule: RuleReport, eras: Sequence[Era]) -> Iterator[SearchEntry]:
    route = site.routes.rule(rule.name)
    tested = [result for result in rule.results if result.tests]
    tests = {test.symbol: test for result in tested[-1:] for test in result.tests}
    claims = site.base.claims(note.id for note in rule.notes)
    site.page(
        route,
        "rule.html",
        rule.name,
        rule=rule,
        eras=eras,
        grid=_grid(site.base, rule.results),
        settings={"results": list(_answers(rule, eras))},
        tests=listings(site.base, tests.values()),
        items=shown_notes(site, rule.notes, claims, site.base.findings()),
    )
    names = {place.symbol or "" for each in rule.results for place in (*each.symbols, *each.tests)}
    words, html = " ".join(sorted(names)), str(escape(rule.statement))
    words = " ".join([words, *map(str, rule.announced_by)])
    keys = tuple(map(name_key, {rule.name, *filter(None, names)}))
    yield SearchEntry("rule", route, rule.name, html, words, keys=keys)


def _grid(base: KnowledgeBase, results: Sequence[RuleResult]) -> list[GridRow]:
    """Newest first. Minors of which nothing was read share a row."""
    verdicts = {result.release: result.verdict for result in results}
    names = [info.name for info in base.releases]
    shown = in_order([*(name for name in names if name == final(name)), *verdicts])
    minors = [
        GridRow(minor, [(name, verdicts.get(name)) for name in of_minor])
        for minor, of_minor in groupby(shown, minor_name)
    ]
    rows = []
    for is_read, run in groupby(minors, lambda row: any(verdict for _, verdict in row.cells)):
        alike = list(run)
        label = " to ".join(dict.fromkeys((alike[0].label, alike[-1].label)))
        rows += alike if is_read else [GridRow(label, [])]
    return rows[::-1]


def _answers(rule: RuleReport, eras: Sequence[Era]) -> Iterator[dict[str, str]]:
    """What the page's field for a version answers from."""
    anchors = {release: f"at-{era.result.release}" for era in eras for release in era.releases}
    for result in rule.results:
        yield {
            "release": result.release,
            "verdict": result.verdict,
            "reason": result.reason,
            "basis": "kb ran the Go of this release.",
            "anchor": anchors[result.release],
        }


def _eras(base: KnowledgeBase, rule: RuleReport) -> Iterator[Era]:
    runs = [list(run) for _, run in groupby(rule.results, lambda result: result.verdict)]
    changes = {change.release: change for change in rule.changes}
    for run in runs:
        first, newest = run[0].release, run[-1]
        code = listings(base, (*newest.evidence, *newest.symbols))
        tables = _tables(newest.cases, _MOST_ROWS // len(runs))
        yield Era([each.release for each in run], newest, changes.get(first), tables, code)


def _tables(cases: Sequence[Case], most_rows: int) -> list[CaseTable]:
    """One for each part of the rule. Counter-examples come first, among tables and within each."""
    parts = defaultdict(list)
    for case in sorted(cases, key=lambda case: case.agrees):
        parts[case.part, case.function].append(case)
    return [_table(part, most_rows // len(parts)) for part in parts.values()]


def _table(cases: Sequence[Case], most_rows: int) -> CaseTable:
    inputs = list(dict.fromkeys(column for case in cases for column in case.inputs))
    results = list(dict.fromkeys(column for case in cases for column in case.actual))
    rows = [
        CaseRow(
            case.agrees,
            [_spelt(case.inputs.get(column, "")) for column in inputs],
            [_result(case, column) for column in results],
        )
        for case in cases[:most_rows]
    ]
    wrong = sum(not case.agrees for case in cases)
    return CaseTable(cases[0].function, cases[0].part, inputs, results, rows, len(cases), wrong)


def _result(case: Case, column: str) -> CaseResult:
    actual = case.actual.get(column, "")
    expected = case.expected.get(column, actual)
    return CaseResult(_spelt(actual), None if expected == actual else _spelt(expected))


def _spelt(cell: Cell) -> str:
    """As Go spells it."""
    return str(cell).lower() if isinstance(cell, bool) else str(cell)
