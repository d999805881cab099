"""Kubernetes' own history, and that of its mirrors."""

import json
import re

import pytest

from ingest.git.repository import Repository
from kb.query.base import KnowledgeBase
from tests.conftest import built_once


@pytest.fixture(scope="module")
def mirror(tmp_path_factory, mirrors, corpus):
    def built(name):
        if not (mirrors / name).exists():
            pytest.skip(f"KB_MIRRORS lacks {name}")
        inputs = ("--repo", mirrors / name, "--notes", corpus / "changelogs")
        return KnowledgeBase(built_once(tmp_path_factory, name, *inputs))

    return built


def test_the_patches_of_1_9_link_to_their_merges(real_base, expected):
    def merges(pr, release):
        return {(c.pr, c.sha) for c in real_base.trace(pr).commits if c.release == release}

    releases = [f"v1.9.{patch}" for patch in range(1, 7)]
    cited = [(n.prs[0], r) for r in releases for n in real_base.release(r).notes if n.prs]
    assert len(cited) == 96
    assert [pair for pair in cited if not merges(*pair)] == []
    for link in json.loads((expected / "links.json").read_text()):
        assert (link["via_pr"] or link["pr"], link["merge"]) in merges(link["pr"], link["release"])


def test_picks_of_1_9_without_a_note(real_base):
    flagged = {pr for f in real_base.findings(check="unnoted-backport") for pr in f.prs}
    assert flagged >= {57192, 57296, 57293}


def test_a_family_on_the_cloud_providers_mirror(mirror):
    base = mirror("legacy-cloud-providers")
    trace = base.trace(109932)
    assert trace.originals == (108284,)
    assert {(c.pr, c.release) for c in trace.commits} >= {
        (109931, "v1.24.3"),
        (109932, "v1.23.9"),
        (109933, "v1.22.12"),
    }
    assert "Cloud.updateNodeCaches" in {symbol.name for symbol in trace.symbols}
    assert "TestUpdateNodeCacheExcludeLoadBalancer" in {test.name for test in trace.tests}
    origins = {f.prs: (f.term, f.suggestion) for f in base.findings(check="regression-origin")}
    assert origins[109933,] == ("1.22.4", "1.22.6")


def test_the_apiserver_mirror(mirror, mirrors):
    base = mirror("apiserver")
    with Repository(mirrors / "apiserver") as repository:
        subjects = repository.text("log", "--all", "--format=%s")
    picks = set(re.findall(r"request #(\d+) from \S*automated-cherry-pick-of-#?(\d+)", subjects))
    known = set(base.traced())
    joined = [
        pick
        for pick, original in picks
        if int(pick) in known and int(original) in {r.target for r in base.trace(pick).relations}
    ]
    assert len(joined) >= 0.99 * len(picks) > 100
    reverted = {(f.prs, r) for f in base.findings(check="reverted-note") for r in f.releases}
    assert ((88936,), "v1.19.0") in reverted
    assert ((111507,), "v1.25.0-beta.0") not in reverted
