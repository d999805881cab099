import json

import pytest

from kb.link.notes import merge_notes
from tests.ingest.notes.writing import cite, link, read, release

LEAK = "The proxy no longer leaks sockets when a Service with many ports is deleted."
FLAG = "Added a flag for the size of the log."


@pytest.fixture
def merge(tmp_path):
    return lambda text, **others: merge_notes(
        read(tmp_path, {"a.md": text} | {n.replace("_", "."): t for n, t in others.items()})
    )


def test_one_note_keeps_each_wording(merge):
    (note,) = merge(
        release("v1.30.0", f"{LEAK} ({link(101)})")
        + release("v1.30.0-alpha.1", f"fix leak {cite(101)} [SIG Network]"),
        b_json=json.dumps([{"text": "Fix leak", "pr_number": 101, "release_version": "1.30.0"}]),
    )
    assert (note.id, note.release, note.text) == ("1.30-101", "v1.30.0", LEAK)
    assert (note.releases, note.sigs) == (("v1.30.0-alpha.1", "v1.30.0"), ("Network",))
    assert [entry.text for entry in note.appearances] == ["fix leak", LEAK, "Fix leak"]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (release("v1.30.1", f"{LEAK} {cite(101)}", f"{LEAK} {cite(101)}"), 1),
        (release("v1.30.1", f"{LEAK} {cite(101)}", f"{LEAK} {cite(102)}"), 2),
        (release("v1.30.1", f"{LEAK} {cite(101)}", f"{FLAG} {cite(101)}"), 2),
        (release("v1.30.1", f"{LEAK} {cite(101)}") + release("v1.29.5", f"{LEAK} {cite(101)}"), 2),
        (release("v1.30.0", LEAK) + release("v1.30.0-rc.0", f"{LEAK} {cite(101)}"), 1),
        (release("v1.30.0", FLAG) + release("v1.30.0-rc.0", f"{LEAK} {cite(101)}"), 2),
    ],
)
def test_what_is_one_note(merge, text, count):
    assert len({note.id for note in merge(text)}) == count


def test_ids_survive_new_releases_moved_lines_and_rewording(merge):
    alpha = release("v1.30.0-alpha.1", f"{LEAK} {cite(101)}", "A theme of six or more words, then.")
    before = {note.text: note.id for note in merge(alpha)}
    final = release("v1.30.0", f"{FLAG} {cite(101)}", f"{LEAK[:-1]} now. {cite(101)}")
    after = {note.text: note.id for note in merge(final + alpha.replace("then", "now"))}
    assert after[f"{LEAK[:-1]} now."] == before[LEAK]
    assert set(after.values()) - set(before.values()) == {after[FLAG]}


@pytest.mark.parametrize(
    ("copy", "joins"),
    [
        (f"# Acme 7.0.0\n## Kubernetes 1.29.5\n- Reworded. {cite(101)}", "1.29-101"),
        (f"# Acme 7.0.0\n## Kubernetes 1.30.1\n- Reworded. {cite(101)}", "1.30-101"),
        (f"# Acme 7.0.0\n## Kubernetes 1.30.1\n- {LEAK}", "1.30-101"),
        (f"# Acme 7.0.0\n## Kubernetes 1.30.1\n- {LEAK} {cite(102)}", None),
        (f"# Acme 7.0.0\n## Calico 3.0.0\n- {LEAK} (#101, @ann)", None),
        ("# Acme 7.0.0\n- Our installer is faster. (#101, @bo)", None),
        ("- longer leaks `sockets` when a Service with ma...", "1.29-101"),
        ("- The proxy no longer starts without a config file.", None),
    ],
)
def test_copies_join_their_originals(merge, copy, joins):
    upstream = release("v1.30.1", f"{LEAK} {cite(101)}") + release("v1.29.5", f"{LEAK} {cite(101)}")
    (note,) = (n for n in merge(upstream, b_md=copy) if not n.appearances[-1].kubernetes_release)
    assert (note.id if note.releases else None) == joins
