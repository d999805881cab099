"""A generated folder that knows which of its files kb wrote, and is replaced in one step."""

import ctypes
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

import msgspec

from ingest.errors import InputError
from ingest.notes.text import GENERATED_MARK

_AT_FDCWD, _RENAME_EXCHANGE = -100, 2


class _Manifest(msgspec.Struct):
    fingerprint: str | None = None
    files: list[str] = []


@dataclass(frozen=True)
class GeneratedFolder:
    path: Path

    def is_whole(self, fingerprint: str) -> bool:
        manifest = self._manifest()
        return manifest.fingerprint == fingerprint and self._files().issuperset(manifest.files)

    def take_over_from(self, old: "GeneratedFolder", fingerprint: str | None) -> None:
        """Record this new folder's files, and take along those that someone added to the old."""
        if old.path.is_symlink() or old.path.is_file():
            raise _in_the_way(old.path)
        manifest = _Manifest(fingerprint, sorted(self._files()))
        (self.path / GENERATED_MARK).write_bytes(msgspec.json.encode(manifest))
        for name in sorted(old._files().difference(old._manifest().files)):
            if (self.path / name).exists():
                raise _in_the_way(old.path / name)
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(old.path / name, self.path / name, follow_symlinks=False)

    def swap_with(self, old: "GeneratedFolder") -> None:
        """Linux exchanges two folders atomically. Elsewhere two renames leave an instant's gap."""
        if old.path.exists():
            exchange = getattr(ctypes.CDLL(None), "renameat2", None)
            paths = (_AT_FDCWD, os.fsencode(self.path), _AT_FDCWD, os.fsencode(old.path))
            if exchange and exchange(*paths, _RENAME_EXCHANGE) == 0:
                return
            shutil.move(old.path, self.path.with_suffix(".old"))
        self.path.rename(old.path)

    def _files(self) -> set[str]:
        found = (path for path in self.path.rglob("*") if path.is_symlink() or not path.is_dir())
        return {path.relative_to(self.path).as_posix() for path in found} - {GENERATED_MARK}

    def _manifest(self) -> _Manifest:
        try:
            return msgspec.json.decode((self.path / GENERATED_MARK).read_bytes(), type=_Manifest)
        except (OSError, msgspec.DecodeError):
            return _Manifest()


def _in_the_way(path: Path) -> InputError:
    return InputError(f"kb did not write {path}, and would replace it. Move it, or change --out.")
