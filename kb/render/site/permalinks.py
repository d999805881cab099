"""Links to GitHub. The sample's code and pull requests are made up, so it gets none."""

import re
from dataclasses import dataclass
from pathlib import PurePath
from urllib.parse import quote

from ingest.notes.records import Source
from kb.model.knowledge import About
from kb.model.locations import Location

_GITHUB = "https://github.com"
_KUBERNETES = f"{_GITHUB}/kubernetes/kubernetes"
_CHANGELOG = re.compile(r"CHANGELOG-\d+\.\d+\.md")


@dataclass(frozen=True)
class Permalinks:
    about: About

    @property
    def repository(self) -> str | None:
        if self.about.sample:
            return None
        if self.about.github:
            return f"{_GITHUB}/{self.about.github}"
        if self.about.mirror:
            return f"{_GITHUB}/kubernetes/{self.about.mirror.rpartition('/')[2]}"
        return _KUBERNETES

    @property
    def pulls(self) -> str | None:
        """What precedes a PR's number. A mirror's PRs are those of kubernetes/kubernetes too."""
        return None if self.about.sample else f"{_KUBERNETES}/pull/"

    def code(self, place: Location) -> str | None:
        if not (self.repository and place.rev):
            return None
        if not place.path:
            return f"{self.repository}/commit/{quote(place.rev)}"
        end = f"-L{place.end_line}" if place.end_line and place.end_line > place.line else ""
        return f"{self.repository}/blob/{quote(place.rev)}/{quote(place.path)}#L{place.line}{end}"

    def note(self, source: Source) -> str | None:
        """The note's line where its commit is known; else its changelog as that stands today."""
        if not self.repository:
            return None
        if commit := self.about.notes_commit:
            return f"{self.repository}/blob/{commit}/{quote(source.path)}?plain=1#L{source.line}"
        if _CHANGELOG.fullmatch(name := file_name(source.path)):
            return f"{_KUBERNETES}/blob/master/CHANGELOG/{name}"
        return None


def file_name(path: str) -> str:
    """A site is published, so it does not tell where its inputs lay on the builder's disk."""
    return PurePath(path).name
