"""The rows of `kb impact` for people, and as the findings that GitHub and SARIF show."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from ingest.releases import minor, minor_name
from kb.model.findings import Finding, Severity, finding_id
from kb.model.impacts import Effect, Impact
from kb.render.diagnostics import Diagnostic

_SEVERITIES = {Effect.BREAKS: Severity.ERROR, Effect.CHANGES: Severity.WARNING}
_HEADINGS = {Effect.BREAKS: "Breaks", Effect.CHANGES: "Changes", Effect.DEPRECATED: "Deprecated"}


def sections(rows: Sequence[Impact], start: str) -> Iterator[tuple[str, list[str]]]:
    """A heading for each effect and minor, with its lines. `start` is the release that is run."""
    for heading, group in groupby(rows, lambda row: _heading(row, start)):
        lines = []
        for row in group:
            lines.append(f"{row.path}:{row.line}: {row.message}.")
            if advice := _advice(row):
                lines.append(f"    {advice}")
        yield heading, lines


def totals(rows: Sequence[Impact]) -> str:
    counts = Counter(row.effect for row in rows)
    return ", ".join(f"{effect}: {counts[effect]:,}" for effect in Effect)


def as_diagnostic(row: Impact) -> Diagnostic:
    check = f"{row.kind}-{row.effect}"
    when = f"In {row.release}: " if row.release else ""
    finding = Finding(
        id=finding_id(check, row.path, row.message),
        check=check,
        severity=_SEVERITIES.get(row.effect, Severity.INFO),
        releases=(),
        prs=row.prs,
        term=row.name,
        suggestion=None,
        message=f"{when}{row.message}. {_advice(row)}".strip(),
        checked_against=None,
    )
    return Diagnostic(finding, row.path, row.line)


def _heading(row: Impact, start: str) -> str:
    if row.effect is Effect.UNCHECKED or not row.release:
        return "Unchecked"
    first, _, last = row.release.partition("..")
    last = last or first
    if minor(last) <= minor(start):
        return f"{_HEADINGS[row.effect]} already in {minor_name(start)}"
    if minor(first) == minor(last):
        return f"{_HEADINGS[row.effect]} in {minor_name(last)}"
    return f"{_HEADINGS[row.effect]} in one of {minor_name(first)} to {minor_name(last)}"


def _advice(row: Impact) -> str:
    if row.effect is Effect.UNCHECKED:
        return ""
    notes = ", ".join(f"#{pr}" for pr in row.prs)
    instead = f"Use {row.replacement} instead. " if row.replacement else ""
    return instead + (f"Notes: {notes}." if notes else "kb found no note that announces it.")
