"""Feature gates: on or off as the rule chooses, else at the tree's own default."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from tree_sitter import Node

from ingest.go.syntax import text
from kb.evaluator.compiler import child, children
from kb.evaluator.functions import Native
from kb.evaluator.scopes import Namespace
from kb.evaluator.values import Unknown, Value

if TYPE_CHECKING:
    from kb.evaluator.program import Program

GATE_PACKAGE = "k8s.io/apiserver/pkg/util/feature"

_FEATURES_FOLDER = "pkg/features"


class Gates(Namespace):
    """Stands for both the package and its `DefaultFeatureGate`."""

    def __init__(self, program: "Program") -> None:
        self.chosen: Mapping[str, bool] = {}
        self.consulted: set[str] = set()
        self._program = program
        self._defaults: dict[str, bool | Unknown] = {}

    def member(self, name: str) -> Value:
        if name == "DefaultFeatureGate":
            return self
        return Native(name, self._enabled) if name == "Enabled" else Unknown(f"feature.{name}")

    def _enabled(self, feature: Value) -> bool | Unknown:
        # Without the package that declares the gate's constant, its name is all that is known.
        gate = feature.name.rpartition(".")[2] if isinstance(feature, Unknown) else str(feature)
        self.consulted.add(gate)
        if gate in self.chosen:
            return self.chosen[gate]
        if gate not in self._defaults:
            self._defaults[gate] = self._default(gate)
        return self._defaults[gate]

    def _default(self, gate: str) -> bool | Unknown:
        for path, source in self._program.workspace.package(_FEATURES_FOLDER):
            entries = _keyed(source.root, gate) if f"{gate}:".encode() in source.content else ()
            # A versioned gate lists its stages oldest first.
            defaults = [text(value) for entry in entries for value in _keyed(entry, "Default")]
            if defaults and defaults[-1] in ("true", "false"):
                self._program.workspace.ask(path)
                self._program.relied_on.add(f"gate {gate} has its default, {defaults[-1]}")
                return defaults[-1] == "true"
        return Unknown(f"the default of gate {gate}")


def _keyed(node: Node, key: str) -> Iterator[Node]:
    """The value of each `key: value` below a node."""
    for part in children(node):
        if part.type == "keyed_element":
            if text(child(part, "key")) == key:
                yield child(part, "value")
        elif key in text(part):
            yield from _keyed(part, key)
