"""A generated folder that knows which of its files kb wrote, and is replaced in one step."""

import ctypes
import os
import shutil
import stat
from contextlib import suppress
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
        own = {*old._manifest().files, GENERATED_MARK}
        own_folders = {folder for name in own for folder in Path(name).parents}
        entries = [path.relative_to(old.path) for path in sorted(old.path.rglob("*"))]
        for name in entries:
            if name.as_posix() not in own and name not in own_folders:
                _take_along(old.path / name, self.path / name)
        # Deepest first, and last of all: a folder may be one that cannot be written to.
        for name in [*reversed(entries), Path()]:
            if _is_folder(old.path / name) and _is_folder(self.path / name):
                _copy_attributes(old.path / name, self.path / name)

    def swap_with(self, old: "GeneratedFolder") -> None:
        """Linux exchanges two folders atomically. Elsewhere two renames leave an instant's gap."""
        if old.path.exists():
            exchange = getattr(ctypes.CDLL(None), "renameat2", None)
            paths = (_AT_FDCWD, os.fsencode(self.path), _AT_FDCWD, os.fsencode(old.path))
            if exchange and exchange(*paths, _RENAME_EXCHANGE) == 0:
                return
            shutil.move(old.path, self.path.with_suffix(".old"))
        self.path.rename(old.path)

    def undo_unfinished_swap(self, old: "GeneratedFolder") -> None:
        """Put the old folder back if a build was killed between the two renames."""
        aside = self.path.with_suffix(".old")
        if aside.is_dir() and not old.path.exists():
            aside.rename(old.path)

    def _files(self) -> set[str]:
        found = (path for path in self.path.rglob("*") if path.is_symlink() or not path.is_dir())
        return {path.relative_to(self.path).as_posix() for path in found} - {GENERATED_MARK}

    def _manifest(self) -> _Manifest:
        try:
            return msgspec.json.decode((self.path / GENERATED_MARK).read_bytes(), type=_Manifest)
        except (OSError, msgspec.DecodeError):
            return _Manifest()


def remove_folder(folder: Path) -> None:
    """Remove a folder of kb's, with the read-only folders that it may have taken along."""
    for parent, _, _ in os.walk(folder):
        with suppress(OSError):
            Path(parent).chmod(stat.S_IRWXU)
    shutil.rmtree(folder, ignore_errors=True)


def _take_along(old: Path, new: Path) -> None:
    """A hard link is the same file, with its owner, mode, times and other links."""
    if _is_folder(old) and _is_folder(new):
        return
    if os.path.lexists(new):
        raise _in_the_way(old)
    new.parent.mkdir(parents=True, exist_ok=True)
    if _is_folder(old):
        new.mkdir()
        return
    try:
        os.link(old, new, follow_symlinks=False)
    except OSError:  # The file system has no hard links, or the file is another user's.
        shutil.copy2(old, new, follow_symlinks=False)


def _copy_attributes(old: Path, new: Path) -> None:
    status = old.stat()
    with suppress(PermissionError, AttributeError):  # Windows has no owners.
        os.chown(new, status.st_uid, status.st_gid)
    shutil.copystat(old, new)


def _is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def _in_the_way(path: Path) -> InputError:
    return InputError(f"kb did not write {path}, and would replace it. Move it, or change --out.")
