"""Where linked symbols and tests stand in later releases: in place, moved or gone."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ingest.git.trees import Trees
from ingest.releases import order
from ingest.runtime import Runtime
from kb.link.symbol_index import SymbolIndex, indexes
from kb.model.code import Presence, SymbolSpan
from kb.model.history import Commit

# Of several words or of two parts: ShouldPodBeInEndpoints, Cloud.Run
_DISTINCTIVE = re.compile(r"[a-z][A-Z. _]")

Key = tuple[str, str]
"""A path, and the name of a symbol or test in it."""


@dataclass(slots=True)
class _FollowedSymbol:
    """One link's way through the releases so far."""

    path: str
    name: str
    at: str
    """Where it was last seen."""
    runs: list[tuple[int, Presence, str | None]] = field(default_factory=list)
    """Each state, with the position of the first release that has it."""


def symbol_spans(
    trees: Trees, links: Mapping[Key, Sequence[Commit]], runtime: Runtime
) -> list[SymbolSpan]:
    """Follow each link from the first release that holds one of its commits.

    A link without commits, such as a rule's, is followed from where it is first seen.
    """
    releases = [tree.release for tree in trees]
    starting = _starts(links, releases)
    by_name: dict[str, list[_FollowedSymbol]] = defaultdict(list)
    for position, index in enumerate(indexes(trees, {name for _, name in links}, runtime)):
        new = [_FollowedSymbol(path, name, path) for path, name in starting.get(position, ())]
        names = by_name.keys() if index.unreadable_changed else index.changed & by_name.keys()
        for track in [*(track for name in names for track in by_name[name]), *new]:
            _observe(track, position, index, linked=bool(links[track.path, track.name]))
        for track in new:
            by_name[track.name].append(track)
    tracks = sorted((t for ts in by_name.values() for t in ts), key=lambda t: (t.path, t.name))
    return [s for t in tracks for s in _spans(t, releases, links[t.path, t.name])]


def _starts(links: Mapping[Key, Sequence[Commit]], releases: list[str]) -> dict[int, list[Key]]:
    versions = list(map(order, releases))
    firsts = {commit.release for commits in links.values() for commit in commits}
    positions = {r: bisect_left(versions, order(r)) if r else len(releases) for r in firsts}
    starting: dict[int, list[Key]] = defaultdict(list)
    for key, commits in links.items():
        starting[min((positions[commit.release] for commit in commits), default=0)].append(key)
    return starting


def _observe(track: _FollowedSymbol, position: int, index: SymbolIndex, *, linked: bool) -> None:
    in_place = track.path in index.paths(track.name)
    if not (in_place or linked or track.runs):
        return
    path = track.path if in_place else _find(track, index)
    if path:
        track.at = path
        presence = Presence.PRESENT if in_place else Presence.MOVED
    else:
        presence = Presence.UNCHECKED if index.may_hide(track.at) else Presence.GONE
    if not track.runs or track.runs[-1][1:] != (presence, path):
        track.runs.append((position, presence, path))


def _find(track: _FollowedSymbol, index: SymbolIndex) -> str | None:
    """The file that has it now: a known one, one of its package, or one that gained it."""
    paths = index.paths(track.name)
    if not paths:
        return None
    known = [at for _, _, at in reversed(track.runs) if at and at in paths]
    neighbours = sorted(paths & index.package(track.at))
    lost, gained = index.lost(track.name), index.gained(track.name)
    if known or neighbours or track.at not in lost:
        return next(iter(known + neighbours), None)
    # Many packages have a New or a Config; a longer name that one file lost and one gained moved.
    if len(lost) == len(gained) == 1 and _DISTINCTIVE.search(track.name):
        return gained[0]
    likeness = {path: _path_likeness(track.at, path) for path in gained}
    closest = max(likeness.values(), default=0)
    best = [path for path in gained if likeness[path] == closest]
    needed = 1 if _DISTINCTIVE.search(track.name) else 2
    return best[0] if len(best) == 1 and closest >= needed else None


def _path_likeness(old: str, new: str) -> int:
    """2 for a package of the same name, 1 for a file of the same name, and their sum."""
    (*_, old_package, old_file), (*_, new_package, new_file) = (
        f"/{path}".split("/") for path in (old, new)
    )
    return 2 * (old_package == new_package) + (old_file == new_file)


def _spans(
    track: _FollowedSymbol, releases: list[str], commits: Sequence[Commit]
) -> Iterator[SymbolSpan]:
    ends = [start for start, _, _ in track.runs[1:]] + [len(releases)]
    for (start, presence, path), end in zip(track.runs, ends, strict=False):
        first = releases[start]
        # A backport's new symbol is not gone from a later minor that has yet to get the change.
        comes_back = presence is Presence.GONE and end < len(releases)
        if not (comes_back and commits and not any(commit.is_in(first) for commit in commits)):
            yield SymbolSpan(track.name, track.path, first, releases[end - 1], presence, path)
