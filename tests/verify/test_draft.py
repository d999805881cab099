import pytest

from ingest.errors import InputError
from ingest.git.repository import Repository
from ingest.notes.reader import read_contents
from ingest.runtime import Reporter, Runtime
from kb.verify.draft import draft_scope, draft_trees
from tests.building import changelog


class Messages(Reporter, list):
    stage = warn = list.append


@pytest.mark.parametrize(
    ("history", "rev", "used", "message"),
    [
        (["v1.30.0", "v1.30.1", "head"], None, "v1.30.0", "against v1.30.0"),
        (["v1.30.2", "v1.30.3"], None, "v1.30.2", "against v1.30.2, the nearest tag"),
        (["v1.30.0-rc.1", "head"], None, "head", "against HEAD"),
        (["head"], None, "head", "against HEAD"),
        (["v1.29.4"], None, "v1.29.4", "against HEAD"),
        (["v1.20.0", "head"], None, "head", "against HEAD"),
        (["release-1.30", "v1.31.0-alpha.0", "head"], None, "release-1.30", "release-1.30"),
        (["v1.30.0", "head"], "HEAD", "head", "against HEAD"),
        (["v1.30.0", "v1.30.5"], "v1.30.5", "v1.30.5", "what changed in between"),
        (["v1.31.0", "head"], None, None, "no tree for v1.30.0"),
        (["v1.20.0"], None, None, "no tree for v1.30.0"),
    ],
)
def test_the_tree_that_a_release_is_checked_against(repo, history, rev, used, message):
    commits = {name: repo.commit({}, tag=name if name[0] == "v" else None) for name in history}
    if "release-1.30" in commits:
        repo.git("branch", "release-1.30", commits["release-1.30"])
    messages = Messages()
    tree = draft_trees(Repository(repo.path), ("v1.30.0",), rev, messages).for_release("v1.30.0")
    assert (tree and tree.commit) == commits.get(used)
    assert message in messages[0]


def test_a_head_older_than_an_earlier_minor_is_not_used(repo):
    old = repo.commit({})
    repo.commit({}, tag="v1.28.0")
    repo.git("checkout", "-q", old)
    trees = draft_trees(Repository(repo.path), ("v1.30.0",), None, Reporter())
    assert trees.for_release("v1.30.0") is None


def read(text):
    return read_contents({"notes.md": text.encode()}, None, Runtime())


NOTES = changelog({release: {1: "Fixed it."} for release in ("v1.29.9", "v1.30.0", "v1.30.1")})


@pytest.mark.parametrize(
    ("selector", "scope"),
    [
        (None, ("v1.29.9", "v1.30.0", "v1.30.1")),
        ("1.30", ("v1.30.0", "v1.30.1")),
        ("1.30.1", ("v1.30.1",)),
    ],
)
def test_scope(selector, scope):
    assert draft_scope(read(NOTES), selector) == scope


@pytest.mark.parametrize(
    ("text", "selector", "message"),
    [
        (NOTES, "v1.31.0", "for v1.29.9 to v1.30.1, not for v1.31.0"),
        ("- Fixed it. (#12, @someone)\n", None, "names no release"),
    ],
)
def test_notes_that_leave_nothing_to_check_are_refused(text, selector, message):
    with pytest.raises(InputError, match=message):
        draft_scope(read(text), selector)
