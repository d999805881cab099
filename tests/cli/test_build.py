import pytest

from tests.building import run_kb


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
