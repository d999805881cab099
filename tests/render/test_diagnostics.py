import json
from dataclasses import replace

import jsonschema
import pytest

from ingest.notes.records import Entry, Source
from kb.model.edits import TextEdit
from kb.model.findings import Finding, Severity
from kb.model.locations import Location
from kb.render.annotations import annotation
from kb.render.diagnostics import details, headline, locate
from kb.render.sarif import sarif_log
from tests.conftest import real_data

FINDING = Finding("id-1", "flag-name", Severity.ERROR, (), (7,), None, None, "No such flag.", None)


@pytest.fixture
def diagnose(tmp_path, monkeypatch):
    """Locate a finding in a note on lines 2 and 3 of a file."""
    monkeypatch.chdir(tmp_path)

    def diagnose(note, term, name="notes.md", **fields):
        (tmp_path / name).write_bytes(f"\ufeff--port above\r\n{note}\r\n--port below".encode())
        source = Source(name, 2)
        finding = replace(FINDING, term=term, **{"sources": (source,), **fields})
        entry = Entry("v1.30.0", (7,), note, source, end_line=2 + note.count("\n"))
        return locate([finding], [entry], name)[0]

    return diagnose


@pytest.mark.parametrize(
    ("note", "term", "line", "columns"),
    [
        ("- Use `--port`.", "--port", 2, (8, 14)),
        ("- Not --port-range but --port.", "--port", 2, (24, 30)),
        ("- Use\n  the --port flag.", "--port", 3, (7, 13)),
        ("- Pods that are\n  Unready stay.", "are Unready", 2, (13, 16)),
        ('"text": "set \\"a\\" first"', 'set "a"', 2, (10, 19)),
        ("- 界面 --port", "--port", 2, (6, 12)),
        ("- Use --ports.", "--port", 2, (7, 13)),
        ("- Nothing here.", "--port", 2, None),
        ("- Nothing here.", None, 2, None),
    ],
)
def test_the_words_are_found_within_the_note(diagnose, note, term, line, columns):
    diagnostic = diagnose(note, term)
    assert (diagnostic.line, diagnostic.columns) == (line, columns)


def test_compiler_style(diagnose):
    evidence = (Location("v1.30.0", "cmd/a.go", 9),)
    diagnostic = diagnose("- 界\tuses --prot.", "--prot", suggestion="--port", evidence=evidence)
    assert headline(diagnostic) == ("notes.md:2:10: ", ": No such flag. [flag-name]")
    assert [*details(diagnostic, lambda _: '\tfs.Int("port")')] == [
        "  2 | - 界 uses --prot.",
        "    |           ^^^^^^",
        "    = suggestion: --port",
        "    = code: cmd/a.go:9 at v1.30.0",
        '    |   fs.Int("port")',
    ]


def test_a_long_line_is_cut_around_the_words(diagnose):
    text, carets = details(diagnose(f"- {'a ' * 200}--prot{' b' * 200}", "--prot"), str)
    assert len(text) < 110
    assert text[carets.index("^") : len(carets)] == "--prot"


def test_a_finding_without_a_source_stands_at_the_top(diagnose):
    diagnostic = diagnose("- A note.", None, sources=())
    assert (diagnostic.path, diagnostic.line) == ("notes.md", 1)


def test_a_note_cannot_end_a_workflow_command(diagnose):
    message = "100%\r\n::add-mask::x"
    diagnostic = diagnose("- --prot", "--prot", "a,b:c.md", message=message, severity=Severity.INFO)
    assert annotation(diagnostic) == (
        "::notice file=a%2Cb%3Ac.md,line=2,endLine=2,col=3,endColumn=8,title=kb flag-name"
        "::100%25%0D%0A::add-mask::x"
    )


def test_sarif_result(diagnose):
    diagnostic = diagnose("- --prot", "--prot", "my notes.md", message="Not {0} or [a](1).")
    (result,) = sarif_log([diagnostic])["runs"][0]["results"]
    assert result["message"] == {"text": r"Not {{0}} or \[a\](1)."}
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20notes.md"},
        "region": {"startLine": 2, "startColumn": 3, "endColumn": 9},
    }


@pytest.mark.parametrize("severities", [[], list(Severity)])
def test_sarif_fits_the_schema(diagnose, severities):
    schema = json.loads(real_data("KB_SARIF_SCHEMA", "OASIS's sarif-schema-2.1.0.json").read_text())
    sources = (Source("notes.md", 2), Source("/elsewhere/notes.md", 5))
    fields = {
        "sources": sources,
        "correction": "- --b",
        "edits": (TextEdit(2, 5, "--b", sources[0]),),
    }
    log = sarif_log([diagnose("- --a", "--a", severity=s, **fields) for s in severities])
    assert all(result["fixes"] for result in log["runs"][0]["results"])
    jsonschema.validate(log, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({**log, "version": "2.0.0"}, schema)
