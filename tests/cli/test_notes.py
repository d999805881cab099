import json
import os

import pytest

from tests.building import run_kb
from tests.ingest.notes.writing import cite, release


@pytest.fixture
def changelog(tmp_path):
    path = tmp_path / "CHANGELOG.md"
    note = f"Mended [red]#900[/red]. {cite(101)} [SIG Node]"
    path.write_text(release("v1.30.1", note) + release("v1.29.5", note))
    return path


def test_json_has_one_item_for_each_appearance(changelog):
    first, second = json.loads(run_kb("notes", changelog, "--format", "json").stdout)
    assert second["release"] == "v1.29.5"
    assert (
        first.items()
        >= {
            "release": "v1.30.1",
            "prs": [101],
            "authors": ["ann"],
            "sigs": ["Node"],
            "section": "Bug or Regression",
            "text": "Mended [red]#900[/red].",
            "source": {"path": str(changelog), "line": 7},
            "mentions": [900],
        }.items()
    )


def test_release_filters(changelog):
    result = run_kb("notes", changelog, "--release", "1.29")
    assert result.stdout == "v1.29.5\t#101\tBug or Regression\tMended [red]#900[/red].\n"


def test_an_unknown_release_is_bad_input(changelog):
    result = run_kb("notes", changelog, "--release", "v1.31.0")
    assert (result.returncode, result.stdout) == (2, "")
    assert "no release v1.31.0. They have v1.29.5 to v1.30.1." in result.stderr


def test_any_text_is_printed_in_an_ascii_locale(tmp_path):
    (path := tmp_path / "v1.30.1.json").write_text('[{"pr_number": 1, "text": "Zo\\u00eb"}]')
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    [note] = json.loads(run_kb("notes", path, "--format", "json", env=ascii_only).stdout)
    assert note["text"] == "Zoë"
