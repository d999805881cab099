import json
import re
from pathlib import Path

import pytest

from ingest.notes.reader import read_paths
from ingest.runtime import Runtime
from kb.link.notes import merge_notes

PR_LINK = re.compile(r"github\.com/kubernetes/kubernetes/pull/(\d+)")


@pytest.fixture(scope="module")
def changelogs(corpus):
    return read_paths([corpus / "changelogs"], None, Runtime())


def prs_of(file):
    return {pr for entry in file.entries for pr in entry.prs}


def test_every_release_and_its_prs(changelogs, expected):
    assert len({heading.release for file in changelogs for heading in file.headings}) == 545
    entries = [entry for file in changelogs for entry in file.entries]
    for release, prs in json.loads((expected / "release-prs.json").read_text()).items():
        assert {pr for e in entries if e.release == release for pr in e.prs} == set(prs)


def test_no_link_to_a_pr_is_lost(changelogs):
    for file in changelogs:
        read = {
            (line, pr)
            for entry in file.entries
            for line in range(entry.source.line, entry.end_line + 1)
            for pr in entry.prs + entry.mentions
        }
        lines = enumerate(Path(file.path).read_text().split("\n"), 1)
        assert {(n, int(pr)) for n, line in lines for pr in PR_LINK.findall(line)} <= read


@pytest.mark.parametrize(
    ("minor", "only_markdown", "only_json"),
    [("1.28", set(), set()), ("1.34", {133695}, {133587}), ("1.37", set(), set())],
)
def test_drafts_agree_but_for_what_the_files_show(corpus, minor, only_markdown, only_json):
    as_json, as_markdown = read_paths([corpus / f"drafts/release-{minor}"], None, Runtime())
    assert prs_of(as_markdown) - prs_of(as_json) - set(as_json.withheld) == only_markdown
    assert prs_of(as_json) - prs_of(as_markdown) == only_json


def test_a_distributors_pasted_notes_join_their_originals(corpus, changelogs):
    (pasted,) = read_paths(list(corpus.glob("downstream/*.txt")), None, Runtime())
    upstream = [file for file in changelogs if file.path.endswith("1.23.md")]
    notes = [
        note
        for note in merge_notes([*upstream, pasted])
        if any(entry.distribution and entry.prs for entry in note.appearances)
    ]
    assert len(prs_of(pasted)) == len(notes) == 80
    assert all(note.releases for note in notes)
    assert {(104232,), (101646,)} <= {note.prs for note in notes}
