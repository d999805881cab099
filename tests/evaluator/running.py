"""Calling a Go function of a small tree through the evaluator."""

from kb.evaluator.execution import Execution
from kb.evaluator.importer import Importer
from kb.evaluator.scopes import Scope
from kb.evaluator.script import script
from kb.evaluator.values import to_text
from kb.evaluator.workspace import Workspace


def evaluate(tree, folder, expression):
    package = Importer(Workspace(tree), Execution()).package_at(folder)
    scope = Scope(package.script_file("the test", {}))
    script(f"result := {expression}").drive(scope)
    result = scope.lookup("result").value
    return to_text(result) if isinstance(result, str) else result
