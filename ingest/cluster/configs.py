"""The settings in the configuration files of kubeadm, the kubelet, the scheduler and kube-proxy."""

import re
from collections.abc import Iterator

from ingest.cluster.flag_values import flag_settings, gate_setting
from ingest.cluster.records import PLUGIN_ARGUMENTS, Found, Setting
from ingest.cluster.yaml_values import YamlValue

CONFIG_VERSION = re.compile(
    r"(?:[\w.-]+\.(?:config|admission)|kubeadm|audit|apiserver)\.k8s\.io/\w+"
)
"""The `apiVersion` of a file that a program reads, and that no API server serves."""

# Where kubeadm's versions keep the flags that they pass on.
_EXTRA_ARGUMENTS = {
    ("apiServer", "extraArgs"): "kube-apiserver",
    ("controllerManager", "extraArgs"): "kube-controller-manager",
    ("scheduler", "extraArgs"): "kube-scheduler",
    ("nodeRegistration", "kubeletExtraArgs"): "kubelet",
    ("apiServerExtraArgs",): "kube-apiserver",
    ("controllerManagerExtraArgs",): "kube-controller-manager",
    ("schedulerExtraArgs",): "kube-scheduler",
}


def read_config(config: YamlValue) -> Iterator[Found]:
    version, kind = config["apiVersion"], config["kind"].text
    yield Setting("config-version", kind, version.text, version.line, body=config)
    if version.text.startswith("kubeadm."):
        yield from read_kubeadm(config)
    else:
        yield from _gates(config, "")
    if kind == "KubeProxyConfiguration" and config["mode"].text not in ("", "null"):
        yield Setting("choice", config["mode"].text, "proxy mode", config["mode"].line)
    for profile in config["profiles"].items:
        yield from _scheduler_profile(profile, version.text)
    for plugin in config["plugins"].items:
        if CONFIG_VERSION.fullmatch(plugin["configuration"]["apiVersion"].text):
            yield from read_config(plugin["configuration"])


def read_kubeadm(config: YamlValue) -> Iterator[Found]:
    """kubeadm's own gates, and the flags that it passes on, as a map or as a list."""
    yield from _gates(config, "kubeadm")
    for keys, program in _EXTRA_ARGUMENTS.items():
        arguments = config
        for key in keys:
            arguments = arguments[key]
        named = [(name, value.text, value.line) for name, value in arguments.entries.items()]
        named += ((a["name"].text, a["value"].text, a["name"].line) for a in arguments.items)
        for name, value, line in named:
            if name:
                yield from flag_settings(program, f"--{name.partition('=')[0]}", value, line)


def _gates(config: YamlValue, program: str) -> Iterator[Setting]:
    for name, state in config["featureGates"].entries.items():
        yield from gate_setting(program, name, state.text, state.line)


def _scheduler_profile(profile: YamlValue, version: str) -> Iterator[Setting]:
    """The scheduler lets a profile disable a plugin that does not exist, but not enable one."""
    for point in profile["plugins"].entries.values():
        for name in (plugin["name"] for plugin in point["enabled"].items):
            yield Setting("choice", name.text, "scheduler plugin", name.line)
    for plugin in profile["pluginConfig"].items:
        name = plugin["name"]
        yield Setting(
            "config-version",
            f"{name.text}Args",
            version,
            name.line,
            PLUGIN_ARGUMENTS,
            plugin["args"],
        )
