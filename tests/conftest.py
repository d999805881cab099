import os
from pathlib import Path

import pytest
from hypothesis import settings

from tests.repositories import Repo

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """No test reads or writes the user's own cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KB_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def repo(tmp_path):
    return Repo(tmp_path / "repo")


def real_data(variable, what):
    if not os.environ.get(variable):
        pytest.skip(f"{variable} is not set; it names {what}")
    return Path(os.environ[variable]).resolve()


@pytest.fixture(scope="session")
def corpus():
    return real_data("KB_CORPUS", "a folder of real release notes")


@pytest.fixture(scope="session")
def expected(corpus):
    return corpus.parent / "expected"


@pytest.fixture(scope="session")
def real_repo():
    return real_data("KB_REAL_REPO", "a clone with real Kubernetes trees")


@pytest.fixture(scope="session")
def mirrors():
    """`mirrors / "apiserver"` is a clone of kubernetes/apiserver, and so on."""
    return real_data("KB_MIRRORS", "a folder of clones of the staging mirrors")
