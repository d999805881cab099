"""The state of running code: its variables, the stand-ins in force, and the step limit."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from kb.evaluator.errors import LimitError
from kb.evaluator.values import Value, Variable

MAX_STEPS = 10_000
"""Calls and rounds of loops in one run. The shipped rules take fewer than a hundred."""


@dataclass(frozen=True, slots=True)
class StandIn:
    """What a rule runs in place of a function."""

    name: str
    run: Callable[[Sequence[Value]], Value]
    reads_arguments: bool


class Execution:
    def __init__(self, replaced: Sequence[StandIn] = ()) -> None:
        self.variables: dict[tuple[str, str], Variable] = {}
        """The packages' variables, by import path and name."""
        self.chosen_gates: Mapping[str, bool] = {}
        self.consulted_gates: set[str] = set()
        self.entered: dict[tuple[str, str], tuple[int, int]] = {}
        """The lines of each function that has run, by its name and path."""
        self.relied_on: set[str] = set()
        self.total_steps = 0
        self._steps = 0
        self._replaced = {stand_in.name: stand_in for stand_in in replaced}
        self._matches: dict[str, StandIn | None] = {}
        self._library_names: dict[str, set[str]] = defaultdict(set)

    def restart(self, gates: Mapping[str, bool]) -> None:
        """Begin a run in which nothing is left of the one before."""
        self.variables.clear()
        self.chosen_gates = gates
        self.total_steps += self._steps
        self._steps = 0

    def step(self) -> None:
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise LimitError(f"the code has not ended after the limit of {MAX_STEPS:,} steps")

    def stand_in(self, called: str) -> StandIn | None:
        """The rule's stand-in for `a.b.c`: the one named `a.b.c`, `b.c` or `c`."""
        if called not in self._matches:
            parts = called.split(".")
            names = (".".join(parts[start:]) for start in range(len(parts)))
            found = self._matches[called] = next(filter(None, map(self._replaced.get, names)), None)
            if found:
                self.relied_on.add(f"{found.name} is the rule's own")
        return self._matches[called]

    def rely_on(self, import_path: str, name: str) -> None:
        self._library_names[import_path].add(name)

    def stand_ins_used(self) -> list[str]:
        """Everything that took the place of real code, in words."""
        library = (
            f"{path}: {', '.join(sorted(names))}" for path, names in self._library_names.items()
        )
        return sorted([*self.relied_on, *library])
