"""A program refuses a feature gate that it does not know, or that is locked to the other value."""

from ingest.cluster.records import Setting
from kb.impact.consequences import Consequence, Waypoint, subject_of
from kb.model.evidence import EvidenceSource
from kb.model.impacts import Effect
from kb.model.subjects import Declaration


def judge(setting: Setting, stop: Waypoint) -> Consequence | None:
    called = f"the feature gate {setting.name}"
    gate = _in_own_table(setting, stop.source)
    if gate is None:
        if doubt := stop.doubt(subject_of(setting), called):
            return doubt
        state = "is removed" if stop.last_seen(subject_of(setting)) else "does not exist"
        return Consequence(
            Effect.BREAKS, f"{called} {state}, and the program refuses to start with it"
        )
    default, locked = gate.values.get("default"), gate.values.get("locked") == "true"
    differs = default not in (None, setting.value)
    if locked and differs:
        message = f"{called} is locked to {default}, and the program refuses any other value"
        return Consequence(Effect.BREAKS, message)
    before = _in_own_table(setting, stop.start)
    if differs and before and before.values.get("default") == setting.value:
        message = f"{called} now defaults to {default}, so this setting now overrides the default"
        return Consequence(Effect.CHANGES, message)
    if locked:
        message = (
            f"{called} is locked to the value set here. Drop the setting before the gate is removed"
        )
        return Consequence(Effect.DEPRECATED, message)
    if gate.values.get("stage") in ("GA", "Deprecated"):
        message = f"{called} is {gate.values['stage'].replace('Dep', 'dep')} and will be removed"
        return Consequence(Effect.DEPRECATED, message)
    return None


def _in_own_table(setting: Setting, source: EvidenceSource) -> Declaration | None:
    """kubeadm has gates of its own, and some share a name with one of the other programs'."""
    gates = source.listing(setting.kind).get(setting.name, ())
    own = (gate for gate in gates if (gate.owner == "kubeadm") == (setting.owner == "kubeadm"))
    return min(own, key=lambda gate: gate.owner, default=None)
