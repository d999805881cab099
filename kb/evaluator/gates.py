"""Feature gates: on or off as the rule chooses, else at the tree's own default."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from ingest import releases
from ingest.declarations.expressions import Global
from ingest.declarations.gates import find_gates, spec_in_force
from ingest.declarations.scope import Scopes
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
        workspace = self._program.workspace
        minor = releases.minor(workspace.tree.release)
        for path, source in workspace.package(_FEATURES_FOLDER):
            for entry in find_gates(Scopes(source)):
                spec = spec_in_force(entry, minor) if entry.key == Global("", gate) else None
                if spec and isinstance(spec.default, bool):
                    workspace.ask(path)
                    default = str(spec.default).lower()
                    self._program.relied_on.add(f"gate {gate} has its default, {default}")
                    return spec.default
        return Unknown(f"the default of gate {gate}")
