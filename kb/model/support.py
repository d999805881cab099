"""Support: what backs a note whose words cannot be confirmed, such as "Fixed a bug where…"."""

from collections.abc import Iterable
from enum import StrEnum


class Rung(StrEnum):
    """Weakest first. A note may reach one without those before it, and none confirms it."""

    SHIPPED = "shipped"
    """Git shows its change in the release, and no revert of it."""
    TOUCHES = "touches"
    """The change is in a component that the note names."""
    TESTED = "tested"
    """The change added or changed a test."""
    FAILS_WITHOUT = "fails without"
    """In a replay, one of its tests failed before the change and passed after it."""
    OBSERVED = "observed"
    """The release's running programs kept a rule that the note states."""


Support = dict[Rung, str]
"""The rungs that a note has reached in one release, weakest first, each with its evidence."""


def count_rungs(supports: Iterable[Support]) -> dict[str, int]:
    """How many of the notes have reached each rung."""
    reached = [rung for support in supports for rung in support]
    return {rung.value: reached.count(rung) for rung in Rung}
