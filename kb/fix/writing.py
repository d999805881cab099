"""Write corrected files so that none is ever half written, or show them as a patch."""

import difflib
import glob
import os
import shutil
from collections.abc import Iterator, Mapping
from io import BytesIO
from pathlib import Path

from ingest.errors import InputError

_UNFINISHED = ".kb-unfinished"


def write_all(new: Mapping[Path, bytes], old: Mapping[Path, bytes]) -> None:
    """Replace each file in one step, and only once all the new contents are on the disk.

    `old` holds what was read: a file that someone has edited since is not overwritten.
    """
    staged: dict[Path, Path] = {}
    try:
        for path, content in new.items():
            target = path.resolve()  # A symbolic link stays one.
            staged[target] = target.with_name(f".{target.name}.{os.getpid()}{_UNFINISHED}")
            _stage(content, staged[target], target, old.get(path))
        for target, unfinished in staged.items():
            unfinished.replace(target)
    except OSError as error:
        raise InputError(
            f"cannot write {target}: {error.strerror}. Every file is whole; run --fix again."
        ) from error
    finally:
        for unfinished in staged.values():
            unfinished.unlink(missing_ok=True)


def _stage(content: bytes, unfinished: Path, target: Path, as_read: bytes | None) -> None:
    if (target.read_bytes() if target.exists() else None) != as_read:
        raise InputError(f"{target} changed while kb checked it. Run --fix again.")
    if target.exists() and not os.access(target, os.W_OK):
        raise InputError(f"{target} is read-only. Allow writing to it, or use --diff.")
    for left_by_a_kill in target.parent.glob(f".{glob.escape(target.name)}.*{_UNFINISHED}"):
        left_by_a_kill.unlink(missing_ok=True)
    with unfinished.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    if target.exists():
        shutil.copymode(target, unfinished)


def patch(name: Path, old: bytes | None, new: bytes) -> Iterator[bytes]:
    """The lines of a unified diff that `git apply` takes. A new file has no `old`."""
    label = os.fsencode(name.as_posix().lstrip("/"))
    before = b"/dev/null" if old is None else b"a/" + label
    old_lines, new_lines = BytesIO(old or b"").readlines(), BytesIO(new).readlines()
    for line in difflib.diff_bytes(
        difflib.unified_diff, old_lines, new_lines, before, b"b/" + label
    ):
        yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"
