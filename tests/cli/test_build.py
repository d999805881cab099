import pytest

from tests.building import changelog, run_kb


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--repo", "gone"], "gone does not exist"),
        (["--repo", "."], "is no git repository"),
        (["--repo", ""], "--repo is empty"),
        (["--notes", "gone.md"], "gone.md does not exist"),
        (["--notes", "file", "--ref", "v1.30.0=master"], "Pass --repo too"),
        (["--notes", "file", "--ref", "master"], "is not RELEASE=REV"),
        (["--notes", "file", "--out", "file"], "file is a file"),
        (["--notes", "file", "--summary", "gone/summary.md"], "gone/summary.md: No such file"),
    ],
)
def test_bad_input_is_one_line_and_leaves_nothing(tmp_path, options, cause):
    (tmp_path / "file").write_text("mine")
    done = run_kb("build", *options, cwd=tmp_path)
    [line] = done.stderr.splitlines()
    assert (done.returncode, cause in line) == (2, True)
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


def test_its_own_output_is_not_taken_for_notes(tmp_path):
    (tmp_path / "CHANGELOG.md").write_text(changelog({"v1.30.1": {101: "Fixed a leak."}}))
    assert run_kb("build", "--notes", ".", cwd=tmp_path).returncode == 0
    assert "Nothing has changed" in run_kb("build", "--notes", ".", cwd=tmp_path).stderr
    assert len(run_kb("notes", ".", cwd=tmp_path).stdout.splitlines()) == 1
