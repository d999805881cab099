"""`--runtime-config` may name an unknown group, but no unknown version of a known one."""

from ingest.cluster.records import Setting
from kb.impact.consequences import Consequence, Waypoint, subject_of
from kb.model.evidence import EvidenceSource
from kb.model.impacts import Effect


def judge(setting: Setting, stop: Waypoint) -> Consequence | None:
    subject, called = subject_of(setting), f"{setting.name} in --runtime-config"
    if doubt := stop.doubt(subject, called):
        return doubt
    group = setting.name.partition("/")[0]
    knows_group = any(name.startswith(f"{group}/") for name in stop.source.listing(setting.kind))
    if knows_group and not stop.declared(subject):
        message = f"kube-apiserver refuses to start with {called}, a version that it does not know"
        return Consequence(Effect.BREAKS, message)
    if _serves(stop.start, setting.name) and not _serves(stop.source, setting.name):
        message = f"{called} has no effect, since that version is no longer served"
        return Consequence(Effect.CHANGES, message)
    return None


def _serves(source: EvidenceSource, version: str) -> bool:
    return any(
        api.owner == version for apis in source.listing("served-api").values() for api in apis
    )
