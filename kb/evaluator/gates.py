"""Feature gates: on or off as the rule chooses, else at the tree's own default."""

from ingest import releases
from ingest.declarations.expressions import Global
from ingest.declarations.gates import find_gates, spec_in_force
from ingest.declarations.scope import Scopes
from kb.evaluator.execution import Execution
from kb.evaluator.functions import Native
from kb.evaluator.scopes import Namespace
from kb.evaluator.values import UnknownValue, Value
from kb.evaluator.workspace import Workspace

GATE_PACKAGE = "k8s.io/apiserver/pkg/util/feature"

_FEATURES_FOLDER = "pkg/features"


class Gates(Namespace):
    """Stands for both the package and its `DefaultFeatureGate`."""

    def __init__(self, workspace: Workspace, execution: Execution) -> None:
        self._workspace, self._execution = workspace, execution
        self._defaults: dict[str, bool | UnknownValue] = {}

    def member(self, name: str) -> Value:
        if name == "DefaultFeatureGate":
            return self
        return Native(name, self._enabled) if name == "Enabled" else UnknownValue(f"feature.{name}")

    def _enabled(self, feature: Value) -> bool | UnknownValue:
        # Without the package that declares the gate's constant, its name is all that is known.
        gate = (
            feature.name.rpartition(".")[2] if isinstance(feature, UnknownValue) else str(feature)
        )
        self._execution.consulted_gates.add(gate)
        if gate in self._execution.chosen_gates:
            return self._execution.chosen_gates[gate]
        if gate not in self._defaults:
            self._defaults[gate] = self._default(gate)
        return self._defaults[gate]

    def _default(self, gate: str) -> bool | UnknownValue:
        minor = releases.minor(self._workspace.tree.release)
        for path, source in self._workspace.package(_FEATURES_FOLDER):
            for entry in find_gates(Scopes(source)):
                spec = spec_in_force(entry, minor) if entry.key == Global("", gate) else None
                if spec and isinstance(spec.default, bool):
                    self._workspace.ask(path)
                    default = str(spec.default).lower()
                    self._execution.relied_on.add(f"gate {gate} has its default, {default}")
                    return spec.default
        return UnknownValue(f"the default of gate {gate}")
