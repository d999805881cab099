"""Compile one package's tests in a work tree, and run them one by one."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from ingest.git.tree import STAGING
from kb.model.value import shorten
from kb.replay.toolchain import Finished, Go, run, too_old

_GO_DIRECTIVE = re.compile(r"^go[ \t]+(\d+)\.(\d+)", re.MULTILINE)
# ./delay_test.go:17:12: undefined: Delay
_COMPILE_ERROR = re.compile(r"^\S+\.go:\d+(?::\d+)?: .*", re.MULTILINE)
_DOWNLOAD_ERROR = re.compile(r'Get "?https?://|reading https?://|module lookup disabled')
# "    delay_test.go:18: waited 0s", or "panic: runtime error"
_COMPLAINT = re.compile(r"^(?:[ \t]+\w+\.go:\d+: |panic: ).*", re.MULTILINE)
_LONGEST_DETAIL = 240


class Ended(Enum):
    PASSED = auto()
    FAILED = auto()
    DOES_NOT_COMPILE = auto()
    NOT_RUN = auto()


@dataclass(frozen=True, slots=True)
class Run:
    state: Ended
    detail: str = ""


@dataclass(frozen=True)
class Runner:
    go: Go
    root: Path
    """The work tree. It lies in `scratch/src` under its import path, which makes that a GOPATH."""
    scratch: Path
    seconds: float

    def run_tests(self, package: str, names: Sequence[str]) -> dict[str, Run]:
        """Each test runs in a process of its own, so that one's panic does not hide the others."""
        binary = self.scratch / "package.test"
        binary.unlink(missing_ok=True)
        if failure := self._compile(package, binary):
            return dict.fromkeys(names, failure)
        return {name: self._run_test(binary, package, name) for name in names}

    def _compile(self, package: str, binary: Path) -> Run | None:
        module, folder = self._locate(package)
        needed = _language(module)
        if needed > self.go.language:
            return Run(Ended.NOT_RUN, f"the tree {too_old(self.go, needed)}")
        if (module / "go.mod").exists():
            environment = {"GO111MODULE": "on"}
            flags = ["-mod=vendor"] if (module / "vendor/modules.txt").exists() else []
        else:
            environment, flags = {"GO111MODULE": "off", "GOPATH": str(self.scratch)}, []
        # Vet's checks grow with each Go release, and would fail old code that compiles.
        command = [str(self.go.path), "test", "-c", "-vet=off", *flags, "-o", str(binary)]
        done = self._run([*command, f"./{folder.relative_to(module)}"], module, environment)
        if done.status is None:
            return Run(Ended.NOT_RUN, f"compiling {self._over_limit}")
        if done.status == 0:
            return None if binary.exists() else Run(Ended.NOT_RUN, "no test builds on this system")
        error = _COMPILE_ERROR.search(done.output)
        if error and not _DOWNLOAD_ERROR.search(done.output):
            return Run(Ended.DOES_NOT_COMPILE, self._detail(error[0]))
        return Run(Ended.NOT_RUN, f"go failed: {self._detail(_last_line(done))}")

    def _run_test(self, binary: Path, package: str, name: str) -> Run:
        command = [str(binary), "-test.v", f"-test.run=^{name}$"]
        done = self._run(command, self._locate(package)[1], {})
        if done.status is None:
            return Run(Ended.NOT_RUN, f"the test {self._over_limit}")
        if done.status == 0 and f"--- PASS: {name} (" in done.output:
            return Run(Ended.PASSED)
        if done.status == 0:
            skipped = f"--- SKIP: {name} (" in done.output
            return Run(Ended.NOT_RUN, "it skips itself" if skipped else "it is not in this build")
        if done.status < 0:
            return Run(Ended.NOT_RUN, f"signal {-done.status} ended it")
        complaints = _COMPLAINT.findall(done.output)
        return Run(Ended.FAILED, self._detail(complaints[-1] if complaints else _last_line(done)))

    def _locate(self, package: str) -> tuple[Path, Path]:
        """The folder to run `go` in, and the package's folder as Go wants it spelled."""
        folder = self.root / package
        # A staging package's imports resolve only where `vendor` links to it.
        vendored = self.root / "vendor" / package.removeprefix(STAGING)
        if package.startswith(STAGING) and vendored.resolve() == folder:
            return self.root, vendored
        inside = (
            parent for parent in (folder, *folder.parents) if parent.is_relative_to(self.root)
        )
        return next(
            (parent for parent in inside if (parent / "go.mod").exists()), self.root
        ), folder

    def _run(self, command: Sequence[str], folder: Path, environment: dict[str, str]) -> Finished:
        contained = {
            "GOTMPDIR": str(self.scratch),  # a compile that is cut short leaves nothing behind
            "GOENV": "off",  # what `go env -w` has saved counts no more than the environment
            "KUBECONFIG": os.devnull,  # no test finds the user's cluster by default
        }
        return run(command, folder, {**self.go.places, **environment, **contained}, self.seconds)

    def _detail(self, line: str) -> str:
        return shorten(line.replace(f"{self.root}/", ""), _LONGEST_DETAIL)

    @property
    def _over_limit(self) -> str:
        return f"took more than {self.seconds:g} s; raise --timeout"


def _language(module: Path) -> tuple[int, int]:
    """The oldest Go that the module's go.mod allows."""
    go_mod = module / "go.mod"
    match = _GO_DIRECTIVE.search(go_mod.read_text(errors="replace")) if go_mod.exists() else None
    return (int(match[1]), int(match[2])) if match else (1, 0)


def _last_line(done: Finished) -> str:
    return done.output.strip().rpartition("\n")[2] or f"exit status {done.status}"
