"""The manual's recipes, run on the sample."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from tests.building import run_kb

PAGE = Path(__file__).parents[1] / "docs" / "recipes.md"
EXAMPLES = PAGE.read_text() + PAGE.with_name("upgrades.md").read_text()
COMMANDS = re.findall(r"```console\n\$ kb (.*?)\n(.*?)```", EXAMPLES, re.DOTALL)


def test_python_recipes(sample_folder, monkeypatch):
    monkeypatch.chdir(sample_folder.parent)
    result = doctest.testfile(str(PAGE), module_relative=False, optionflags=doctest.ELLIPSIS)
    assert result.attempted > 10
    assert not result.failed


@pytest.mark.parametrize(("command", "shown"), COMMANDS, ids=[command for command, _ in COMMANDS])
def test_shell_recipes(sample_folder, command, shown):
    printed = run_kb(*shlex.split(command), cwd=sample_folder.parent).stdout
    assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed
