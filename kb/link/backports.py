"""The originals of cherry-picks, from what their messages say and from the commits they repeat."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ingest.git.messages import SQUASH_NUMBER, NamedPr
from kb.link.essence import Essence, essence
from kb.link.landings import Landing
from kb.link.owners import Owned, Owners
from kb.model.history import Relation, RelationKind

# About three years of pull requests. A number further off is one of another project.
_FARTHEST_ORIGINAL = 30_000
_TITLE_SECONDS = 14 * 24 * 60 * 60
_FEWEST_TITLE_WORDS = 4
# [release-1.26], [1.26][CVE-2023-39325]
_TAGS = re.compile(r"\[[^\[\]]*\]")


def declared_backports(owners: Owners) -> Iterator[Relation]:
    """The backports that branch names and messages declare."""
    for landing in owners.landings:
        named = [m for m in _named_originals(landing, owners) if _is_plausible(m.pr, landing)]
        yield from (_backport(landing, named_pr.pr, named_pr.basis) for named_pr in named)
        if not landing.commit.mainline:
            shas = (sha for entry in landing.members for sha in entry.message.picked_commits)
            sources = filter(None, map(owners.of_commit, shas))
            yield from _repeated(landing, sources, "cherry picked from commit", whole=bool(named))


def backports_by_authorship(picks: Iterable[Landing], owners: Owners) -> Iterator[Relation]:
    """A cherry-pick keeps a commit's subject and author date, even where it meets a conflict."""
    for pick in picks:
        sources = (
            (entry, landing)
            for member in pick.members
            for entry, landing in owners.titled(member.message.title)
            if entry.authored == member.authored
        )
        yield from _repeated(pick, sources, "same subject and author date", whole=False)


def backports_by_title(picks: Sequence[Landing], owners: Owners) -> Iterator[Relation]:
    """Where each branch needs a patch of its own, as for a dependency, only the title repeats."""
    near: dict[Landing, None] = {}
    for pick in picks:
        time = pick.entry.committed
        near |= dict.fromkeys(owners.between(time - _TITLE_SECONDS, time + _TITLE_SECONDS))
    titled: dict[Essence, list[Landing]] = defaultdict(list)
    for landing in near:
        titled[_title(landing)].append(landing)
    for pick in picks:
        if len(title := _title(pick)) >= _FEWEST_TITLE_WORDS:
            apart = {x: abs(x.entry.committed - pick.entry.committed) for x in titled[title]}
            yield from relate(pick, (x for x in apart if apart[x] <= _TITLE_SECONDS), "same title")


def relate(pick: Landing, sources: Iterable[Landing], basis: str) -> Iterator[Relation]:
    """Tie a pick to the landings on other branches that have its change, to master's if any."""
    elsewhere = [s for s in sources if s.pr != pick.pr and not s.holders & pick.holders]
    if originals := [source for source in elsewhere if source.commit.mainline]:
        yield from (_backport(pick, original.pr, basis) for original in originals)
    else:
        yield from (Relation(pick.pr, RelationKind.SAME_CHANGE, s.pr, basis) for s in elsewhere)


def _named_originals(landing: Landing, owners: Owners) -> Iterator[NamedPr]:
    message = landing.entry.message
    if landing.commit.mainline:
        # On master a text that speaks of cherry-picks announces or recalls them.
        yield from (named_pr for named_pr in message.picked if named_pr.basis == "branch name")
        return
    yield from message.picked
    if (match := SQUASH_NUMBER.search(message.title)) and int(match[1]) in owners.prs:
        yield NamedPr(int(match[1]), "squash subject")
    for member in landing.members:
        if not message.picked:
            yield from member.message.picked
        if member.message.pr and len(member.parents) == 1:
            yield NamedPr(member.message.pr, "squash subject")


def _title(landing: Landing) -> Essence:
    return essence(_TAGS.sub("", landing.commit.subject))


def _is_plausible(original: int, landing: Landing) -> bool:
    return 0 < abs(landing.pr - original) <= _FARTHEST_ORIGINAL


def _repeated(
    pick: Landing, sources: Iterable[Owned], basis: str, *, whole: bool
) -> Iterator[Relation]:
    """With `whole`, one commit borrowed from a pull request does not make it an original."""
    taken: dict[Landing, set[str]] = defaultdict(set)
    for entry, landing in sources:
        taken[landing].add(entry.sha)
    return relate(pick, (s for s, shas in taken.items() if not whole or s.share(shas) == 1), basis)


def _backport(pick: Landing, original: int, basis: str) -> Relation:
    return Relation(pick.pr, RelationKind.BACKPORT_OF, original, basis)
