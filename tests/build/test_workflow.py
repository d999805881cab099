"""The commands that the nightly workflow runs, on a small repository."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def night(project, tmp_path):
    """Runs `make nightly`, and gives whether it passed and the title of its summary."""
    summary = tmp_path / "summary.md"
    environment = os.environ | {"REPO": str(project.path), "GITHUB_STEP_SUMMARY": str(summary)}
    installed = [f"BIN={Path(sys.executable).parent}", "READY="]

    def run(since=""):
        summary.write_text("")
        make = ["make", "--file", ROOT / "Makefile", "nightly", *installed]
        variables = environment | {"SINCE": since}
        done = subprocess.run(make, cwd=tmp_path, env=variables, capture_output=True)
        return done.returncode == 0, summary.read_text().partition("\n")[0]

    return run


def test_the_first_night_passes_and_the_second_fails_on_what_is_new(project, night):
    assert night() == (True, "# kb: Recorded the starting point. Known findings: 1")
    project.second_night()
    assert night() == (False, "# kb: 1 new, 0 fixed since the last build")


def test_a_night_can_leave_out_old_releases(project, night):
    project.release("v1.30.2", 102, "Fixed a typing error in a log message.")
    assert night(since="v1.30.2") == (True, "# kb: Recorded the starting point. Known findings: 0")


def test_the_newest_patch_of_each_supported_minor(repo):
    repo.commit({})
    command = [ROOT / ".ci/supported-releases", repo.path]
    assert subprocess.run(command, capture_output=True).returncode != 0
    for tag in (
        "v1.8.3",
        "v1.9.2",
        "v1.9.10",
        "v1.10.0",
        "v1.11.1",
        "v1.11.2-rc.0",
        "v1.12.0-rc.1",
    ):
        repo.git("tag", tag)
    assert json.loads(subprocess.check_output(command)) == ["v1.11.1", "v1.10.0", "v1.9.10"]
