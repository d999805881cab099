"""How gates, flags and metrics differ from each tree to the next."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ingest import releases
from ingest.cache import digest
from ingest.declarations.index import READERS, index_at
from ingest.declarations.layout import CORE_GATES
from ingest.declarations.package import Contents
from ingest.declarations.records import WILDCARD, Place
from ingest.declarations.values import Value, as_typed
from ingest.git.tree import MissingObjectError, Tree
from ingest.runtime import Runtime

Key = tuple[str, str, str]
"""Kind, name and component."""


@dataclass(frozen=True, slots=True)
class State:
    values: dict[str, str]
    """Only those that are known."""
    path: str
    line: int
    help: str = ""


@dataclass(frozen=True, slots=True)
class Step:
    """From one tree to the next."""

    stated: tuple[tuple[Key, State], ...]
    """What is new, or differs in any way."""
    gone: tuple[Key, ...]
    in_doubt: frozenset[str] = frozenset()
    """The packages that lack a file. Nothing of theirs is stated."""


def read_steps(trees: Iterable[Tree], runtime: Runtime) -> Iterator[tuple[Tree, Step | None]]:
    """Each tree with the step that leads to it; None when the clone cannot list its files.

    Steps are cached by their two ends, so a new release costs the two steps beside it.
    """
    shelf = runtime.cache.shelf("declaration-steps", Step, *READERS)
    snapshots = _Snapshots(runtime)
    previous: Tree | None = None
    was_whole = True
    for tree in trees:
        key = digest(*(_identity(end) for end in (previous, tree) if end))
        step = shelf.get([key]).get(key) if was_whole else None
        if step is None:
            try:
                step = snapshots.step(previous, tree)
            except MissingObjectError:
                yield tree, None
                previous = None  # so that the next step states everything anew
                continue
            if was_whole and not step.in_doubt:
                shelf.put({key: step})
        yield tree, step
        previous, was_whole = tree, not step.in_doubt


class _Snapshots:
    """Keeps the states of the last tree, and of each package that has not changed since."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._tree: Tree | None = None
        self._states: dict[Key, State] = {}
        self._in_doubt: frozenset[str] = frozenset()
        self._by_package: dict[str, tuple[Contents, list[tuple[Key, State]]]] = {}

    def step(self, previous: Tree | None, tree: Tree) -> Step:
        if previous and previous != self._tree:
            self._move_to(previous)
        before = self._states if previous else {}
        self._move_to(tree)
        stated = (entry for entry in self._states.items() if before.get(entry[0]) != entry[1])
        gone = (key for key in before if key not in self._states)
        return Step(tuple(stated), tuple(gone), self._in_doubt)

    def _move_to(self, tree: Tree) -> None:
        index = index_at(tree, self._runtime)
        self._tree, self._in_doubt = tree, frozenset(index.in_doubt())
        found: dict[Key, list[State]] = {}
        for folder, package in sorted(index.packages.items()):
            if folder not in self._by_package or self._by_package[folder][0] is not package:
                self._by_package[folder] = package, list(_states(package))
            for key, state in self._by_package[folder][1] if folder not in self._in_doubt else ():
                found.setdefault(key, []).append(state)
        self._states = {key: _as_one(states) for key, states in found.items()}


def _identity(tree: Tree) -> str:
    """All that a tree's declarations depend on: the minor chooses among a gate's specs."""
    return f"{tree.commit} {releases.minor_name(tree.release)} {tree.mirror}"


def _states(package: Contents) -> Iterator[tuple[Key, State]]:
    for gate in package.gates:
        values = {"stage": gate.stage, "default": gate.default, "locked": gate.locked}
        yield ("gate", gate.name, gate.component), _state(values, gate.place)
    for flag in package.flags:
        if WILDCARD not in flag.name:
            state = _state(
                {"default": flag.default, "deprecated": flag.deprecated}, flag.place, flag.usage
            )
            yield ("flag", flag.name, flag.component), state
    for metric in package.metrics:
        if WILDCARD not in metric.name:
            measured: dict[str, Value] = {
                "type": metric.type or None,
                "labels": metric.labels and tuple(sorted(metric.labels)),
                "stability": metric.stability,
                "deprecated": metric.deprecated_in is not None,
            }
            yield ("metric", metric.name, ""), _state(measured, metric.place)


def _state(values: Mapping[str, Value], place: Place, help: str = "") -> State:
    known = {name: typed for name, v in values.items() if (typed := as_typed(v)) is not None}
    return State(known, place.path, place.line, help)


def _as_one(states: Sequence[State]) -> State:
    """The core's entry for a gate that libraries list too; else what all declarations agree on."""
    if len(states) == 1:
        return states[0]
    first = min(states, key=lambda state: not state.path.startswith(CORE_GATES))
    if first.path.startswith(CORE_GATES):
        return first
    agreed = {
        name: value
        for name, value in first.values.items()
        if all(state.values.get(name) == value for state in states)
    }
    return State(agreed, first.path, first.line, first.help)
