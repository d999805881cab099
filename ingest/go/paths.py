"""What a path says about a file. Queries ask this too, so it loads no parser."""

import re

_TEST_PATH = re.compile(r"_test\.go$|^test/|/test/(?:e2e|integration)")


def is_test_path(path: str) -> bool:
    """Whether a file holds tests and their helpers, as opposed to the product."""
    return bool(_TEST_PATH.search(path))
