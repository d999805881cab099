"""Ranges of releases that claim nothing of a release whose code was not read."""

from collections.abc import Iterable

from ingest.releases import order
from kb.query.timeline import Timeline

ReleaseRange = tuple[str, str]
"""A first and a last release."""


def read_ranges(read: Iterable[str], timeline: Timeline) -> tuple[ReleaseRange, ...]:
    """These releases, oldest first, as ranges that end wherever another release lies between."""
    positions = {name: position for position, name in enumerate(timeline.releases)}
    ranges: list[ReleaseRange] = []
    for release in read:
        first, last = ranges[-1] if ranges else ("", "")
        is_next = last in positions and positions.get(release) == positions[last] + 1
        if is_next and not _skips_a_number(last, release):
            ranges[-1] = first, release
        else:
            ranges.append((release, release))
    return tuple(ranges)


def _skips_a_number(earlier: str, later: str) -> bool:
    """Whether the numbers alone show a release between the two, though no notes list it.

    >>> _skips_a_number("v1.24.1", "v1.24.3"), _skips_a_number("v1.24.1", "v1.25.0-alpha.1")
    (True, False)
    """
    major, minor, patch = order(earlier).release
    next_patch = patch if order(earlier).is_prerelease else patch + 1
    return order(later).release not in ((major, minor, next_patch), (major, minor + 1, 0))
