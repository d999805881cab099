"""Any label or annotation is accepted, but Kubernetes may stop setting or heeding it."""

from ingest.cluster.records import Setting
from kb.impact.consequences import Consequence, Waypoint, subject_of
from kb.model.impacts import Effect
from kb.model.subjects import Subject


def judge(setting: Setting, stop: Waypoint) -> Consequence | None:
    """A key that Kubernetes never had a name for is the user's own, and no upgrade affects it."""
    start_of_key = Subject(setting.kind, setting.name.partition("/")[0] + "/")
    last = stop.last_seen(subject_of(setting)) or stop.last_seen(start_of_key)
    if last is None:
        return stop.doubt(subject_of(setting), setting.name)
    name, replacement = setting.name, last.values.get("replacement")
    if not stop.declared(last.subject):
        message = f"Kubernetes no longer knows {name}, so it neither sets it nor acts on it"
        return stop.doubt(last.subject, name) or Consequence(Effect.CHANGES, message, replacement)
    if stop.has_reached(since := last.values.get("ignored_from")):
        return Consequence(Effect.CHANGES, f"{name} no longer has any effect", replacement, since)
    if last.values.get("deprecated") == "true":
        since = last.values.get("deprecated_in")
        return Consequence(Effect.DEPRECATED, f"{name} is deprecated", replacement, since)
    return None
