"""A program refuses to start with a flag that it does not know."""

from ingest.cluster.records import Setting
from kb.impact.consequences import Consequence, Waypoint, leading_words, never_seen
from kb.model.impacts import Effect
from kb.model.subjects import Declaration, Subject


def judge(setting: Setting, stop: Waypoint) -> Consequence | None:
    subjects = [Subject(setting.kind, setting.name, each) for each in leading_words(setting.owner)]
    if flag := next(filter(None, map(stop.declared, subjects)), None):
        return _while_accepted(flag, stop)
    gone = next(filter(None, map(stop.last_seen, subjects)), None)
    subject = gone.subject if gone else subjects[-1]
    called = f"the flag {subject.name} of {subject.owner}"
    if doubt := stop.doubt(subject, called):
        return doubt
    if gone is None:
        return never_seen(called, "unless it is a vendor's own, the program refuses it")
    message = f"{gone.owner} refuses to start with {gone.name}, which is removed"
    return Consequence(Effect.BREAKS, message, gone.values.get("replacement"))


def _while_accepted(flag: Declaration, stop: Waypoint) -> Consequence | None:
    before, replacement = stop.at_start(flag.subject), flag.values.get("replacement")
    if flag.values.get("no_op") == "true" and before and before.values.get("no_op") == "false":
        message = f"{flag.owner} accepts {flag.name}, but it no longer has any effect"
        return Consequence(Effect.CHANGES, message, replacement)
    if flag.values.get("deprecated") == "true":
        message = f"the flag {flag.name} of {flag.owner} is deprecated"
        return Consequence(Effect.DEPRECATED, message, replacement)
    return None
