import json

import pytest

from ingest.cache import Cache
from ingest.errors import InputError
from ingest.notes.reader import read_contents, read_paths
from ingest.notes.records import Form
from ingest.notes.text import MAX_MEGABYTES
from ingest.runtime import Runtime
from tests.ingest.notes.writing import Warnings, cite, read, read_one, release

DRAFT = f"## Changes by Kind\n\n### Feature\n\n- One {cite(101)}\n"
JSON = json.dumps({"101": {"text": "One", "pr_number": 101}})


@pytest.mark.parametrize(
    ("name", "text", "given", "expected"),
    [
        ("draft.md", DRAFT, "v1.31.0", "v1.31.0"),
        ("draft.md", DRAFT, "1.31", "v1.31.0"),
        ("release-1.31/release-notes/draft.md", DRAFT, None, "v1.31.0"),
        ("release-1.31/draft.md", DRAFT, "v1.32.0-rc.0", "v1.32.0-rc.0"),
        ("release-notes-1.31.2.json", JSON, None, "v1.31.2"),
        ("release-notes-1.31.2.json", JSON, "1.31", "v1.31.2"),
        ("draft.md", f"# Kubernetes 1.31 release notes\n{DRAFT}", None, "v1.31.0"),
        ("draft.md", f"# v1.30.0\n{DRAFT}", "v1.31.0", "v1.30.0"),
        ("draft.md", "- Added `--max-pods`.", "v1.31.0", "v1.31.0"),
        ("draft.md", "My notes\n\nAdded `--max-pods`. (#101)", "v1.31.0", "v1.31.0"),
        ("draft-v2.1.md", "- Added `--max-pods`.", "v1.31.0", "v1.31.0"),
    ],
)
def test_a_draft_takes_its_release(tmp_path, name, text, given, expected):
    file = read_one(tmp_path, text, name, given)
    assert [entry.kubernetes_release for entry in file.entries] == [expected]
    assert [heading.release for heading in file.headings] == [expected]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.md", b" \n", "is empty"),
        ("a.md", b"\x89PNG\r\n\x1a\n", "is binary"),
        ("a.md", "- One".encode("utf-16"), "not UTF-8"),
        ("a.md", "<!DOCTYPE html><html>\n- One (#101, @ann)", "is HTML"),
        ("a.md", "<ul><li>One (#101, @ann)</li></ul>", "is HTML"),
        ("a.json", JSON[:-3], "is broken JSON"),
        ("a.json", "[" * 100_000, "is broken JSON"),
        ("a.json", '[{"text": 3, "pr_number": 101}]', "not a relnotes entry"),
        ("a.json", '[{"text": "\\ud800", "pr_number": 101}]', "not a relnotes entry"),
        ("a.json", '{"name": "a package"}', "holds no release notes"),
        ("a.md", "Only some prose.", "holds no release notes"),
        ("a.md", DRAFT, "names no release"),
        ("CHANGELOG-1.31.md", DRAFT, "names no release"),
        ("a.json", JSON, "names no release"),
        ("a.md", b"-" * (MAX_MEGABYTES * 2**20 + 1), "larger than the limit"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_names_the_file_and_the_cause(tmp_path, name, content, cause):
    with pytest.raises(InputError, match=f"{name}.* {cause}"):
        read_one(tmp_path, content, name)


def test_a_missing_path_and_a_bad_release(tmp_path):
    with pytest.raises(InputError, match=r"cannot read .*gone"):
        read_paths([tmp_path / "gone"], None, Runtime())
    with pytest.raises(InputError, match="holds no file"):
        read_paths([tmp_path], None, Runtime())
    with pytest.raises(InputError, match="next is not a release"):
        read_one(tmp_path, DRAFT, given="next")


@pytest.mark.parametrize("given", [None, "v1.30.1"])
def test_a_folder_skips_what_is_no_notes(tmp_path, given):
    (tmp_path / "README.md").write_text("# Changelogs\n\n- [1.30](./a.md)\n")
    (tmp_path / "empty.txt").touch()
    (tmp_path / "logo.png").write_bytes(b"\0")
    (tmp_path / "a.md").write_text(release("v1.30.1", f"One {cite(101)}"))
    warnings = Warnings()
    files = read_paths([tmp_path, tmp_path / "a.md"], given, Runtime(reporter=warnings))
    assert [file.path for file in files] == [str(tmp_path / "a.md")]
    assert len(warnings.messages) == 2


def test_the_cache_gives_what_reading_gave_and_follows_edits(tmp_path):
    def read_cached(text):
        with Runtime(Cache(tmp_path)) as runtime:
            return read_contents({"a.md": release("v1.30.1", text).encode()}, None, runtime)

    assert read_cached(f"One {cite(101)}") == read_cached(f"One {cite(101)}")
    assert read_cached(f"Two {cite(101)}")[0].entries[0].text == "Two"


def test_relnotes_fields(tmp_path):
    notes = [
        {"text": "NONE", "pr_number": 100, "do_not_publish": True},
        {
            "text": "Reverts #900.\r\nSorry.",
            "pr_number": 101,
            "author": "ann",
            "sigs": ["api-machinery"],
            "kinds": ["cleanup", "bug"],
            "documentation": [{"url": "https://example.com/kep", "type": "KEP"}],
            "release_version": "1.30.1",
        },
    ]
    file = read_one(tmp_path, json.dumps(notes, indent=1), "a.json")
    (entry,) = file.entries
    assert file.withheld == (100,)
    assert (entry.release, entry.prs, entry.mentions) == ("v1.30.1", (101,), (900,))
    assert (entry.text, entry.source.line) == ("Reverts #900.\nSorry.", 8)
    assert (entry.section, entry.sigs) == ("Bug or Regression", ("API Machinery",))
    assert entry.links == ("https://example.com/kep",)


def test_fragments_belong_to_no_release(tmp_path):
    text = f"  the end of a note.\n\n- Whole {cite(101)}...\n\n    * a detail\n"
    warnings = Warnings()
    (file,) = read(tmp_path, {"a.txt": text}, "v1.30.0", warnings)
    assert file.form is Form.FRAGMENTS
    assert [(e.release, e.prs) for e in file.entries] == [(None, ()), (None, (101,)), (None, ())]
    assert "loose fragments" in warnings.messages[0]
