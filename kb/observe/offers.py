"""What the programs offer: flags, subcommands, gates, metrics, served kinds and their fields."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from ingest.declarations.records import Stage
from ingest.programs.help import HelpPage, ListedGate, read_help
from ingest.programs.metrics import read_metrics
from kb.model.subjects import Declaration, Subject
from kb.observe.api import ApiClient
from kb.observe.processes import ProcessGroup

_STAGES = {"ALPHA": Stage.ALPHA, "BETA": Stage.BETA, "": Stage.GA, "DEPRECATED": Stage.DEPRECATED}
_DEEPEST_COMMAND = 6


def help_pages(group: ProcessGroup, program: Path, *words: str) -> Iterator[tuple[str, HelpPage]]:
    """The help of a program and of each subcommand under it, with the command as users type it."""
    command = " ".join([program.name, *words])
    text = group.ask(program, *words, "--help")
    if command == "kubectl":  # its global flags have a page of their own
        text += "\n" + group.ask(program, "options")
    page = read_help(text)
    yield command, page
    if len(words) < _DEEPEST_COMMAND:
        for name in sorted(page.subcommands.keys() - {"help"}):
            yield from help_pages(group, program, *words, name)


def offered_in_help(group: ProcessGroup, program: Path) -> Iterator[Declaration]:
    for command, page in help_pages(group, program):
        for flag in page.flags:
            values = {"deprecated": _text(flag.deprecated)}
            if flag.default is not None:
                values["default"] = flag.default
            yield Declaration(Subject("flag", flag.name, command), values, help=flag.text)
        for name, text in page.subcommands.items():
            yield Declaration(Subject("subcommand", f"{command} {name}", program.name), help=text)
        yield from _gates(page.gates, "kubeadm" if program.name == "kubeadm" else "")


def offered_by_server(api: ApiClient) -> Iterator[Declaration]:
    metrics, gates = read_metrics(api.send("GET", "/metrics").text)
    yield from _gates(gates)
    for metric in metrics:
        values = {"type": metric.type, "labels": ",".join(metric.labels)}
        if metric.stability:
            values["stability"] = metric.stability
        yield Declaration(Subject("metric", metric.name), values, help=metric.text)
    for resource in api.resources:
        if "/" not in resource.name:
            yield Declaration(Subject("served-api", resource.kind, resource.api_version))
    for name, definition in api.get("/openapi/v2")["definitions"].items():
        for key in definition.get("properties", ()):
            yield Declaration(Subject("field", key, name.rpartition(".")[2]))


def _gates(gates: Iterable[ListedGate], owner: str = "") -> Iterator[Declaration]:
    """kb sets no gate, so one that is enabled is enabled by default."""
    for gate in gates:
        if stage := _STAGES.get(gate.stage):
            values = {"stage": str(stage), "default": _text(gate.enabled)}
            yield Declaration(Subject("gate", gate.name, owner), values)


def _text(value: bool) -> str:
    return str(value).lower()
