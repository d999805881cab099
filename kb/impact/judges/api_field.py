"""kubectl has the API server refuse an object with a field that its version no longer has."""

from ingest.cluster.records import Setting
from kb.impact.consequences import Consequence, Waypoint, subject_of
from kb.model.impacts import Effect


def judge(setting: Setting, stop: Waypoint) -> Consequence | None:
    subject, called = subject_of(setting), f"the field {setting.name}"
    if field := stop.declared(subject):
        if stop.has_reached(since := field.values.get("ignored_from")):
            message = f"{called} is accepted, but such a volume no longer works"
            return Consequence(Effect.CHANGES, message, minor=since)
        if field.values.get("deprecated") == "true":
            since = field.values.get("deprecated_in")
            return Consequence(Effect.DEPRECATED, f"{called} is deprecated", minor=since)
        return None
    if not stop.last_seen(subject):
        return None
    message = (
        f"{called} is removed: `kubectl apply` refuses the object, and other clients lose the field"
    )
    return stop.doubt(subject, called) or Consequence(Effect.BREAKS, message)
