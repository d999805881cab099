"""kubectl and kubeadm fail on a subcommand that they no longer have."""

from ingest.cluster.records import Setting
from kb.impact.consequences import Consequence, Waypoint, leading_words
from kb.model.impacts import Effect
from kb.model.subjects import Subject


def judge(setting: Setting, stop: Waypoint) -> Consequence | None:
    subjects = (Subject(setting.kind, name) for name in leading_words(setting.name))
    last = next(filter(None, map(stop.last_seen, subjects)), None)
    if last is None:
        return None  # a plugin's, or spelt with an alias
    called = f"the command `{last.name}`"
    if not stop.declared(last.subject):
        return stop.doubt(last.subject, called) or Consequence(
            Effect.BREAKS, f"{called} is removed"
        )
    if last.values.get("deprecated") == "true":
        return Consequence(Effect.DEPRECATED, f"{called} is deprecated")
    return None
