"""Which two sources show what a release changed."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from ingest.git.tree import Tree
from ingest.releases import minor, order
from kb.evidence.sources import Sources
from kb.evidence.tree import TreeSource
from kb.model.changes import ReleaseChange
from kb.model.evidence import EvidenceSource


@dataclass(frozen=True)
class ChangeFinder:
    sources: Sources
    start_of: Callable[[str], Tree | None]
    """The commit from which a release's pull requests started, where its history is there."""

    def in_order(self, releases: Iterable[str]) -> Iterator[tuple[str, ReleaseChange]]:
        """Each release that a source answers for, with its change, oldest first.

        A source is kept only while a later change needs it, so few trees are in memory at once.
        """
        shared: dict[str, EvidenceSource] = {}
        changes = ((r, self.change_of(r)) for r in sorted(releases, key=order, reverse=True))
        waiting = [(r, _with_shared_sources(change, shared)) for r, change in changes if change]
        shared.clear()
        while waiting:
            yield waiting.pop()

    def change_of(self, release: str) -> ReleaseChange | None:
        after = self.sources.for_release(release)
        if after is None:
            return None
        previous = previous_release(release, self.sources.releases)
        is_direct = previous is not None and minor(previous)[1] >= minor(release)[1] - 1
        if not is_direct and (start := self.start_of(release)):
            return ReleaseChange(after, TreeSource(start, self.sources.runtime), is_direct=True)
        return ReleaseChange(
            after, self.sources.for_release(previous) if previous else None, is_direct
        )


def previous_release(release: str, known: Iterable[str]) -> str | None:
    """The known release against which a release's notes tell what is new.

    A minor's first release repeats its pre-releases, and a fix may have been picked into late
    patches of the minor before: so that minor counts as it was first released.

    >>> known = ["v1.32.0", "v1.33.0", "v1.33.5", "v1.34.0-rc.0", "v1.34.0"]
    >>> [previous_release(release, known) for release in ("v1.34.0", "v1.34.0-rc.1", "v1.33.9")]
    ['v1.33.0', 'v1.34.0-rc.0', 'v1.33.5']
    """
    version = order(release)
    earlier = sorted((name for name in known if order(name) < version), key=order)
    own = [name for name in earlier if minor(name) == minor(release)]
    if not version.is_prerelease:
        own = [name for name in own if not order(name).is_prerelease]
    if own:
        return own[-1]
    older = [name for name in earlier if minor(name) < minor(release)]
    last_minor = [name for name in older if minor(name) == minor(older[-1])]
    finals = (name for name in last_minor if not order(name).is_prerelease)
    return next(finals, last_minor[-1] if last_minor else None)


def _with_shared_sources(change: ReleaseChange, shared: dict[str, EvidenceSource]) -> ReleaseChange:
    def once(source: EvidenceSource) -> EvidenceSource:
        return shared.setdefault(f"{source.release} {source.cache_key}", source)

    return ReleaseChange(
        once(change.after), change.before and once(change.before), change.is_direct
    )
