"""One release's code, ready to run: the package behind each import."""

from ingest.git.tree import STAGING
from kb.evaluator import calls, literals, loops, stand_ins  # noqa: F401 (they register syntax)
from kb.evaluator.execution import Execution
from kb.evaluator.gates import GATE_PACKAGE, Gates
from kb.evaluator.packages import Package
from kb.evaluator.scopes import Namespace
from kb.evaluator.values import UnknownValue
from kb.evaluator.workspace import Workspace


class Importer:
    def __init__(self, workspace: Workspace, execution: Execution) -> None:
        self._workspace, self._execution = workspace, execution
        self._gates = Gates(workspace, execution, self.imported)
        self._packages: dict[str, Package] = {}

    def package_at(self, folder: str) -> Package:
        if folder.startswith(STAGING):
            return self._package(folder.removeprefix(STAGING))
        return self._package(f"k8s.io/kubernetes/{folder}")

    def imported(self, path: str) -> Namespace | UnknownValue:
        if path == GATE_PACKAGE:
            return self._gates
        if stand_ins.is_inert(path):
            self._execution.relied_on.add("logging, metrics, tracing and contexts do nothing")
            if path not in stand_ins.library():
                return UnknownValue(path.rpartition("/")[2], inert=True)
        return self._package(path)

    def _package(self, path: str) -> Package:
        if path not in self._packages:
            self._packages[path] = Package(path, self._workspace, self._execution, self.imported)
        return self._packages[path]
