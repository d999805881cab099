"""The releases whose history is whole enough to say what they lack."""

from collections.abc import Iterable, Sequence, Set
from itertools import pairwise

from ingest.git.repository import Repository
from ingest.releases import in_order, minor
from kb.link.ancestry import Ancestry
from kb.link.landings import Landing


def complete_and_traced(
    ancestry: Ancestry, landings: Sequence[Landing], shallow: Set[str]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The releases whose whole ancestry is there, and those whole since the release before."""
    # A tree that was committed as a snapshot has an ancestry too, but no pull request is in it.
    with_history = ancestry.holding_any(landing.entry.sha for landing in landings)
    complete = traced = with_history & ~ancestry.holding_any(shallow)
    cuts = {ancestry.holders.get(sha, 0) for sha in shallow}
    for before, release in pairwise(ancestry.releases):
        bit_before, bit = ancestry.bits([before]), ancestry.bits([release])
        cut_between = any(cut & bit and not cut & bit_before for cut in cuts)
        if minor(before) == minor(release) and not cut_between:
            traced |= with_history & bit
    return ancestry.named(complete), ancestry.named(traced)


def limits(
    repository: Repository, mirror: str | None, listed: Set[str], traced: Iterable[str]
) -> list[str]:
    """What the audits cannot know about the releases that have notes, in words for the user."""
    found = []
    if untraced := in_order(set(listed).difference(traced)):
        which = untraced[0] if len(untraced) == 1 else f"{len(untraced)} of {len(listed)} releases"
        cause = "is shallow" if repository.shallow else "lacks the tag or the history"
        found.append(f"The audits of history are unchecked for {which}: the clone {cause}.")
    if mirror and listed:
        found.append(f"This is a mirror of {mirror}: pull requests to other code are unchecked.")
    return found
