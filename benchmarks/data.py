"""Finding the real data that benchmarks and accuracy scores need."""

import os
from pathlib import Path


class MissingDataError(Exception):
    """A measurement needs real data that was not named."""


def real_data(variable: str) -> Path:
    """The path in KB_CORPUS, KB_REAL_REPO, KB_RECENT_REPO or KB_MIRRORS."""
    if not os.environ.get(variable):
        raise MissingDataError(f"{variable} is not set")
    return Path(os.environ[variable]).resolve()
