"""However a build ends, the processes that it started end too."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads Linux's /proc")

# Runs kb, and stops for good once it has worker processes and has read from git.
STUCK_WITH_WORKERS = """
import time
from kb.build import pipeline
from kb.cli.app import main

def stuck(facts):
    work = facts.runtime.map(time.sleep, [0, 0, 600, 600], "Waiting")
    next(work), next(work)
    print("stuck", flush=True)
    list(work)

pipeline.verify = stuck
main()
"""


def running_in(session):
    found = []
    for status in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _, _, its_session = status.read_text().rpartition(")")[2].split()[:4]
            if int(its_session) == session and state != "Z":
                found.append(int(status.parent.name))
    return found


def left_after(build, ending):
    """The processes that outlive a build. They are then ended, so that a failure leaves none."""
    assert len(running_in(build.pid)) > 1
    build.send_signal(ending)
    deadline = time.monotonic() + 30
    while (left := running_in(build.pid)) and time.monotonic() < deadline:
        time.sleep(0.05)
    for process in left:
        os.kill(process, signal.SIGKILL)
    return left


def started(command, **options):
    """In a session of its own. A shell's `&` makes its children ignore Ctrl-C, so undo that."""
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    return subprocess.Popen(command, start_new_session=True, preexec_fn=heed_ctrl_c, **options)


ENDINGS = pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT])


@ENDINGS
def test_workers_and_git(project, tmp_path, ending):
    options = ["--repo", project.path, "--out", tmp_path / "out", "--jobs=2"]
    command = [sys.executable, "-c", STUCK_WITH_WORKERS, "build", *options]
    with started(command, stdout=subprocess.PIPE) as build:
        assert build.stdout.readline() == b"stuck\n"
        assert left_after(build, ending) == []


@ENDINGS
def test_a_fetch_from_a_server_that_does_not_answer(tmp_path, ending):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(120)
        url = f"http://127.0.0.1:{server.getsockname()[1]}/repo"
        command = [sys.executable, "-m", "kb", "build", "--repo", url, "--out", tmp_path / "out"]
        with started(command) as build, server.accept()[0]:
            assert left_after(build, ending) == []
