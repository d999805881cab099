"""A program refuses a configuration file in a version that it does not know."""

from ingest.cluster.records import PLUGIN_ARGUMENTS, Setting
from kb.impact.consequences import Consequence, Waypoint, never_seen, subject_of
from kb.impact.versions import newest_version
from kb.model.impacts import Effect


def judge(setting: Setting, stop: Waypoint) -> Consequence | None:
    if setting.value == PLUGIN_ARGUMENTS:
        return None  # they have the version of the file around them, which is judged itself
    subject, called = subject_of(setting), f"{setting.owner} {setting.name}"
    group = setting.owner.partition("/")[0]
    configs = stop.source.listing(setting.kind).get(setting.name, ())
    versions = [each.owner for each in configs if each.values.get("experimental") != "true"]
    in_group = [version for version in versions if version.startswith(f"{group}/")]
    newest = newest_version(in_group or versions)
    if config := stop.declared(subject):
        if config.values.get("deprecated") == "true":
            return Consequence(Effect.DEPRECATED, f"{called} is deprecated", newest)
        return None
    if doubt := stop.doubt(subject, called):
        return doubt
    if not (in_group or stop.last_seen(subject)):
        return never_seen(called, "it may be another tool's")
    message = (
        f"the version {setting.owner} is no longer read, and the program refuses to start with it"
    )
    return Consequence(Effect.BREAKS, message, newest)
