"""Progress on stderr: bars in a terminal, plain lines anywhere else."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from platformdirs import user_cache_path
from rich.console import Console
from rich.markup import escape
from rich.progress import track

from ingest.cache import Cache
from ingest.runtime import Reporter, Runtime, collect_seldom
from kb.cli.output import say, verdict

T = TypeVar("T")


class Progress(Reporter):
    def stage(self, name: str) -> None:
        say((f"{name}...", "dim"), err=True)

    def track(self, items: Iterable[T], label: str, total: int) -> Iterable[T]:
        if total < 2 or not sys.stderr.isatty():
            return items
        return track(items, escape(label), total, console=Console(stderr=True), transient=True)

    def warn(self, message: str) -> None:
        say(verdict("warning"), f": {message}", err=True)


def cache_folder(given: Path | None) -> Path:
    return given or user_cache_path("kb")


def open_runtime(cache: Path | None, jobs: int | None) -> Runtime:
    """The runtime that `--cache` and `--jobs` ask for."""
    collect_seldom()
    return Runtime(Cache(cache_folder(cache)), jobs or os.cpu_count() or 1, Progress())
