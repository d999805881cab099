"""The code and tests behind the notes."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from ingest.git.trees import Trees
from ingest.runtime import Runtime
from kb.link.changes import read_changes
from kb.link.lineage import Lineage
from kb.link.spans import Key, symbol_spans
from kb.model.code import Change, CodeLinks
from kb.model.history import Commit, History
from kb.model.notes import Note


def link_code(
    trees: Trees,
    history: History,
    lineage: Lineage,
    notes: Sequence[Note],
    bound: Collection[Key],
    runtime: Runtime,
) -> CodeLinks:
    """The changes behind the notes, and what became of their symbols and of the `bound` ones."""
    if trees.repository is None:
        return CodeLinks()
    # The commits that are cited or on a release branch in scope, with their families.
    prs = {pr for note in notes for pr in note.prs}
    prs |= {c.pr for c in history.commits if not c.mainline and trees.get(c.release or "")}
    commits = lineage.own_commits(*{member for pr in prs for member in lineage.family(pr).members})
    changes = read_changes(trees.repository, commits, runtime)
    links = _links(commits, changes)
    links |= {key: [] for key in sorted(bound) if key not in links}
    spans = symbol_spans(trees, links, runtime) if links else []
    return CodeLinks(tuple(changes), tuple(spans))


def _links(commits: Sequence[Commit], changes: Sequence[Change]) -> dict[Key, list[Commit]]:
    links: dict[Key, list[Commit]] = defaultdict(list)
    for commit, change in zip(commits, changes, strict=True):
        keys = [(s.path, s.name) for s in change.symbols if s.change != "removed"]
        keys += [(test.path, test.name) for test in (*change.tests, *change.calling_tests)]
        for key in keys:
            links[key].append(commit)
    return links
