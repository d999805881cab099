"""Findings placed at their words in the notes file, and shown as a compiler shows its errors."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from rich.cells import cell_len

from ingest.notes.records import Entry, Source
from ingest.notes.text import read_bytes
from kb.model.claims import Verdict
from kb.model.findings import Finding, Severity
from kb.model.locations import Location

_EXCERPT_WIDTH = 96
_CONTEXT_BEFORE = 36
_WHITESPACE = re.compile(r"\s")


@dataclass(frozen=True)
class Diagnostic:
    finding: Finding
    path: str
    line: int
    text: str = ""
    """The line as the file has it."""
    columns: tuple[int, int] | None = None
    """Where the wrong words start and end: characters from 1, the end just past them."""
    repeats: tuple[Source, ...] = ()

    @property
    def explanation(self) -> str:
        """The message with its suggestion and evidence, for formats that take one text."""
        finding = self.finding
        lines = [
            finding.message,
            *([f"Suggestion: {finding.suggestion}"] * bool(finding.suggestion)),
        ]
        return "\n".join([*lines, *(f"See {place.summary()}" for place in finding.evidence)])


def locate(findings: Iterable[Finding], entries: Iterable[Entry], default: str) -> list[Diagnostic]:
    """Each finding at the first of `entries` that has the fault, in the order of the files.

    A finding about no line in particular stands at the top of the file `default`.
    """
    ends = {entry.source: entry.end_line for entry in entries}
    lines_of = cache(_lines)
    diagnostics = []
    for finding in findings:
        sources = sorted(finding.sources, key=lambda s: (s not in ends, s.path, s.line))
        source, *repeats = sources or [Source(default, 1)]
        lines = lines_of(source.path)[source.line - 1 : max(source.line, ends.get(source, 0))]
        row, columns = _find(finding.term or "", lines)
        text = lines[row] if lines else ""
        place = source.path, source.line + row
        diagnostics.append(Diagnostic(finding, *place, text, columns, tuple(repeats)))
    return sorted(diagnostics, key=lambda found: (found.path, found.line, found.columns or (0, 0)))


def headline(diagnostic: Diagnostic) -> tuple[str, str]:
    """What stands before and after the severity in `notes.md:3:7: error: message [check]`."""
    finding = diagnostic.finding
    column = diagnostic.columns[0] if diagnostic.columns else 1
    place = f"{diagnostic.path}:{diagnostic.line}:{column}: "
    return place, f": {_one_line(finding.message)} [{finding.check}]"


def details(diagnostic: Diagnostic, code_at: Callable[[Location], str]) -> Iterator[str]:
    """The note's line with the words underlined, and the code that says otherwise."""
    finding = diagnostic.finding
    gutter = " " * len(f"  {diagnostic.line}")
    excerpt, underline = _excerpt(diagnostic.text, diagnostic.columns)
    if excerpt:
        yield f"  {diagnostic.line} | {excerpt}"
    if underline:
        yield f"{gutter} | {underline}"
    if finding.suggestion:
        yield f"{gutter} = suggestion: {_one_line(finding.suggestion)}"
    for place in finding.evidence:
        yield f"{gutter} = {'code' if place.rev else 'see'}: {place.summary()}"
        if code := _excerpt(_one_line(code_at(place)), None)[0]:
            yield f"{gutter} |   {code}"
    if diagnostic.repeats:
        yield f"{gutter} = also at: {', '.join(map(str, diagnostic.repeats))}"


def tally(findings: Sequence[Finding], notes: Iterable[Verdict], claims: Iterable[Verdict]) -> str:
    """The closing lines: what was found, and how much could be checked at all."""
    severities = Counter(finding.severity for finding in findings)
    found = ", ".join(
        f"{severities[severity]} {severity}"
        + ("" if severities[severity] == 1 or severity is Severity.INFO else "s")
        for severity in Severity
    )
    return f"{found}\nNotes: {_verdicts(notes)}\nClaims: {_verdicts(claims)}"


def _verdicts(verdicts: Iterable[Verdict]) -> str:
    counts = Counter(verdicts)
    parts = [f"{counts[v]} {v}" for v in (Verdict.CONFIRMED, Verdict.CONTRADICTED)]
    if counts[Verdict.SUPERSEDED]:
        parts.append(f"{counts[Verdict.SUPERSEDED]} superseded")
    if counts[Verdict.EXISTS]:
        parts.append(f"{counts[Verdict.EXISTS]} where only the name was found")
    return ", ".join([*parts, f"{counts[Verdict.UNCHECKED]} unchecked"])


def _lines(path: str) -> list[str]:
    """Nothing for a pipe, which cannot be read twice."""
    content = read_bytes(Path(path)) if Path(path).is_file() else b""
    return [line.decode("utf-8-sig", errors="replace") for line in content.splitlines()]


def _find(term: str, lines: Sequence[str]) -> tuple[int, tuple[int, int] | None]:
    """The row and columns of the term: whole words before part of one, and as JSON escapes it."""
    text = "\n".join(lines)
    spellings = [term, json.dumps(term)[1:-1]] if term.strip() else []
    words = [r"\s+".join(map(re.escape, spelling.split())) for spelling in spellings]
    for pattern in [*(rf"(?<![\w-]){w}(?![\w-])" for w in words), *words]:
        if found := re.search(pattern, text):
            start = found.start() - text.rfind("\n", 0, found.start())
            width = len(found[0].partition("\n")[0].rstrip())
            return text.count("\n", 0, found.start()), (start, start + width)
    return 0, None


def _excerpt(line: str, columns: tuple[int, int] | None) -> tuple[str, str]:
    """As much of a line as fits around the columns, and the carets to print beneath it."""
    line = _WHITESPACE.sub(" ", line).rstrip()
    start, end = (columns[0] - 1, columns[1] - 1) if columns else (0, 0)
    left = max(0, min(start - _CONTEXT_BEFORE, len(line) - _EXCERPT_WIDTH))
    right = left + _EXCERPT_WIDTH
    before = ("…" if left else "") + line[left:start]
    excerpt = before + line[start:right] + ("…" if right < len(line) else "")
    carets = "^" * cell_len(line[start : min(end, right)])
    return excerpt, " " * cell_len(before) + carets if carets else ""


def _one_line(text: str) -> str:
    return " ".join(text.split())
