"""The `--out` folder. A result is made beside the last one, and takes its place when complete."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from ingest.errors import InputError
from ingest.locks import locked
from ingest.runtime import Reporter
from kb.build.folders import GeneratedFolder
from kb.model.findings import Finding
from kb.store import schema
from kb.store.reader import ForeignFileError, NewerFormatError, Store

_SITE = ("docs", "html")


@dataclass(frozen=True)
class LastBuild:
    fingerprint: str | None
    findings: tuple[Finding, ...]


class OutputFolder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.staging = folder / ".kb-unfinished"

    def last_build(self) -> LastBuild | None:
        """None when there is none or it is damaged. What kb must not replace is refused."""
        try:
            store = Store(self.folder)
            if store.is_intact():
                [about] = store.all(schema.ABOUT)
                return LastBuild(about.fingerprint, tuple(store.all(schema.FINDING)))
        except (NewerFormatError, ForeignFileError):
            raise
        except InputError:
            pass
        return None

    def has_site(self) -> bool:
        return (self.folder / "html" / "index.html").is_file()

    def has_site_of(self, fingerprint: str) -> bool:
        return all(GeneratedFolder(self.folder / name).is_whole(fingerprint) for name in _SITE)

    def publish(self, site_fingerprint: str | None) -> None:
        """Move in whatever was staged. The knowledge base goes last: it marks the build as done."""
        staged = [
            (GeneratedFolder(self.staging / name), GeneratedFolder(self.folder / name))
            for name in _SITE
            if (self.staging / name).is_dir()
        ]
        for new, old in staged:
            new.take_over_from(old, site_fingerprint)
        for new, old in staged:
            new.swap_with(old)
        with suppress(FileNotFoundError):
            (self.staging / schema.FILE_NAME).replace(self.folder / schema.FILE_NAME)


@contextmanager
def open_output(folder: Path, reporter: Reporter) -> Iterator[OutputFolder]:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Pass a folder as --out.")
    folder.mkdir(parents=True, exist_ok=True)
    output = OutputFolder(folder)
    with locked(folder / ".kb-lock", str(folder), reporter):
        shutil.rmtree(output.staging, ignore_errors=True)  # left by a build that was killed
        output.staging.mkdir()
        try:
            yield output
        finally:
            shutil.rmtree(output.staging, ignore_errors=True)
