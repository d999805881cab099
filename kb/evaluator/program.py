"""One release's code, ready to run: its packages, the stand-ins in force, and the step limit."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from ingest.git.tree import STAGING
from kb.evaluator import calls, control, literals, stand_ins  # noqa: F401 (they register syntax)
from kb.evaluator.errors import LimitError
from kb.evaluator.gates import GATE_PACKAGE, Gates
from kb.evaluator.packages import Package
from kb.evaluator.scopes import Namespace
from kb.evaluator.values import Unknown, Value, Variable
from kb.evaluator.workspace import LOOP_VARIABLES, Workspace

MAX_STEPS = 10_000
"""Calls and rounds of loops in one run. The shipped rules take fewer than a hundred."""

_MAIN_MODULE = "k8s.io/kubernetes/"


@dataclass(frozen=True, slots=True)
class StandIn:
    """What a rule runs in place of a function."""

    name: str
    run: Callable[[Sequence[Value]], Value]
    reads_arguments: bool


class Program:
    def __init__(self, workspace: Workspace, replaced: Sequence[StandIn] = ()) -> None:
        self.workspace = workspace
        self.gates = Gates(self)
        self.variables: dict[tuple[Package, str], Variable] = {}
        self.entered: dict[tuple[str, str], tuple[int, int]] = {}
        """The lines of each function that has run, by its name and path."""
        self.relied_on: set[str] = set()
        self.total_steps = 0
        self._steps = 0
        self._replaced = {stand_in.name: stand_in for stand_in in replaced}
        self._matches: dict[str, StandIn | None] = {}
        self._packages: dict[str, Package] = {}
        self._library_names: dict[str, set[str]] = defaultdict(set)

    def restart(self, gates: Mapping[str, bool]) -> None:
        """Begin a run in which nothing is left of the one before."""
        self.variables.clear()
        self.gates.chosen = gates
        self.total_steps += self._steps
        self._steps = 0

    def step(self) -> None:
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise LimitError(f"the code has not ended after the limit of {MAX_STEPS:,} steps")

    @cached_property
    def fresh_loop_variables(self) -> bool:
        """From Go 1.22, each round of a loop has variables of its own."""
        return bool(self.workspace.ask(LOOP_VARIABLES))

    def package_at(self, folder: str) -> Package:
        staged = folder.startswith(STAGING)
        return self._package(folder.removeprefix(STAGING) if staged else _MAIN_MODULE + folder)

    def imported(self, path: str) -> Namespace | Unknown:
        if path == GATE_PACKAGE:
            return self.gates
        if stand_ins.is_inert(path):
            self.relied_on.add("logging, metrics, tracing and contexts do nothing")
            return Unknown(path.rpartition("/")[2], inert=True)
        return self._package(path)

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

    def _package(self, path: str) -> Package:
        if path not in self._packages:
            self._packages[path] = Package(self, path, self._folder(path))
        return self._packages[path]

    def _folder(self, path: str) -> str:
        """Where the tree keeps a package. Vendored code and Go's own library are not read."""
        if path.startswith(_MAIN_MODULE):
            return path.removeprefix(_MAIN_MODULE)
        return STAGING + path if path.startswith("k8s.io/") else ""
