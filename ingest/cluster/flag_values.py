"""A flag, and the gates, plugins, versions and labels that its value names."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from ingest.cluster.records import Found, Setting, UnreadPart
from ingest.declarations.labels import WELL_KNOWN_KEY

_PLACEHOLDER = re.compile(r"[$%]|\{\{")
_EVERY_GATE = ("AllAlpha", "AllBeta")
# What Go's strconv.ParseBool and YAML 1.1 take for true.
_TRUE = ("1", "t", "true", "y", "yes", "on")

_ItemReader = Callable[[str, str, int], Iterator[Setting]]
"""From the program, one item of a flag's value, and the line."""


def flag_settings(owner: str, flag: str, value: str, line: int) -> Iterator[Found]:
    flag = flag.replace("_", "-")  # as every program does before it parses
    yield Setting("flag", flag, owner, line)
    program = owner.partition(" ")[0]
    if read := _READERS.get((program, flag)) or _READERS.get(("", flag)):
        for item in filter(None, (item.strip(" \t\n\\\"'") for item in value.split(","))):
            if _PLACEHOLDER.search(item):
                yield UnreadPart(line, f"a part of the value of {flag} is only known when it runs")
            else:
                yield from read(program, item, line)


def gate_setting(program: str, name: str, state: str, line: int) -> Iterator[Setting]:
    if name not in _EVERY_GATE:
        owner = "kubeadm" if program == "kubeadm" else ""
        yield Setting("gate", name, owner, line, "true" if state.lower() in _TRUE else "false")


def _gate(program: str, item: str, line: int) -> Iterator[Setting]:
    name, _, state = item.partition("=")
    return gate_setting(program, name.strip().removeprefix("kube:"), state.strip(), line)


def _admission_plugin(_: str, item: str, line: int) -> Iterator[Setting]:
    yield Setting("admission-plugin", item, "", line)


def _group_version(_: str, item: str, line: int) -> Iterator[Setting]:
    """`batch/v2alpha1=true`, or one resource of it. `api/all` and its like name no version."""
    steps = item.partition("=")[0].split("/")
    if len(steps) > 1 and steps[0] != "api":
        yield Setting("api", "/".join(steps[:2]), "", line)


def _audit_version(_: str, item: str, line: int) -> Iterator[Setting]:
    """Audit events are written in the versions in which the policy can be."""
    yield Setting("config-version", "Policy", item, line)


def _choice(option: str, _: str, item: str, line: int) -> Iterator[Setting]:
    if item != "external":
        yield Setting("choice", item, option, line)


def _label(_: str, item: str, line: int) -> Iterator[Setting]:
    if key := WELL_KNOWN_KEY.match(item):
        yield Setting("label", key[0], "", line)


_READERS: dict[tuple[str, str], _ItemReader] = {
    ("", "--feature-gates"): _gate,
    ("kube-apiserver", "--admission-control"): _admission_plugin,
    ("kube-apiserver", "--enable-admission-plugins"): _admission_plugin,
    ("kube-apiserver", "--disable-admission-plugins"): _admission_plugin,
    ("kube-apiserver", "--runtime-config"): _group_version,
    ("kube-apiserver", "--audit-log-version"): _audit_version,
    ("kube-apiserver", "--audit-webhook-version"): _audit_version,
    ("kube-apiserver", "--authorization-mode"): partial(_choice, "authorization mode"),
    ("kube-controller-manager", "--cloud-provider"): partial(_choice, "cloud provider"),
    ("kubelet", "--cloud-provider"): partial(_choice, "cloud provider"),
    ("kubelet", "--node-labels"): _label,
    ("kubelet", "--register-with-taints"): _label,
    ("kube-proxy", "--proxy-mode"): partial(_choice, "proxy mode"),
}
