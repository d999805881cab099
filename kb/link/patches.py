"""The originals of manual picks, by equal patch ids."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from ingest.cache import digest
from ingest.git.diffs import Pair, changed_files, patch_ids
from ingest.git.log import LogEntry
from ingest.git.repository import Repository
from ingest.runtime import Runtime, in_batches
from kb.link.backports import relate
from kb.link.landings import Landing
from kb.link.owners import Owners
from kb.model.history import Relation

_DAY = 24 * 60 * 60
# How long before and after a pick its original is looked for.
_BEFORE, _AFTER = 365 * _DAY, 30 * _DAY
_PAIRS_PER_BATCH = 500

_Part = tuple[Pair, Landing]
"""A whole pull request or one of its commits, with its landing."""


def backports_by_patch(
    picks: Sequence[Landing], owners: Owners, repository: Repository, runtime: Runtime
) -> Iterator[Relation]:
    """Patches are compared only between changes to the same files, on different branches."""
    own = {pick: list(_parts(pick)) for pick in picks}
    others = [*_whole(_contemporaries(picks, owners)), *_namesakes(picks, owners)]
    pairs = [*(pair for parts in own.values() for pair in parts), *(pair for pair, _ in others)]
    files = _fingerprints("file-sets", _file_sets, pairs, repository, runtime)
    by_files: dict[str, list[_Part]] = defaultdict(list)
    for pair, landing in others:
        if files.get(pair):
            by_files[files[pair]].append((pair, landing))
    candidates = [
        (pick, pair, other_pair, other)
        for pick, parts in own.items()
        for pair in parts
        for other_pair, other in by_files.get(files.get(pair, ""), ())
        if _may_be_source(other, pick)
    ]
    pairs = [pair for _, *both, _ in candidates for pair in both]
    ids = _fingerprints("patch-ids", patch_ids, pairs, repository, runtime)
    sources: dict[Landing, list[Landing]] = defaultdict(list)
    for pick, pair, other_pair, other in candidates:
        if pair in ids and ids[pair] == ids.get(other_pair):
            sources[pick].append(other)
    for pick, landings in sources.items():
        yield from relate(pick, landings, "patch id")


def _may_be_source(other: Landing, pick: Landing) -> bool:
    age = pick.entry.committed - other.entry.committed
    return -_AFTER <= age <= _BEFORE and other is not pick and not other.holders & pick.holders


def _contemporaries(picks: Iterable[Landing], owners: Owners) -> list[Landing]:
    found: dict[Landing, None] = {}
    for pick in picks:
        near = owners.between(pick.entry.committed - _BEFORE, pick.entry.committed + _AFTER)
        new = (other for other in near if other not in found)
        found |= dict.fromkeys(other for other in new if _may_be_source(other, pick))
    return list(found)


def _namesakes(picks: Iterable[Landing], owners: Owners) -> Iterator[_Part]:
    """Single commits of other pull requests that have the subject of a picked commit."""
    for pick in picks:
        for member in pick.members:
            for entry, other in owners.titled(member.message.title):
                if entry is not other.entry and _may_be_source(other, pick):
                    yield from ((pair, other) for pair in _single(entry))


def _whole(landings: Iterable[Landing]) -> Iterator[_Part]:
    return (((x.commit.base, x.commit.sha), x) for x in landings if x.commit.base)


def _parts(pick: Landing) -> Iterator[Pair]:
    yield from (pair for pair, _ in _whole([pick]))
    yield from (pair for member in pick.members for pair in _single(member))


def _single(entry: LogEntry) -> list[Pair]:
    return [(entry.parents[0], entry.sha)] if len(entry.parents) == 1 else []


def _file_sets(repository: Repository, pairs: Sequence[Pair]) -> dict[Pair, str]:
    return {
        pair: digest(*(file.path for file in files)) if files else ""
        for pair, files in changed_files(repository, pairs).items()
    }


def _fingerprints(
    name: str,
    compute: Callable[[Repository, Sequence[Pair]], dict[Pair, str]],
    pairs: Iterable[Pair],
    repository: Repository,
    runtime: Runtime,
) -> dict[Pair, str]:
    shelf = runtime.cache.shelf(name, str, __name__, "ingest.git.diffs")
    keys = {"..".join(pair): pair for pair in pairs}
    found = {keys[key]: value for key, value in shelf.get(keys).items()}
    batches = in_batches([pair for pair in keys.values() if pair not in found], _PAIRS_PER_BATCH)
    work = map(partial(compute, repository), batches)
    for batch in runtime.reporter.track(work, "Comparing picks", len(batches)) if batches else ():
        shelf.put({"..".join(pair): value for pair, value in batch.items()})
        found |= batch
    return found
