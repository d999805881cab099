"""What the search and upgrade pages read: one entry for each thing that can be found."""

import msgspec

Ranges = tuple[tuple[int, int], ...]
"""Runs of releases, as their first and last places in the list of all releases."""


class Reach(msgspec.Struct, frozen=True, omit_defaults=True):
    """A note's `Spread`, and the declarations and rules that it speaks of."""

    family: str
    held: Ranges
    lacking: Ranges
    names: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()


class SearchEntry(msgspec.Struct, frozen=True, omit_defaults=True):
    type: str
    url: str
    title: str = ""
    html: str = ""
    """Safe to show as it is."""
    words: str = ""
    """More by which it is found."""
    prs: tuple[int, ...] = ()
    releases: tuple[str, ...] = ()
    sigs: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    verdict: str = ""
    severity: str = ""
    action_required: bool = False
    security: bool = False
    reach: Reach | None = None
