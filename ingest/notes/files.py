"""Which files the paths on a command line stand for, and which of them are maps."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ingest.notes.maps import SUFFIXES as MAP_SUFFIXES
from ingest.notes.maps import is_map
from ingest.notes.text import files_in, read_bytes

MAPS_FOLDER = "maps"
_SESSIONS_FOLDER = "sessions"
"""Beside the maps: the release tool's record of who reviewed which note."""
_NOTE_SUFFIXES = (".md", ".markdown", ".txt", ".json")


@dataclass(frozen=True)
class FoundFiles:
    """Files in memory, so that corrections can be checked before any is written."""

    contents: Mapping[Path, bytes]
    named: frozenset[Path] = frozenset()
    """The files that the user named. The others were listed in a folder."""

    def is_listed(self, path: Path) -> bool:
        return path not in self.named

    def changed(self, contents: Mapping[Path, bytes]) -> "FoundFiles":
        return replace(self, contents={**self.contents, **contents})

    def maps(self) -> dict[Path, list[Path]]:
        """Each folder of maps, even an empty one, with its files in the release tool's order."""
        beside = (path.parent / MAPS_FOLDER for path in self.contents if self.is_listed(path))
        folders: dict[Path, list[Path]] = {f: [] for f in dict.fromkeys(beside) if f.is_dir()}
        for path in sorted(filter(is_map, self.contents)):
            folders.setdefault(_maps_folder(path) or path.parent, []).append(path)
        return folders


def find_files(paths: Sequence[Path]) -> FoundFiles:
    """Each file once, in the order of the paths."""
    found: dict[Path, Path] = {}
    for path in paths:
        for file in _listed(path) if path.is_dir() else [path]:
            found.setdefault(file.resolve(), file)
    contents = {file: read_bytes(file) for file in found.values()}
    return FoundFiles(contents, frozenset(paths).intersection(contents))


def _listed(folder: Path) -> list[Path]:
    files = files_in(folder, _NOTE_SUFFIXES + MAP_SUFFIXES)
    maps = [file for file in files if file.suffix in MAP_SUFFIXES and _maps_folder(file)]
    notes = [f for f in files if f.suffix.lower() in _NOTE_SUFFIXES and not _is_session(f)]
    # Other YAML, such as a workflow, is neither. With nothing else, say what is missing.
    return notes + maps or files_in(folder, _NOTE_SUFFIXES)


def _maps_folder(file: Path) -> Path | None:
    """A map lies in a folder called `maps`, or in a folder of that."""
    named = (folder for folder in file.parents[:2] if folder.absolute().name == MAPS_FOLDER)
    return next(named, None)


def _is_session(file: Path) -> bool:
    return file.parent.name == _SESSIONS_FOLDER and (file.parent.parent / MAPS_FOLDER).is_dir()
