"""A query finds nothing once its metric is removed or hidden, or loses a label that it uses."""

from ingest.cluster.records import Setting
from ingest.releases import minor
from kb.impact.consequences import Consequence, Waypoint, never_seen
from kb.kinds.shared.knowledge import SERIES_SUFFIXES
from kb.model.impacts import Effect
from kb.model.subjects import Declaration, Subject

# How many minors a deprecated metric stays on show. Until 1.35 it was one for every metric.
_SHOWN_BY_STABILITY_FROM = "1.35"
_MINORS_SHOWN = {"STABLE": 3, "BETA": 1, "ALPHA": 0, "INTERNAL": 0}


def judge(setting: Setting, stop: Waypoint) -> Consequence | None:
    """The setting's value is the labels that the query uses."""
    last = _last_seen(setting.name, stop)
    if last is None:
        called = f"the metric {setting.name}"
        return never_seen(called, "it may be an exporter's or a library's")
    called, replacement = f"the metric {last.name}", _replacement(last, stop)
    if hidden_in := _hidden_in(last, stop):
        message = f"{called} is deprecated and no longer exported, so the query finds nothing"
        return Consequence(Effect.BREAKS, message, replacement, hidden_in)
    if not stop.declared(last.subject):
        message = f"{called} is removed, so the query finds nothing"
        return stop.doubt(last.subject, called) or Consequence(Effect.BREAKS, message, replacement)
    if lost := _lost_labels(last, stop) & set(setting.value.split(",")):
        message = (
            f"{called} no longer has the label {', '.join(sorted(lost))}, which the query uses"
        )
        return Consequence(Effect.CHANGES, message)
    if last.values.get("deprecated") == "true":
        return Consequence(Effect.DEPRECATED, f"{called} is deprecated", replacement)
    return None


def _last_seen(series: str, stop: Waypoint) -> Declaration | None:
    """The metric of that name, or the histogram or summary that has such a series."""
    names = dict.fromkeys((series, *map(series.removesuffix, SERIES_SUFFIXES)))
    found = filter(None, (stop.last_seen(Subject("metric", name)) for name in names))
    having = [
        m for m in found if m.name == series or m.values.get("type") not in ("counter", "gauge")
    ]
    return min(having, key=lambda metric: not stop.declared(metric.subject), default=None)


def _replacement(metric: Declaration, stop: Waypoint) -> str | None:
    """The metric that its help names, if there is one. Helps misspell it, or drop its subsystem."""
    named = metric.values.get("replacement", "")
    names = (named, f"{metric.name.partition('_')[0]}_{named}")
    return next((name for name in names if stop.declared(Subject("metric", name))), None)


def _hidden_in(metric: Declaration, stop: Waypoint) -> str | None:
    """The minor in which a deprecated metric was hidden, if that has come."""
    if not (since := metric.values.get("deprecated_in")):
        return None
    major, number = minor(since)
    shown = 1
    if stop.has_reached(_SHOWN_BY_STABILITY_FROM):
        shown = _MINORS_SHOWN.get(metric.values.get("stability", ""), 1)
    hidden_in = f"{major}.{number + shown}"
    return hidden_in if stop.has_reached(hidden_in) else None


def _lost_labels(metric: Declaration, stop: Waypoint) -> set[str]:
    before = stop.at_start(metric.subject)
    if before is None or "labels" not in before.values or "labels" not in metric.values:
        return set()
    return set(before.values["labels"].split(",")) - {"", *metric.values["labels"].split(",")}
