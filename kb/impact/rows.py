"""From the settings of files to the rows of a report."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from ingest.cluster.records import Found, Setting, UnreadPart
from ingest.releases import minor, minor_name
from kb.impact.keys import KeyFinder
from kb.impact.upgrade import Strike, UpgradePath
from kb.model.impacts import Effect, Impact

Announcements = Callable[[Setting, Strike], tuple[int, ...]]
"""The PRs whose notes announce what happens to a setting."""

_REMEMBERED = 2**12
_NAMED_WITH_VERSION = ("served-api", "config-version")


def impacts(
    files: Iterable[tuple[str, Iterable[Found]]], upgrade: UpgradePath, announcements: Announcements
) -> list[Impact]:
    """Breakages first, each effect by the minor at which it strikes, and then as the files go."""
    judge = _FileJudge(upgrade, announcements)
    rows = (row for path, found in files for row in judge.rows(path, found))
    return sorted(rows, key=lambda row: (row.effect.rank, _minors(row), row.path, row.line))


def _minors(row: Impact) -> list[tuple[int, int]]:
    """The last and the first minor in which it may strike."""
    ends = row.release.split("..") if row.release else []
    return [minor(ends[-1]), minor(ends[0])] if ends else []


class _FileJudge:
    def __init__(self, upgrade: UpgradePath, announcements: Announcements) -> None:
        self._upgrade, self._announcements = upgrade, announcements
        self._keys = KeyFinder(upgrade.end) if upgrade.end else None
        self._row = lru_cache(_REMEMBERED)(self._judge)

    def rows(self, path: str, found: Iterable[Found]) -> Iterable[Impact]:
        """One row for each setting. What is unchecked is said once in a file, where it is first."""
        rows: dict[object, Impact] = {}
        for row in self._rows(path, found):
            repeats = row.effect is Effect.UNCHECKED and row.kind != "file"
            rows.setdefault(row.message if repeats else row, row)
        return rows.values()

    def _rows(self, path: str, found: Iterable[Found]) -> Iterator[Impact]:
        if self._keys is None:
            unread = minor_name(self._upgrade.target)
            reason = f"kb has not read the code of {unread} or later. Build with a newer --repo"
            found = [UnreadPart(1, reason)]
        for each in found:
            if isinstance(each, UnreadPart):
                message = f"not checked: {each.reason}"
                yield Impact(
                    path, each.line, "file", path, Effect.UNCHECKED, None, None, (), message
                )
            elif self._keys:
                for setting in (each, *self._keys.below(each)):
                    if row := self._row(setting.kind, setting.name, setting.owner, setting.value):
                        yield replace(row, path=path, line=setting.line)

    def _judge(self, kind: str, name: str, owner: str, value: str) -> Impact | None:
        setting = Setting(kind, name, owner, 0, value)
        if (strike := self._upgrade.judge(setting)) is None:
            return None
        result = strike.consequence
        return Impact(
            path="",
            line=0,
            kind=kind,
            name=f"{owner} {name}" if kind in _NAMED_WITH_VERSION else name,
            effect=result.effect,
            release=strike.release,
            replacement=result.replacement,
            prs=self._announcements(setting, strike),
            message=result.message,
        )
