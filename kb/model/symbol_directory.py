"""Every name that the Go of the releases declares, small enough to keep."""

import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import msgspec

from kb.model.code import Presence, SymbolSpan

DirectoryEntry = tuple[str, str, str, list[str]]
"""A path, a first and a last release, and the names that the file has in all the trees between."""


@dataclass(frozen=True, slots=True, repr=False)
class SymbolDirectory:
    """A tree has over 100,000 names, so they are one compressed text and not a record each."""

    packed: bytes = zlib.compress(b"")
    """One entry on each line, as JSON."""

    @classmethod
    def of(cls, entries: Iterable[DirectoryEntry]) -> "SymbolDirectory":
        return cls(zlib.compress(b"\n".join(sorted(map(msgspec.json.encode, entries)))))

    def spans(self, mentioning: str = "") -> Iterator[SymbolSpan]:
        """Where each name is declared, if the name or its path has the text `mentioning` in it."""
        wanted = msgspec.json.encode(mentioning.encode(errors="replace").decode())[1:-1]
        for line in zlib.decompress(self.packed).splitlines():
            if wanted in line:
                path, first, last, names = msgspec.json.decode(line, type=DirectoryEntry)
                for name in names:
                    if mentioning in name or mentioning in path:
                        yield SymbolSpan(name, path, first, last, Presence.PRESENT, path)
