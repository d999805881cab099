from textwrap import dedent

import pytest

from ingest.declarations.reader import Declarations
from ingest.runtime import Runtime


@pytest.fixture
def declare(repo):
    """The declarations of a release with these files, whose text is dedented."""

    def declare(files, release="v1.30.0", tag=None):
        repo.commit(
            {path: dedent(text).lstrip() for path, text in files.items()}, tag=tag or release
        )
        return Declarations(repo.trees().get(release), Runtime())

    return declare
