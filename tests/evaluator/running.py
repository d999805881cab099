"""Calling a Go function of a small tree through the evaluator."""

from kb.evaluator.packages import File
from kb.evaluator.program import Program
from kb.evaluator.scopes import Scope
from kb.evaluator.script import script
from kb.evaluator.values import to_text
from kb.evaluator.workspace import Workspace


def evaluate(tree, folder, expression):
    program = Program(Workspace(tree))
    scope = Scope(File(program.package_at(folder), "the test", {}, is_script=True))
    script(f"result := {expression}").drive(scope)
    result = scope.lookup("result").value
    return to_text(result) if isinstance(result, str) else result
