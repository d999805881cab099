"""Calling a Go function of a small tree through the evaluator, and through Go itself."""

import json
import os
import re
import shutil
import subprocess
from functools import cache

import pytest

from kb.evaluator.execution import Execution
from kb.evaluator.importer import Importer
from kb.evaluator.scopes import Scope
from kb.evaluator.script import script
from kb.evaluator.values import to_text
from kb.evaluator.workspace import Workspace


def evaluator(tree, folder):
    """A function from a Go expression to its value. Packages are loaded once."""
    execution = Execution()
    package = Importer(Workspace(tree), execution).package_at(folder)

    def value_of(expression):
        execution.restart({})
        scope = Scope(package.script_file("the test", {}))
        script(f"result := {expression}").drive(scope)
        return scope.lookup("result").value

    return value_of


def evaluate(tree, folder, expression):
    result = evaluator(tree, folder)(expression)
    return to_text(result) if isinstance(result, str) else result


@cache
def go_minor():
    if not shutil.which("go"):
        pytest.skip("Go is not installed, so the evaluator is not compared with it")
    version = subprocess.run(["go", "version"], capture_output=True, text=True).stdout
    return int(re.search(r"go1\.(\d+)", version)[1])


def run_go(folder):
    """The JSON that a program prints."""
    go_minor()
    offline = {**os.environ, "GOPROXY": "off", "GOFLAGS": "-buildvcs=false", "GOWORK": "off"}
    done = subprocess.run(
        ["go", "run", "."], cwd=folder, env=offline, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
