"""A cache saves time and changes no verdict."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ingest.cache import Cache
from ingest.git.repository import Repository
from ingest.git.trees import read_trees
from ingest.notes.reader import read_contents
from ingest.runtime import Runtime
from kb.verify.checks import declared
from kb.verify.facts import Facts
from tests.building import changelog
from tests.repositories import Repo

GATES = """package features

var gates = map[featuregate.Feature]featuregate.VersionedSpecs{
	"DockProbes": {
		{Version: version.MustParse("1.33"), Default: false, PreRelease: featuregate.Alpha},
		{Version: version.MustParse("1.34"), Default: true, PreRelease: featuregate.%s},
	},
}
"""
NOTES = {
    101: "The `DockProbes` feature gate is promoted to beta.",
    102: "The `DockProbes` feature gate is on by default.",
}
RUNS = [(release, rev) for release in ("v1.33.0", "v1.34.0") for rev in ("HEAD~1", "HEAD")]


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("source"))
    for stage in ("Alpha", "Beta", "GA"):
        tag = "v1.32.0" if stage == "Alpha" else None
        repo.commit({"pkg/features/kube_features.go": GATES % stage}, tag=tag)

    def run(release, rev, cache):
        runtime = Runtime(cache)
        files = read_contents({"draft.md": changelog({release: NOTES}).encode()}, None, runtime)
        trees = read_trees(repository, {release: rev})
        return list(declared.check(Facts(files, trees, (), frozenset([release]), runtime)))

    with Repository(repo.path) as repository:
        yield run


@pytest.fixture(scope="module")
def cold(check):
    return {run: check(*run, Cache()) for run in RUNS}


def test_the_same_commit_answers_differently_for_two_minors(cold):
    verdicts = [{r.verdict for r in cold[run] if hasattr(r, "verdict")} for run in RUNS[::2]]
    assert ["contradicted" in each for each in verdicts] == [True, False]


@settings(max_examples=12)
@given(runs=st.lists(st.sampled_from(RUNS), min_size=2, max_size=4))
def test_any_order_of_runs_on_one_cache_equals_cold_runs(check, cold, runs):
    cache = Cache()
    assert [check(*run, cache) for run in runs] == [cold[run] for run in runs]
