"""The API server refuses to enable, or to disable, an admission plugin that it does not have."""

from ingest.cluster.records import Setting
from kb.impact.consequences import Consequence, Waypoint, subject_of
from kb.model.impacts import Effect


def judge(setting: Setting, stop: Waypoint) -> Consequence | None:
    subject, called = subject_of(setting), f"the admission plugin {setting.name}"
    if stop.declared(subject):
        return None
    state = "is removed" if stop.last_seen(subject) else "does not exist"
    return stop.doubt(subject, called) or Consequence(
        Effect.BREAKS, f"{called} {state}, and kube-apiserver refuses to start with it"
    )
