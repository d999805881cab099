"""Some programs refuse a key that they do not know, and the others warn and go on without it."""

from ingest.cluster.records import Setting
from kb.impact.consequences import Consequence, Waypoint, subject_of
from kb.kinds.config_key import EVERY_VERSION
from kb.model.impacts import Effect
from kb.model.subjects import Declaration

_LENIENT_KINDS = ("KubeletConfiguration",)
_STRICT_GROUPS = ("kubescheduler.config.k8s.io", "kubelet.config.k8s.io")


def judge(setting: Setting, stop: Waypoint) -> Consequence | None:
    """The setting's value is the version of its file."""
    subject, called = subject_of(setting), f"the key {setting.name} of {setting.owner}"
    key = stop.declared(subject)
    if key and _is_in_version(key, setting.value):
        if key.values.get("deprecated") == "true":
            return Consequence(Effect.DEPRECATED, f"{called} is deprecated")
        return None
    earlier = (found for found in stop.namesakes(subject) if found.owner == setting.owner)
    if not any(_is_in_version(found, setting.value) for found in earlier):
        return None
    if doubt := stop.doubt(subject, called):
        return doubt
    if setting.value.partition("/")[0] in _STRICT_GROUPS and setting.owner not in _LENIENT_KINDS:
        message = f"{called} is removed, and the program refuses to start with it"
        return Consequence(Effect.BREAKS, message)
    return Consequence(Effect.CHANGES, f"{called} is removed, so what it sets no longer applies")


def _is_in_version(key: Declaration, version: str) -> bool:
    versions = key.values["versions"]
    return versions == EVERY_VERSION or version in versions.split(",")
