"""Notes written in each form come back as they were written."""

import json
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from ingest.errors import InputError
from ingest.notes.forms import Input, read_file
from kb.link.notes import merge_notes
from tests.ingest.notes.writing import cite, link

WORDS = ["pods", "`--max-pods`", "(beta)", "#900", "<name>", "{{x}}", "naïve", "a,b", "*", "@bo's"]
sentences = st.lists(st.sampled_from(WORDS), max_size=6).map(
    lambda words: " ".join(["Mended", *words, "now."])
)
continuations = st.tuples(st.sampled_from(["\n", "\n\n", "\n- ", "\n### "]), sentences).map("".join)
texts = st.tuples(sentences, st.lists(continuations, max_size=3).map("".join)).map("".join)


def notes_of(texts):
    return st.lists(st.tuples(st.integers(1000, 200_000), texts), min_size=1, max_size=8)


citations = st.sampled_from(
    [
        cite,
        lambda pr: f"{cite(pr)} [SIG Apps and Node]",
        lambda pr: f"(#{pr}, @ann)",
        lambda pr: f"({link(pr)})",
    ]
)
bullets = st.sampled_from("-*")
newlines = st.sampled_from(["\n", "\r\n", "  \n"])


def listing(notes, citation=cite, bullet="-"):
    indented = ((pr, text.replace("\n", "\n  ")) for pr, text in notes)
    return "".join(f"{bullet} {text} {citation(pr)}\n" for pr, text in indented)


def read_back(text, name="a.md", release=None):
    entries = read_file(Input(name, text.encode(), release)).entries
    return [(*entry.prs, entry.text) for entry in entries]


@given(notes_of(texts), citations, bullets, newlines)
def test_changelog(notes, citation, bullet, newline):
    text = f"# v1.30.1\n\n### Feature\n\n{listing(notes, citation, bullet)}"
    assert read_back(text.replace("\n", newline)) == notes


@given(notes_of(texts), citations, st.sampled_from(["", "## Changes by Kind\n\n"]))
def test_draft(notes, citation, heading):
    assert read_back(heading + listing(notes, citation), release="v1.30.0") == notes


@given(notes_of(texts), st.booleans(), st.sampled_from([None, 2]))
def test_relnotes(notes, keyed, indent):
    objects = [{"text": text, "pr_number": pr} for pr, text in notes]
    text = json.dumps(dict(enumerate(objects)) if keyed else objects, indent=indent)
    assert read_back(text, "a.json", "v1.30.0") == notes


@given(notes_of(texts))
def test_distribution(notes):
    assert read_back(f"# Acme v7.0.0\n\n## Kubernetes 1.30.1\n\n{listing(notes)}") == notes


@given(notes_of(sentences))
def test_pasted_text(notes):
    text = "".join(f"{text} (#{pr}, @ann)\n" for pr, text in notes)
    assert read_back(text, "acme-v7.0.0.txt") == notes


@given(notes_of(sentences), st.integers(3, 30))
def test_fragments_cut_in_the_author(notes, kept):
    pieces = (
        f"- {text} ({link(pr)}, {'[@ann](https://github.com/ann))'[:kept]}..." for pr, text in notes
    )
    assert read_back("\n\n".join(pieces)) == notes


SCRAPS = [
    *("\n", "\n\n", "- ", "  ", " ", "# ", "## ", "```", "<!--", "-->", "===", "(", ")", ", ", "x"),
    *("v1.30.1", "Acme 7.0.0", "Kubernetes ", "CVE-2030-1234", "Dependencies", "#101", "@ann"),
    *(cite(101), link(102, 103), "Feature", "Changelog since ", "Fixed Versions"),
]


@given(st.lists(st.sampled_from(SCRAPS), max_size=60).map("".join))
def test_any_text_gives_notes_or_a_message(text):
    with suppress(InputError):
        file = read_file(Input("a.md", text.encode()))
        appearances = [entry for note in merge_notes([file]) for entry in note.appearances]
        assert sorted(map(id, appearances)) == sorted(map(id, file.entries))
