"""`kb observe` with shell scripts for programs: how it fails, and what it leaves."""

import json
import os
import select
import signal
import subprocess
import sys
import time

import pytest

from kb.model.observations import Observation
from kb.store.results import OBSERVATIONS
from tests.building import run_kb


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_program_that_does_not_start_leaves_rules_unchecked(binaries, tmp_path):
    settings = {"KUBECONFIG": "mine", "HTTPS_PROXY": "mine", "ETCD_DATA_DIR": "mine"}
    options = ["--binaries", binaries("v1.33.4"), "--results", tmp_path / "out"]
    done = run_kb("observe", "1.33.4", *options, "--format", "json", env=os.environ | settings)
    assert done.returncode == 0, done.stderr
    assert {(r["release"], r["verdict"], r["reason"]) for r in json.loads(done.stdout)} == {
        ("v1.33.4", "unchecked", "kube-apiserver exited with 1. Its log ends: cannot listen")
    }
    [observation] = OBSERVATIONS.read([tmp_path / "out"])
    assert [found.values["default"] for found in observation.declarations] == ["7", "7"]
    assert "=mine" not in (tmp_path / "env").read_text()
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)


def test_other_programs_than_those_named_exit_with_2(binaries, tmp_path):
    done = run_kb("observe", "v1.24.3", "--binaries", binaries("v1.23.6"), cwd=tmp_path)
    assert (done.returncode, "is v1.23.6, not v1.24.3" in done.stderr) == (2, True)
    assert not (tmp_path / "build").exists()


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_kill_leaves_the_last_result_and_nothing_else(binaries, tmp_path, ending):
    scratch, file = tmp_path / "scratch", tmp_path / "v1.33.4.json"
    scratch.mkdir()
    OBSERVATIONS.add(file, [Observation("v1.33.4", {})])
    before = file.read_bytes()
    os.mkfifo(tmp_path / "held")
    held = os.open(tmp_path / "held", os.O_RDONLY | os.O_NONBLOCK)
    hang = f"exec 3>{tmp_path}/held; sleep 600 & touch {tmp_path}/started; wait"
    options = ["--binaries", binaries("v1.33.4", otherwise=hang), "--results", tmp_path]
    with subprocess.Popen(
        [sys.executable, "-m", "kb", "observe", "v1.33.4", *options],
        env=os.environ | {"TMPDIR": str(scratch)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # as in a terminal
    ) as kb:
        wait_until((tmp_path / "started").exists)
        kb.send_signal(ending)
    # The pipe ends only when the server and its child, which hold it open, have gone.
    assert select.select([held], [], [], 120)[0]
    assert os.read(held, 1) == b""
    os.close(held)
    wait_until(lambda: not any(scratch.iterdir()))
    assert file.read_bytes() == before
