"""Run an extractor over many blobs: once per blob id, on all cores."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from ingest.cache import Shelf
from ingest.git.repository import Repository
from ingest.runtime import Runtime, in_batches

T = TypeVar("T")

_BLOBS_PER_BATCH = 400


def extract(
    repository: Repository,
    blobs: Iterable[str],
    extractor: Callable[[bytes], T],
    shelf: Shelf[T],
    runtime: Runtime,
    label: str,
) -> dict[str, T]:
    """The extractor's result by blob id. A blob that the repository lacks has no entry."""
    wanted = list(dict.fromkeys(blobs))
    results = shelf.get(wanted)
    new = repository.readable(blob for blob in wanted if blob not in results)
    work = partial(_extract_batch, repository, extractor)
    for batch in runtime.map(work, in_batches(new, _BLOBS_PER_BATCH), label):
        shelf.put(batch)
        results |= batch
    return results


def _extract_batch(
    repository: Repository, extractor: Callable[[bytes], T], blobs: Sequence[str]
) -> dict[str, T]:
    with repository:
        return {blob: extractor(content) for blob, content in repository.stream(blobs)}
