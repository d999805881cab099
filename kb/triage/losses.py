"""What an earlier build could read of a release, and this one cannot."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from ingest.releases import in_order, order
from kb.model.releases import ReleaseInfo

_RELEASES_NAMED = 5


class LostPart(StrEnum):
    NOTES = "notes"
    CODE = "code"
    HISTORY = "history"
    FILES = "files"
    DIFFS = "diffs"


_MESSAGES = {
    LostPart.NOTES: "The notes of {} were not found. Check --notes, or the clone's changelogs.",
    LostPart.CODE: "The code of {} was not found. Fetch the tags: `git fetch --tags`.",
    LostPart.HISTORY: "The history of {} is cut off. If the clone is shallow: "
    "`git fetch --unshallow --tags`.",
    LostPart.FILES: "The clone lacks source files of {}. Clone again without --filter, or pass "
    "the repository's URL as --repo.",
    LostPart.DIFFS: "The clone lacks the changes of pull requests in {}. Clone again without "
    "--filter, or pass the repository's URL as --repo.",
}


@dataclass(frozen=True)
class Loss:
    part: LostPart
    releases: tuple[str, ...]
    message: str


def losses(pairs: Iterable[tuple[ReleaseInfo, ReleaseInfo | None]]) -> tuple[Loss, ...]:
    """From each release as it was read before, and as it is read now, if at all."""
    lost = defaultdict(list)
    for before, now in pairs:
        for part in _lost_parts(before, now):
            lost[part].append(before.name)
    return tuple(_loss(part, in_order(lost[part])) for part in LostPart if lost[part])


def _lost_parts(before: ReleaseInfo, now: ReleaseInfo | None) -> Iterator[LostPart]:
    if before.listed and not (now and now.listed):
        yield LostPart.NOTES
    tree = now.checked_against if now else None
    if before.checked_against and (not tree or order(tree) > order(before.checked_against)):
        yield LostPart.CODE
    elif before.traced and not (now and now.traced):
        yield LostPart.HISTORY
    if now and _has_grown(before.missing_files, now.missing_files):
        yield LostPart.FILES
    elif now and _has_grown(before.missing_diffs, now.missing_diffs):
        yield LostPart.DIFFS


def _has_grown(before: int | None, now: int | None) -> bool:
    return before is not None and now is not None and now > before


def _loss(part: LostPart, releases: tuple[str, ...]) -> Loss:
    named = ", ".join(releases[-_RELEASES_NAMED:])
    if len(releases) > _RELEASES_NAMED:
        named += f" and {len(releases) - _RELEASES_NAMED} earlier releases"
    return Loss(part, releases, _MESSAGES[part].format(named))
