"""Findings as a SARIF 2.1.0 log, for code-scanning services and editors."""

from collections.abc import Sequence
from importlib import metadata
from urllib.parse import quote

from kb.model.findings import Severity
from kb.render.annotations import workspace_path
from kb.render.diagnostics import Diagnostic

Json = dict[str, object]

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFO: "note"}
_REGION = ("startLine", "startColumn", "endLine", "endColumn")
# In a message, braces mark a placeholder and square brackets a link.
_LITERALLY = str.maketrans({"{": "{{", "}": "}}", "[": r"\[", "]": r"\]"})


def sarif_log(diagnostics: Sequence[Diagnostic], topic: str = "Release notes") -> Json:
    checks = sorted({diagnostic.finding.check for diagnostic in diagnostics})
    driver = {
        "name": "kb",
        "version": metadata.version("kb"),
        "rules": [
            {"id": check, "shortDescription": {"text": f"{topic}: {check.replace('-', ' ')}"}}
            for check in checks
        ],
    }
    run = {
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "results": [_result(found, checks.index(found.finding.check)) for found in diagnostics],
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _result(diagnostic: Diagnostic, rule_index: int) -> Json:
    finding = diagnostic.finding
    return {
        "ruleId": finding.check,
        "ruleIndex": rule_index,
        "level": _LEVELS[finding.severity],
        "message": {"text": diagnostic.explanation.translate(_LITERALLY)},
        "locations": [_location(diagnostic.path, diagnostic.line, diagnostic.columns)],
        "relatedLocations": [_location(source.path, source.line) for source in diagnostic.repeats],
        "partialFingerprints": {"kbFindingId/v1": finding.id},
        **({"fixes": [_fix(diagnostic)]} if diagnostic.replacements else {}),
    }


def _fix(diagnostic: Diagnostic) -> Json:
    """The whole corrected note, so that accepting it mends all of the note's faults."""
    replacements = [
        {
            "deletedRegion": dict(zip(_REGION, (*each.start, *each.end), strict=True)),
            "insertedContent": {"text": each.words},
        }
        for each in diagnostic.replacements
    ]
    change = {"artifactLocation": {"uri": _uri(diagnostic.path)}, "replacements": replacements}
    description = (diagnostic.finding.correction or "").translate(_LITERALLY)
    return {"description": {"text": description}, "artifactChanges": [change]}


def _uri(path: str) -> str:
    file = workspace_path(path)
    return file.as_uri() if file.is_absolute() else quote(file.as_posix(), errors="surrogateescape")


def _location(path: str, line: int, columns: tuple[int, int] | None = None) -> Json:
    region = {"startLine": line}
    if columns:
        region |= {"startColumn": columns[0], "endColumn": columns[1]}
    return {"physicalLocation": {"artifactLocation": {"uri": _uri(path)}, "region": region}}
