"""A program refuses a cloud provider, proxy mode or scheduler plugin that it no longer has."""

from ingest.cluster.records import Setting
from kb.impact.consequences import Consequence, Waypoint, never_seen, subject_of
from kb.model.impacts import Effect

_REPLACEMENTS = {"cloud provider": "external"}


def judge(setting: Setting, stop: Waypoint) -> Consequence | None:
    subject, called = subject_of(setting), f"the {setting.owner} {setting.name}"
    if stop.declared(subject):
        return None
    if doubt := stop.doubt(subject, called):
        return doubt
    if not stop.last_seen(subject):
        return never_seen(called, "unless your build adds it, the program refuses it")
    message = f"{called} is removed, and the program refuses to start with it"
    return Consequence(Effect.BREAKS, message, _REPLACEMENTS.get(setting.owner))
