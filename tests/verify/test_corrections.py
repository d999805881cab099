"""One corrected sentence for each note."""

from ingest.notes.records import Source
from kb.link.notes import merge_notes
from kb.model.edits import TextEdit
from kb.model.findings import Finding, Severity
from kb.render.diagnostics import details, locate
from kb.verify.corrections import with_corrections
from tests.ingest.notes.writing import cite, read, release

TEXT = "`Dok` is now\n  enabled by default."


def corrected(tmp_path, *edits_of_findings):
    notes = merge_notes(read(tmp_path, {"a.md": release("v1.30.1", f"{TEXT} {cite(101)}")}))
    findings = [
        Finding.on_note(notes[0], "wrong", Severity.ERROR, "", term="Dok", edits=edits)
        for edits in edits_of_findings
    ]
    return with_corrections(findings, notes), notes[0].appearances


def test_every_finding_that_mends_has_the_whole_sentence(tmp_path):
    edits = [TextEdit(1, 4, "Dock")], [TextEdit(13, 20, "disabled")], [TextEdit(9, 12)]
    findings, _ = corrected(tmp_path, *edits)
    whole = "`Dock` is now\ndisabled by default."
    assert [finding.correction for finding in findings] == [whole, whole, None]


def test_of_findings_that_clash_each_keeps_its_own_words(tmp_path):
    both = [TextEdit(1, 4, "Dock"), TextEdit(13, 20, "off")]
    findings, _ = corrected(tmp_path, both, [TextEdit(13, 31, "gone")])
    assert [f.correction for f in findings] == [
        "`Dock` is now\noff by default.",
        "`Dok` is now\ngone.",
    ]


def test_the_false_words_are_underlined_and_not_the_name(tmp_path):
    findings, entries = corrected(tmp_path, [TextEdit(13, 20, "disabled")])
    (diagnostic,) = locate(findings, entries, "")
    assert findings[0].edits[0].source == Source(str(tmp_path / "a.md"), 7)
    assert list(details(diagnostic, str))[1:] == [
        "    |   ^^^^^^^",
        "    = corrected: `Dok` is now",
        "                 disabled by default.",
    ]
