"""Running programs apart from the user's settings, so that none of them outlives kb."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from kb.model.value import shorten
from kb.observe import guardian

_ANSWER_SECONDS = 60
_LOG_LINES = 5
_LONGEST_LINE = 400


class ProgramError(Exception):
    """A program did not start, stopped, or did not answer in time."""


class ProcessGroup:
    """Programs that run in one temporary folder, and end together."""

    def __init__(self, folder: Path, leader: int) -> None:
        self.folder = folder
        self.started: list[subprocess.Popen[bytes]] = []
        self._leader = leader

    def start(self, command: Sequence[str | Path], log: Path) -> subprocess.Popen[bytes]:
        # No kubeconfig, proxy, kubectl plugin or ETCD_* setting of the user's is passed on.
        environment = {
            "HOME": str(self.folder),
            "TMPDIR": str(self.folder),
            "PATH": os.defpath,
            "KUBECONFIG": os.devnull,
        }
        with log.open("wb") as output:
            try:
                process = subprocess.Popen(
                    command,
                    cwd=self.folder,
                    env=environment,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    process_group=self._leader,
                )
            except OSError as error:
                raise ProgramError(f"{command[0]} cannot be started: {error.strerror}") from None
        self.started.append(process)
        return process

    def ask(self, program: Path, *arguments: str) -> str:
        """What a short command prints, such as `--help`. Its home folder shows as `$HOME`."""
        typed = " ".join([program.name, *arguments])
        with tempfile.NamedTemporaryFile(dir=self.folder) as file:
            log = Path(file.name)
            try:
                status = self.start([program, *arguments], log).wait(_ANSWER_SECONDS)
            except subprocess.TimeoutExpired:
                raise ProgramError(f"`{typed}` did not answer in {_ANSWER_SECONDS} s") from None
            if status:
                raise ProgramError(f"`{typed}` exited with {status}: {end_of(log)}")
            return log.read_text(errors="replace").replace(str(self.folder), "$HOME")


@contextmanager
def process_group() -> Iterator[ProcessGroup]:
    """On leaving, or when kb is killed, the programs are ended and their folder is removed."""
    folder = Path(tempfile.mkdtemp(prefix="kb-observe-"))
    command = [sys.executable, "-I", guardian.__file__, str(folder)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, process_group=0) as leader:
        group = ProcessGroup(folder, leader.pid)
        try:
            yield group
        finally:
            leader.communicate()  # closes the one pipe, and the other ends when all is cleaned up
            for process in group.started:
                process.kill()
                process.wait()


def end_of(log: Path) -> str:
    lines = log.read_text(errors="replace").strip().splitlines()[-_LOG_LINES:]
    return " | ".join(shorten(line, _LONGEST_LINE) for line in lines) or "it printed nothing"
