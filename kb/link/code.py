"""The code and tests behind the notes."""

from collections.abc import Collection, Sequence

from ingest.git.trees import Trees
from ingest.runtime import Runtime
from kb.link.changes import read_changes
from kb.model.code import CodeLinks
from kb.model.history import History
from kb.model.notes import Note


def link_code(
    trees: Trees,
    history: History,
    notes: Sequence[Note],
    bound: Collection[tuple[str, str]],
    runtime: Runtime,
) -> CodeLinks:
    """The changes of cited pull requests and of release branches."""
    if trees.repository is None:
        return CodeLinks()
    cited = {pr for note in notes for pr in note.prs}
    commits = [c for c in history.commits if c.pr in cited or not c.mainline]
    return CodeLinks(tuple(read_changes(trees.repository, commits, runtime)))
