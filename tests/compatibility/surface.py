"""What kb offers to other programs, as lines of text: one for each name, option, field and route.

To record what a release offers, run this file with that release installed:

    python surface.py FOLDER_OF_ITS_SAMPLE_BUILD > surface.txt
"""

import dataclasses
import inspect
import json
import pkgutil
import sys
import tempfile
from enum import Enum, EnumType
from pathlib import Path
from typing import get_args

import typer
from typer.testing import CliRunner

import kb
from kb.cli.app import app
from kb.sample.repository import build_sample

SHOWN_IN_THE_MANUAL = (
    "kb.model.findings.Finding",
    "kb.model.findings.Severity",
    "kb.sample.repository.build_sample",
    "ingest.cache.Cache.shelf",
)
QUESTIONS = (
    "about",
    "releases",
    "distributions",
    "rule_statements",
    "trace(131)",
    "trace(150)",
    "contains(150, 'v1.24.2')",
    "diff('v1.22.1', 'v1.24.2')",
    "diff('v1.22.1', 'v1.23.0')",
    "search('pods')",
    "release('v1.24.2')",
    "rule('endpoint-filter')",
    "symbol('ShouldPodBeInEndpoints')",
    "gate('ProbeHandoff')",
    "coverage()",
    "claims()",
    "declarations()",
    "passages()",
    "spreads()",
)
READING_COMMANDS = (
    "findings",
    "trace 131",
    "trace 150 --at v1.24.2",
    "contains 150 v1.24.2",
    "diff v1.22.1 v1.24.2",
    "diff v1.22.1 v1.23.0",
    "search pods",
    "rules",
    "rules endpoint-filter",
    "symbol ShouldPodBeInEndpoints",
    "gate ProbeHandoff",
    "flag --max-parallel-pulls",
    "coverage",
    "export",
)
_DEEPEST = 3


def python_names():
    """Exported and documented names, with their members and arguments."""
    for name in (*(f"kb.{name}" for name in kb.__all__), *SHOWN_IN_THE_MANUAL):
        value = pkgutil.resolve_name(name)
        yield name
        if inspect.isfunction(value) or dataclasses.is_dataclass(value):
            yield from _arguments(name, value)
        for member in _public(value) if inspect.isclass(value) else ():
            found = getattr(value, member)
            yield f"{name}.{member}{f' = {found.value}' if isinstance(found, Enum) else ''}"
            if inspect.isfunction(found) or inspect.ismethod(found):
                yield from _arguments(f"{name}.{member}", found)


def python_answers(folder):
    """The attributes of what a knowledge base answers, whatever their classes are called."""
    with kb.load(folder) as base:
        for question in QUESTIONS:
            answer = eval(f"base.{question}", {"base": base})
            yield from _attributes(f"base.{question.partition('(')[0]}", answer, _DEEPEST)
        for _, data in base.graph.nodes(data=True):
            yield from (f"graph node {data['kind']} has {key}" for key in data)
        for *_, data in base.graph.edges(data=True):
            yield from (f"graph edge {data['relation']} has {key}" for key in data)


def command_options():
    top = typer.main.get_command(app)
    for name, command in {"": top, **top.commands}.items():
        yield f"kb {name}".strip()
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        for each in command.params:
            spellings = [f"argument {arguments.index(each)}"] if each in arguments else each.opts
            for spelling in spellings:
                start = " ".join(["kb", *name.split(), spelling])
                yield start
                yield from [f"{start} is required"] if each.required else []
                yield from [f"{start} repeats"] if each.multiple or each.nargs < 0 else []
                yield from (f"{start} {choice}" for choice in _choices(each))


def json_fields(folder):
    """Of the reading commands on a stored knowledge base, and of the others on the sample."""
    for command in READING_COMMANDS:
        yield from _fields_of(*command.split(), "--kb", folder)
    with tempfile.TemporaryDirectory() as scratch:
        notes = Path(kb.__file__).with_name("sample") / "changelogs/CHANGELOG-1.24.md"
        sample = build_sample(Path(scratch) / "sample.git")
        yield from _fields_of("notes", notes, "--jobs=1")
        yield from _fields_of("check", notes, "--repo", sample, "--release=v1.24.1", "--jobs=1")
        yield from _fields_of("build", "--no-site", "--out", scratch, "--jobs=1")
        yield from _fields_of("baseline", f"{scratch}/b.toml", "--reason=Known", "--kb", folder)


def routes(folder):
    pages = [*(folder / "html").rglob("index.html"), *(folder / "html").rglob("feed.xml")]
    return (f"route {page.relative_to(folder / 'html').as_posix()}" for page in pages)


def _choices(option):
    """The values of the enum, or the optional enum, that an option takes."""
    annotation = option.type_descriptor.annotation
    enums = [each for each in (annotation, *get_args(annotation)) if isinstance(each, EnumType)]
    return [member.value for enum in enums for member in enum]


def _public(value):
    """Without what a class inherits from Python's own, which differs between its versions."""
    inherited = {*dir(str), *dir(Exception)} if issubclass(value, str | Exception) else set()
    return [name for name in dir(value) if not name.startswith("_") and name not in inherited]


def _arguments(name, function):
    for position, each in enumerate(inspect.signature(function).parameters.values()):
        yield f"{name}({each.name})"
        if each.kind is not each.KEYWORD_ONLY:
            yield f"{name}({each.name}) at {position}"
        if each.default is each.empty:
            yield f"{name}({each.name}) is required"


def _attributes(path, value, depth):
    if isinstance(value, list | tuple):
        for item in value:
            yield from _attributes(f"{path}[]", item, depth)
    elif dataclasses.is_dataclass(value) and depth:
        for name in _public(type(value)):
            yield f"{path}.{name}"
            if name in {field.name for field in dataclasses.fields(value)}:
                yield from _attributes(f"{path}.{name}", getattr(value, name), depth - 1)


def _fields_of(command, *arguments):
    done = CliRunner().invoke(app, [command, *map(str, arguments), "--format=json"])
    assert done.stdout, (command, done.exception)
    return _fields(f"json of {command} ", json.loads(done.stdout))


def _fields(path, value):
    if isinstance(value, list):
        for item in value:
            yield from _fields(f"{path}[]", item)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}.{key}"
            yield from _fields(f"{path}.{key}", item)


if __name__ == "__main__":
    built = Path(sys.argv[1])
    parts = python_names(), python_answers(built), command_options(), json_fields(built)
    print("\n".join(sorted(set(routes(built)).union(*parts))))
