import os
import select

import pytest

from ingest.errors import InputError
from kb.replay.toolchain import find_go, run


@pytest.mark.parametrize(
    ("answer", "version", "language"),
    [
        ("go1.19.8 linux/amd64", "1.19.8", (1, 19)),
        ("go1.21rc2 darwin/arm64", "1.21rc2", (1, 21)),
        ("devel go1.23-e8ee1dc Mon", "1.23-e8ee1dc", (1, 23)),
    ],
)
def test_go_is_found_by_its_command_or_folder(fake_go, answer, version, language):
    path = fake_go(f"echo go version {answer}")
    for given in (path, path.parent, path.parent.parent):
        go = find_go(str(given))
        assert (go.path, go.version, go.language) == (path, version, language)


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("echo go version go1.9.7 linux/amd64", "needs Go 1.10 or later, and .* is version 1.9.7"),
        ("echo Python 3", "did not answer `go version`"),
    ],
)
def test_a_wrong_go_is_named(fake_go, script, message):
    with pytest.raises(InputError, match=message):
        find_go(str(fake_go(script)))


def test_a_missing_go_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match=r"no `go` on the PATH.*--go PATH"):
        find_go()
    with pytest.raises(InputError, match="nowhere is no command"):
        find_go("nowhere")


def test_the_time_limit_ends_what_the_command_started(tmp_path):
    os.mkfifo(tmp_path / "held")
    held = os.open(tmp_path / "held", os.O_RDONLY | os.O_NONBLOCK)
    done = run(["sh", "-c", "exec 3>held; sleep 600 & echo started; wait"], tmp_path, {}, 1)
    assert (done.status, done.output) == (None, "started\n")
    # The pipe ends only when `sleep`, which holds it open, has gone.
    assert select.select([held], [], [], 60)[0]
    assert os.read(held, 1) == b""
    os.close(held)
