"""Where pull requests landed and how they relate, from git and from the notes."""

from collections.abc import Sequence

from ingest.git.log import read_log
from ingest.git.trees import Trees
from ingest.runtime import Runtime
from kb.link.ancestry import Ancestry, branch_tips
from kb.link.landings import find_landings
from kb.model.history import History, Relation, RelationKind
from kb.model.notes import Note


def link_history(
    trees: Trees, notes: Sequence[Note], scope: frozenset[str], runtime: Runtime
) -> History:
    """Landings, backports and reverts."""
    if trees.repository is None:
        return History()
    branches = branch_tips(trees.repository)
    log = read_log(trees.repository, {*branches, *(tree.commit for tree in trees)}, None, runtime)
    ancestry = Ancestry(log, trees, branches)
    landings = find_landings(ancestry, mirror=trees.mirror is not None)
    relations = [
        Relation(landing.pr, RelationKind.BACKPORT_OF, mention.pr, mention.basis)
        for landing in landings
        if not landing.commit.mainline
        for mention in landing.entry.message.picked
    ]
    complete = ancestry.named(ancestry.holding_any(landing.entry.sha for landing in landings))
    return History(tuple(landing.commit for landing in landings), tuple(relations), complete)
