"""Declarations as ranges of releases."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from ingest.declarations.records import Place
from ingest.git.tree import Tree
from ingest.git.trees import Trees
from ingest.releases import order
from ingest.runtime import Runtime
from kb.evidence.steps import Step, UnfollowedCall, read_steps
from kb.kinds import all_kinds
from kb.model.declarations import DeclarationSpan
from kb.model.locations import Location
from kb.model.subjects import Declaration, Subject


def declaration_spans(trees: Trees, runtime: Runtime) -> tuple[DeclarationSpan, ...]:
    """The spans of the kinds that have a timeline."""
    return tuple(filter(has_timeline, all_spans(trees, runtime)))


def has_timeline(span: DeclarationSpan) -> bool:
    return span.kind in all_kinds() and bool(all_kinds()[span.kind].title)


def all_spans(trees: Trees, runtime: Runtime) -> tuple[DeclarationSpan, ...]:
    """Each state of each subject that is stored, with the first and last tree that has it.

    What could not be read changes nothing: a span reaches over the trees in which its package
    lacks a file, in which it may lie behind a call that kb cannot follow, and in which one of its
    values is unknown.
    """
    timeline = _SpanBuilder()
    for tree, step in read_steps(trees, runtime):
        timeline.advance(tree, step)
    if timeline.incomplete:
        runtime.reporter.warn(
            f"the clone lacks Go files of {len(timeline.incomplete)} of {len(trees)} releases, "
            f"such as {timeline.incomplete[-1]}; changes to what those files declare are not shown."
        )
    spans = timeline.spans()
    return tuple(sorted(spans, key=lambda s: (s.kind, s.name, s.component, order(s.first))))


@dataclass(frozen=True)
class _OpenSpan:
    """A span that has not ended yet."""

    declaration: Declaration
    first: str
    last_read_at: str | None = None
    """The last rev that showed it, while its package cannot be read."""
    hidden_by: frozenset[UnfollowedCall] = frozenset()
    """The calls that appeared as it vanished."""


class _SpanBuilder:
    def __init__(self) -> None:
        self.incomplete: list[str] = []
        self._open: dict[Subject, _OpenSpan] = {}
        self._ended: list[DeclarationSpan] = []
        self._in_doubt_since: dict[str | None, str] = {}
        """By folder. None stands for every folder, in trees that cannot even be listed."""
        self._unfollowed_since: dict[UnfollowedCall, str] = {}
        self._release = self._rev = ""

    def advance(self, tree: Tree, step: Step | None) -> None:
        if step is None:
            self._in_doubt_since.setdefault(None, tree.release)
            self._open = {subject: self._unseen(span) for subject, span in self._open.items()}
        else:
            self._apply(step, tree.release)
            since = self._in_doubt_since
            self._in_doubt_since = {
                folder: since.get(folder) or since.get(None) or tree.release
                for folder in step.in_doubt
            }
            began = self._unfollowed_since
            self._unfollowed_since = {c: began.get(c, tree.release) for c in step.unfollowed}
        if step is None or step.in_doubt:
            self.incomplete.append(tree.release)
        self._release, self._rev = tree.release, tree.rev

    def spans(self) -> Iterator[DeclarationSpan]:
        yield from self._ended
        yield from (self._closed(subject, span) for subject, span in self._open.items())

    def _apply(self, step: Step, release: str) -> None:
        stated = {found.subject: found for found in step.stated}
        unseen = [subject for subject, span in self._open.items() if span.last_read_at]
        appeared = step.unfollowed - self._unfollowed_since.keys()
        for subject in dict.fromkeys([*step.gone, *unseen]):
            if subject in self._open and subject not in stated:
                span = self._open.pop(subject)
                hiding = span.hidden_by & step.unfollowed
                hiding |= {call for call in appeared if call.may_hide(subject)}
                if hiding or span.declaration.folder in step.in_doubt:
                    self._open[subject] = replace(self._unseen(span), hidden_by=hiding)
                else:
                    self._ended.append(self._closed(subject, span))
        vanished = self._unfollowed_since.keys() - step.unfollowed
        for subject, declaration in stated.items():
            if earlier := self._open.get(subject):
                self._open[subject] = self._continued(subject, earlier, declaration, release)
            else:
                first = self._first_possible(declaration, vanished) or release
                self._open[subject] = _OpenSpan(declaration, first)

    def _first_possible(self, new: Declaration, vanished: Iterable[UnfollowedCall]) -> str | None:
        """Since when a subject that is seen for the first time may have been there unseen."""
        since = [self._unfollowed_since[call] for call in vanished if call.may_hide(new.subject)]
        since += filter(None, map(self._in_doubt_since.get, (new.folder, None)))
        return min(since, key=order, default=None)

    def _continued(
        self, subject: Subject, earlier: _OpenSpan, declaration: Declaration, release: str
    ) -> _OpenSpan:
        if _agree(earlier.declaration.values, declaration.values):
            return _OpenSpan(
                replace(declaration, values=earlier.declaration.values | declaration.values),
                earlier.first,
            )
        self._ended.append(self._closed(subject, earlier))
        return _OpenSpan(declaration, release)

    def _unseen(self, span: _OpenSpan) -> _OpenSpan:
        return replace(span, last_read_at=span.last_read_at or self._rev)

    def _closed(self, subject: Subject, span: _OpenSpan) -> DeclarationSpan:
        place = span.declaration.place or Place("", 0)
        location = Location(span.last_read_at or self._rev, place.path, place.line)
        return DeclarationSpan(
            subject.kind,
            subject.name,
            subject.owner,
            span.declaration.values,
            span.first,
            self._release,
            location,
        )


def _agree(earlier: Mapping[str, str], later: Mapping[str, str]) -> bool:
    return all(later.get(name, value) == value for name, value in earlier.items())
