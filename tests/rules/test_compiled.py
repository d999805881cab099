"""The evaluator's cases on recent trees, against what the compiled code returns.

Each Go file in `compiled/` joins the package that its first line names, as a test. It gets only the
inputs, and runs the real code on Kubernetes' own fake clients, with none of a rule's stand-ins.
"""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from ingest.git.repository import Repository
from ingest.git.trees import Trees, read_trees
from ingest.runtime import Runtime
from kb.replay.worktree import WorkTree, list_files
from kb.rules.run import run_rules
from tests.conftest import real_data
from tests.verify.rule_notes import RULES

DRIVERS = Path(__file__).parent / "compiled"
COMPARED = (
    "endpoint-conditions",
    "endpoint-filter",
    "eviction-budget",
    "pinned-images",
    "publish-not-ready",
    "readiness-while-terminating",
)


def check_out_with_drivers(tree, root):
    """The packages that got a driver. Tests of their own stay only where it uses them."""
    files = list_files(tree.repository, tree.commit)
    WorkTree(tree.repository, root).switch(files)
    shared, packages = (DRIVERS / "cases.go").read_text(), []
    for driver in (file.read_text() for file in DRIVERS.iterdir() if file.name != "cases.go"):
        folder, own_tests, name = re.match(r"// ([^,\n]+)(.*)\npackage (\w+)", driver).groups()
        if not own_tests:
            for file in (root / folder).glob("*_test.go"):
                file.unlink()
        (root / folder / "kb_test.go").write_text(driver)
        (root / folder / "kb_cases_test.go").write_text(shared.replace("PACKAGE", name))
        packages.append(f"./{folder}")
    return packages


@pytest.mark.parametrize("release", ["v1.33.4", "v1.36.3"])
def test_cases_equal_what_the_compiled_code_returns(recent_repo, tmp_path, release):
    go = real_data("KB_RECENT_GO", "a `go` of 1.26 or later, to compile parts of Kubernetes with")
    with Repository(recent_repo) as repository, Runtime() as runtime:
        tree = read_trees(repository).get(release)
        results = run_rules([RULES[name] for name in COMPARED], Trees(repository, [tree]), runtime)
        packages = check_out_with_drivers(tree, tmp_path / "source")
    parts = {}
    for result in results:
        for case in result.cases:
            parts.setdefault(f"{result.rule}.{case.part}", []).append(case)
    for part, cases in parts.items():
        (tmp_path / f"{part}.inputs").write_text(json.dumps([case.inputs for case in cases]))

    settings = {"KB_CASES": str(tmp_path), "CGO_ENABLED": "0", "GOTOOLCHAIN": "local"}
    quickly = ["-trimpath", "-vet=off", "-gcflags=all=-N -l -dwarf=false", "-ldflags=-s -w"]
    command = [go, "test", *quickly, "-count=1", "-run=^TestKb$", *packages]
    subprocess.run(command, cwd=tmp_path / "source", env=os.environ | settings, check=True)

    assert sum(map(len, parts.values())) == 1373
    for part, cases in parts.items():
        compiled = json.loads((tmp_path / f"{part}.results").read_text())
        spelt = [{k: "unset" if v is None else v for k, v in row.items()} for row in compiled]
        assert [case.actual for case in cases] == spelt, part
