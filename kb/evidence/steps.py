"""How the declarations that have timelines differ from each tree to the next."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ingest.cache import digest
from ingest.declarations.records import WILDCARD
from ingest.git.tree import MissingObjectError, Tree
from ingest.runtime import Runtime
from kb.evidence.tree import INCOMPLETE, READERS, TreeSource
from kb.kinds import all_kinds, timeline_kinds
from kb.kinds.shared.commands import is_within
from kb.kinds.shared.kind import SubjectKind
from kb.model.declarations import GAP_KIND
from kb.model.subjects import Declaration, Subject


class UnfollowedCall(NamedTuple):
    """A call that may give an owner, or the commands below it, subjects that are not listed."""

    kind: str
    owner: str
    call: str

    def may_hide(self, subject: Subject) -> bool:
        return subject.kind == self.kind and is_within(subject.owner, self.owner)


@dataclass(frozen=True, slots=True)
class Step:
    """From one tree to the next."""

    stated: tuple[Declaration, ...]
    """What is new, or differs in any way."""
    gone: tuple[Subject, ...]
    in_doubt: frozenset[str] = frozenset()
    """The packages that lack a file. Nothing of theirs is stated."""
    unfollowed: frozenset[UnfollowedCall] = frozenset()


def read_steps(trees: Iterable[Tree], runtime: Runtime) -> Iterator[tuple[Tree, Step | None]]:
    """Each tree with the step that leads to it; None when the clone cannot list its files.

    Steps are cached by their two ends, so a new release costs the two steps beside it.
    """
    shelf = runtime.cache.shelf("declaration-steps", Step, *READERS)
    previous: TreeSource | None = None
    was_whole = True
    for tree in trees:
        source = TreeSource(tree, runtime)
        key = digest(*(end.cache_key for end in (previous, source) if end))
        step = shelf.get([key]).get(key) if was_whole else None
        if step is None:
            try:
                step = _step(previous, source)
            except MissingObjectError:
                yield tree, None
                previous = None  # so that the next step states everything anew
                continue
            if was_whole and not step.in_doubt:
                shelf.put({key: step})
        yield tree, step
        previous, was_whole = source, not step.in_doubt


def _step(previous: TreeSource | None, source: TreeSource) -> Step:
    before = _declared(previous) if previous else {}
    after = _declared(source)
    stated = (found for subject, found in after.items() if before.get(subject) != found)
    gone = (subject for subject in before if subject not in after)
    unfollowed = frozenset(
        UnfollowedCall(kind.name, owner, call)
        for kind in timeline_kinds()
        for owner, calls in kind.unfollowed(source.code).items()
        for call in calls
    )
    return Step(tuple(stated), tuple(gone), source.code.folders_in_doubt, unfollowed)


def _declared(source: TreeSource) -> dict[Subject, Declaration]:
    by_subject = defaultdict(list)
    for kind in (kind for kind in all_kinds().values() if kind.title or kind.is_stored):
        for gap in _gaps(source, kind):
            by_subject[gap.subject].append(gap)
        for name, declarations in source.listing(kind.name).items():
            for found in declarations:
                if WILDCARD not in name and found.folder not in source.code.folders_in_doubt:
                    by_subject[found.subject].append(found)
    return {subject: _agreed(declarations) for subject, declarations in by_subject.items()}


def _gaps(source: TreeSource, kind: SubjectKind) -> Iterator[Declaration]:
    """That a kind was read, and the owners of which some subjects may have been missed."""
    code = source.code
    general = INCOMPLETE if code.folders_in_doubt else kind.gap(code, "")
    owners = {found.owner for named in source.listing(kind.name).values() for found in named}
    for owner in sorted({"", *owners}):
        reason = INCOMPLETE if code.folders_in_doubt else kind.gap(code, owner)
        if not owner or reason != general:
            subject = Subject(GAP_KIND, kind.name, owner)
            yield Declaration(subject, {"reason": reason or ""}, help=owner)


def _agreed(declarations: Sequence[Declaration]) -> Declaration:
    """A subject that is declared in several places, with the values that all of them give it."""
    first, *others = declarations
    values = {
        key: value
        for key, value in first.values.items()
        if all(other.values.get(key) == value for other in others)
    }
    return replace(first, values=values) if others else first
