"""Keeping two builds out of one folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from ingest.runtime import Reporter


@contextmanager
def locked(file: Path, what: str, reporter: Reporter) -> Iterator[None]:
    """Wait for the lock. The system releases it when its holder is killed."""
    lock = FileLock(file)
    try:
        held = lock.acquire(blocking=False)
    except Timeout:
        reporter.stage(f"Waiting for another build that is using {what}")
        held = lock.acquire()
    with held:
        yield
