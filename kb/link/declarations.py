"""Gates, flags and metrics as ranges of releases."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from ingest.declarations.changes import Key, State, Step, read_steps
from ingest.declarations.layout import parent
from ingest.git.tree import Tree
from ingest.git.trees import Trees
from ingest.releases import order
from ingest.runtime import Runtime
from kb.model.declarations import DeclarationSpan
from kb.model.locations import Location


def declaration_spans(trees: Trees, runtime: Runtime) -> tuple[DeclarationSpan, ...]:
    """Each state of each gate, flag and metric, with the first and last tree that has it.

    What could not be read changes nothing: a span reaches over the trees in which its package
    lacks a file, and over those in which one of its values cannot be followed.
    """
    timeline = _Timeline()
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
class _Open:
    """A span that has not ended yet."""

    state: State
    first: str
    last_read_at: str | None = None
    """The last rev that showed it, while its package cannot be read."""


class _Timeline:
    def __init__(self) -> None:
        self.incomplete: list[str] = []
        self._open: dict[Key, _Open] = {}
        self._ended: list[DeclarationSpan] = []
        self._in_doubt_since: dict[str | None, str] = {}
        """By folder. None stands for every folder, in trees that cannot even be listed."""
        self._release = self._rev = ""

    def advance(self, tree: Tree, step: Step | None) -> None:
        if step is None:
            self._in_doubt_since.setdefault(None, tree.release)
            self._open = {key: self._unseen(span) for key, span in self._open.items()}
        else:
            self._apply(step, tree.release)
            since = self._in_doubt_since
            self._in_doubt_since = {
                folder: since.get(folder) or since.get(None) or tree.release
                for folder in step.in_doubt
            }
        if step is None or step.in_doubt:
            self.incomplete.append(tree.release)
        self._release, self._rev = tree.release, tree.rev

    def spans(self) -> Iterator[DeclarationSpan]:
        yield from self._ended
        yield from (self._closed(key, span) for key, span in self._open.items())

    def _apply(self, step: Step, release: str) -> None:
        stated = dict(step.stated)
        unseen = [key for key, span in self._open.items() if span.last_read_at]
        gone = {}
        for key in dict.fromkeys([*step.gone, *unseen]):
            if key in self._open and key not in stated:
                if parent(self._open[key].state.path) in step.in_doubt:
                    self._open[key] = self._unseen(self._open[key])
                else:
                    gone[key] = self._open.pop(key)
        for key, state in stated.items():
            earlier = self._open.get(key) or _take_moved(key, state, gone)
            self._open[key] = self._continued(key, earlier, state, release)
        self._ended += (self._closed(key, span) for key, span in gone.items())

    def _continued(self, key: Key, earlier: _Open | None, state: State, release: str) -> _Open:
        if earlier is None:
            since = self._in_doubt_since
            return _Open(state, since.get(parent(state.path)) or since.get(None) or release)
        if _agree(earlier.state.values, state.values):
            return _Open(replace(state, values=earlier.state.values | state.values), earlier.first)
        self._ended.append(self._closed(key, earlier))
        return _Open(state, release)

    def _unseen(self, span: _Open) -> _Open:
        return replace(span, last_read_at=span.last_read_at or self._rev)

    def _closed(self, key: Key, span: _Open) -> DeclarationSpan:
        location = Location(span.last_read_at or self._rev, span.state.path, span.state.line)
        return DeclarationSpan(*key, span.state.values, span.first, self._release, location)


def _agree(earlier: Mapping[str, str], later: Mapping[str, str]) -> bool:
    return all(later.get(name, value) == value for name, value in earlier.items())


def _take_moved(key: Key, state: State, gone: dict[Key, _Open]) -> _Open | None:
    """The span of a flag that has moved, with its help, between a program and a library."""
    for old, span in gone.items():
        if old[:2] == key[:2] and span.state.help == state.help:
            return gone.pop(old)
    return None
