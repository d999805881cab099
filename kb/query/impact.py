"""What does this upgrade break in my own files, and which notes announced it?"""

import os
import re
from collections.abc import Iterable
from functools import partial

from ingest.cluster.files import read_files
from ingest.cluster.records import Setting
from ingest.errors import InputError
from ingest.releases import minor, order
from kb.evidence.stored import StoredSpans
from kb.impact.rows import impacts
from kb.impact.upgrade import Strike, UpgradePath
from kb.kinds.shared.knowledge import SERIES_SUFFIXES
from kb.model.declarations import DeclarationSpan
from kb.model.impacts import Effect, Impact
from kb.model.notes import Note
from kb.model.value import Rows
from kb.query.notes import oldest_first
from kb.query.search import search
from kb.query.timeline import Timeline
from kb.store import schema
from kb.store.reader import Store

_ENDING = re.compile(
    r"remov|deprecat|no longer|drop|delet|renam|replac|hidden|lock|graduat|promot|\bGA\b|stable"
    r"|by default|non-functional|no effect",
    re.IGNORECASE,
)
_DEPRECATION = re.compile(r"deprecat", re.IGNORECASE)


def impact(
    store: Store,
    timeline: Timeline,
    start: str,
    end: str,
    paths: Iterable[str | os.PathLike[str]],
    *,
    mirror: bool,
) -> Rows[Impact]:
    if minor(start) > minor(end):
        raise InputError(f"{start} is later than {end}. Name the release that you run first.")
    spans = StoredSpans(partial(_spans, store), mirror=mirror)
    trees = [name for name, info in timeline.releases.items() if info.rev]
    upgrade = UpgradePath(spans, trees, start, end)
    return Rows(impacts(read_files(paths), upgrade, partial(_announcements, store)))


def _spans(store: Store, kind: str) -> list[DeclarationSpan]:
    shown = (key for key in store.keys(schema.DECLARATION) if key.startswith(f"{kind}:"))
    return store.get(schema.UNSHOWN_DECLARATION, [kind]) or store.get(schema.DECLARATION, shown)


def _announcements(store: Store, setting: Setting, strike: Strike) -> tuple[int, ...]:
    """The notes that speak of its end where it strikes, else the last one that deprecated it."""
    assert strike.earliest and strike.latest
    first, last = minor(strike.earliest), order(strike.latest)
    wording = _DEPRECATION if strike.consequence.effect is Effect.DEPRECATED else _ENDING
    notes = [n for n in _naming(store, setting) if n.releases and order(n.releases[0]) <= last]
    then = [n for n in notes if minor(n.releases[0]) >= first and wording.search(n.text)]
    if not then and wording is _DEPRECATION:
        then = [n for n in notes if minor(n.releases[0]) >= first and _ENDING.search(n.text)]
    before = [note for note in oldest_first(notes) if _DEPRECATION.search(note.text)]
    return tuple(sorted({pr for note in then or before[-1:] for pr in note.prs}))


def _naming(store: Store, setting: Setting) -> list[Note]:
    name, *others = _wording(setting)
    # Notes drop the dashes of a flag and the subsystem of a metric, but "port" is not `--port`.
    whole = rf"(?<![a-z0-9])(?<!\w-){re.escape(name)}s?(?![\w-])"
    found = search(store, " ".join(re.findall(r"[^\W_]+", name)), None, None, None)
    patterns = [re.compile(pattern, re.IGNORECASE) for pattern in (whole, *others)]
    return [note for note in found if all(pattern.search(note.text) for pattern in patterns)]


def _wording(setting: Setting) -> list[str]:
    """The name as notes write it, then patterns for what else a note about it has to say."""
    name = setting.name
    group, _, version = setting.owner.rpartition("/")
    group = re.escape(group.partition(".")[0].removeprefix("kube"))
    key = name.rpartition(".")[2]
    series = min(map(name.removesuffix, SERIES_SUFFIXES), key=len)
    return {
        "flag": [name[2:] if "-" in name[2:] else name],
        "metric": [series.partition("_")[2] if series.count("_") > 3 else series],
        "served-api": [version, rf"\b{re.escape(name)}|{group}[a-z0-9.]*/{re.escape(version)}"],
        "config-version": [version, group],
        "config-key": [key, "config|field|option|feature"],
        "api-field": [key, "field|volume|plugin"],
        "choice": [name, setting.owner.rpartition(" ")[2]],
    }.get(setting.kind, [name])
