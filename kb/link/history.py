"""Where pull requests landed and how they relate, from git and from the notes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ingest.git.log import read_log
from ingest.git.repository import Repository
from ingest.git.tree import Tree
from ingest.git.trees import Trees
from ingest.releases import order
from ingest.runtime import Runtime
from kb.link.ancestry import Ancestry, branch_tips
from kb.link.backports import backports_by_authorship, backports_by_title, declared_backports
from kb.link.coverage import complete_and_traced, limits
from kb.link.landings import Landing, find_landings
from kb.link.owners import Owners
from kb.link.patches import backports_by_patch
from kb.link.retractions import noted_reverts, worded_reverts
from kb.link.reverts import bare_reverts, declared_reverts
from kb.link.same_wording import relations_by_wording
from kb.model.history import History, Relation, RelationKind
from kb.model.notes import Note


def link_history(
    trees: Trees, notes: Sequence[Note], scope: frozenset[str], runtime: Runtime
) -> History:
    """Landings, backports and reverts. History from before the scope is read only if needed."""
    history = History()
    if trees.repository:
        floor = _floor(trees, scope)
        history = _from_git(trees.repository, trees, floor, runtime)
        if floor and _misses_notes(history, notes, scope):
            history = _from_git(trees.repository, trees, None, runtime)
        listed = scope.intersection(release for note in notes for release in note.releases)
        for limit in limits(trees.repository, trees.mirror, listed, history.traced):
            runtime.reporter.warn(limit)
    worded = _unexplained(relations_by_wording(notes), history)
    relations = [*history.relations, *worded, *noted_reverts(notes)]
    return replace(history, relations=_distinct([*relations, *worded_reverts(notes, relations)]))


def _floor(trees: Trees, scope: frozenset[str]) -> Tree | None:
    """The last X.Y.0 before the scope: what it holds, every release in scope inherits."""
    if trees.mirror or not scope:  # A mirror's copies of a commit are found only in a whole log.
        return None
    oldest = min(map(order, scope))
    finals = (t for t in trees if order(t.release).micro == 0 and "-" not in t.release)
    return max(
        (tree for tree in finals if order(tree.release) < oldest),
        key=lambda tree: order(tree.release),
        default=None,
    )


def _misses_notes(history: History, notes: Iterable[Note], scope: frozenset[str]) -> bool:
    found = {commit.pr for commit in history.commits}
    found |= {relation.target for relation in history.relations}
    traced = scope.intersection(history.traced)
    return any(
        entry.prs and found.isdisjoint(entry.prs) and not entry.prose
        for note in notes
        for entry in note.appearances
        if entry.kubernetes_release in traced
    )


def _from_git(
    repository: Repository, trees: Trees, floor: Tree | None, runtime: Runtime
) -> History:
    branches = branch_tips(repository)
    tips = {*branches, *(tree.commit for tree in trees)}
    log = read_log(repository, tips, floor.commit if floor else None, runtime)
    ancestry = Ancestry(log, trees, branches)
    landings = find_landings(ancestry, mirror=trees.mirror is not None)
    owners = Owners(landings)
    complete, traced = complete_and_traced(ancestry, landings, repository.shallow)
    return History(
        commits=tuple(landing.commit for landing in landings),
        relations=_distinct(_relations(owners, repository, runtime)),
        complete=() if floor else complete,
        traced=tuple(r for r in traced if not floor or order(r) > order(floor.release)),
        bare_reverts=tuple(sorted(bare_reverts(ancestry, owners), key=lambda c: (c.date, c.sha))),
    )


def _relations(owners: Owners, repository: Repository, runtime: Runtime) -> list[Relation]:
    """The surest basis first. Each later one is tried only on picks that still lack an original."""
    relations = list(declared_backports(owners))
    # A pick from before the oldest commit of master that was read has its original out of sight.
    start = min((x.entry.committed for x in owners.landings if x.commit.mainline), default=0)
    picks = [x for x in owners.landings if not x.commit.mainline and x.entry.committed >= start]
    relations += backports_by_patch(
        _without_original(picks, relations), owners, repository, runtime
    )
    relations += backports_by_authorship(_without_original(picks, relations), owners)
    relations += backports_by_title(_without_original(picks, relations), owners)
    return [*relations, *declared_reverts(owners)]


def _without_original(picks: Iterable[Landing], relations: Iterable[Relation]) -> list[Landing]:
    explained = _backports(relations)
    return [pick for pick in picks if pick.pr not in explained]


def _backports(relations: Iterable[Relation]) -> set[int]:
    return {relation.pr for relation in relations if relation.kind is RelationKind.BACKPORT_OF}


def _unexplained(worded: Iterable[Relation], history: History) -> list[Relation]:
    """Wording speaks only where git does not."""
    explained = _backports(history.relations)
    placed = explained | {commit.pr for commit in history.commits if commit.mainline}
    return [
        relation
        for relation in worded
        if relation.pr not in placed
        or (relation.kind is RelationKind.SAME_CHANGE and relation.target not in explained)
    ]


def _distinct(relations: Iterable[Relation]) -> tuple[Relation, ...]:
    """Each relation once, with the first basis that was found for it."""
    first: dict[tuple[int, RelationKind, int], Relation] = {}
    for relation in relations:
        ends = relation.pr, relation.target
        if relation.kind is RelationKind.SAME_CHANGE:
            ends = max(ends), min(ends)
        first.setdefault((ends[0], relation.kind, ends[1]), relation)
    return tuple(relation for _, relation in sorted(first.items()))
