import json
import re

import pytest

from ingest.errors import InputError
from kb.triage.baseline import accept, read_baseline
from tests.building import run_kb

ENTRY = 'format = 1\n[[accepted]]\nid = "gone-1"\nreason = "Known"  # asked upstream\n'


def test_adding_keeps_comments_and_earlier_reasons(tmp_path, sample_base):
    file, findings = tmp_path / "baseline.toml", sample_base.findings()
    file.write_text(ENTRY)
    reason = 'It says "no": \\ ü\n\x7f'
    assert accept(file, findings[:1], reason) == findings[:1]
    assert accept(file, findings[:2], "Later") == findings[1:2]
    assert file.read_text().startswith(ENTRY)
    reasons = [entry.reason for entry in read_baseline(file).accepted.values()]
    assert reasons == ["Known", reason, "Later"]


def test_a_file_saved_on_windows(tmp_path):
    (tmp_path / "b.toml").write_bytes(ENTRY.replace("\n", " \r\n").encode("utf-8-sig"))
    assert list(read_baseline(tmp_path / "b.toml").accepted) == ["gone-1"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("format = 2\nnovel = 1", "Upgrade kb"),
        (ENTRY.replace("Known", " "), "gone-1 has no reason"),
        (ENTRY.replace("reason", "raeson"), "raeson"),
        (ENTRY.replace('"Known"', "Known"), "line 4"),
        ("\0", "binary"),
    ],
)
def test_a_faulty_file_is_named_and_left_alone(tmp_path, sample_base, text, cause):
    (file := tmp_path / "b.toml").write_text(text)
    with pytest.raises(InputError, match=f"{re.escape(str(file))}.*{cause}"):
        accept(file, sample_base.findings(), "Known")
    assert file.read_text() == text


def test_from_a_failing_gate_to_a_passing_one(tmp_path):
    build = ["build", "--no-site", "--format", "json", "--baseline", "b.toml", "--fail-on", "new"]
    (tmp_path / "b.toml").write_text(ENTRY)
    assert [run_kb(*build, cwd=tmp_path).returncode for _ in range(2)] == [1, 1]
    assert run_kb("baseline", "b.toml", "no-such-id", "--reason", "x", cwd=tmp_path).returncode == 2
    assert run_kb("baseline", "b.toml", "--reason", "Made up", cwd=tmp_path).returncode == 0
    done = run_kb(*build, cwd=tmp_path)
    assert done.returncode == 0
    assert [entry["id"] for entry in json.loads(done.stdout)["stale"]] == ["gone-1"]
    assert "gone-1 matches no finding" in done.stderr
