"""Whether kb confirms false notes that use real names, and whether it confirms their true twins.

The notes are made from what two consecutive minors of the recent repository declare.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from benchmarks.data import real_data
from benchmarks.measure import Ratio
from ingest.git.repository import Repository
from ingest.git.trees import read_trees
from ingest.notes.reader import read_contents
from ingest.runtime import Runtime
from kb.kinds.shared.knowledge import COMPONENTS, MULTI_COMMAND
from kb.model.changes import ReleaseChange
from kb.model.claims import Claim, Verdict
from kb.model.evidence import Listing
from kb.model.subjects import Declaration
from kb.verify.checks import declared
from kb.verify.coverage import by_note, note_verdict
from kb.verify.facts import Facts
from tests.building import changelog

SEED = 1
RELEASES = ("v1.33.0", "v1.34.0")
PAIRS_OF_EACH_FAULT = 25
MOST_TWINS_MISSED = 0.1

DAEMONS = sorted(set(COMPONENTS) - set(MULTI_COMMAND))
ADDED = {
    "gate": ("Added the `{name}` feature gate.", "A new feature gate, {name}, is available."),
    "flag": ("Added the `{name}` flag to {owner}.", "`{owner}` has a new {name} flag."),
    "metric": ("Added the `{name}` metric.", "Introduced a new metric {name} for operators."),
    "field": ("Added the `{name}` field to `{owner}`.", "Added a new field `{name}` in `{owner}`."),
    "served-api": ("Promoted the `{name}` API to `{owner}`.",),
}
REMOVED = {
    "gate": ("Removed the `{name}` feature gate.", "The {name} feature gate has been removed."),
    "flag": ("Removed the `{name}` flag from {owner}.", "{owner}: the flag `{name}` was removed."),
    "metric": ("Removed the deprecated `{name}` metric.",),
}
PROMOTED = (
    "Promoted the `{name}` feature gate to {stage}.",
    "`{name}` has graduated to {stage}.",
    "The {name} feature moves to {stage}.",
)


@dataclass(frozen=True)
class Pair:
    false: str
    true: str


def run() -> list[Ratio]:
    chance = random.Random(SEED)
    false, true = [], []
    with Repository(real_data("KB_RECENT_REPO")) as repository, Runtime() as runtime:
        for release in RELEASES:
            facts = Facts((), read_trees(repository), (), frozenset([release]), runtime)
            pairs = list(plant(facts.changes.change_of(release), chance))
            false += verdicts([pair.false for pair in pairs], release, facts)
            true += verdicts([pair.true for pair in pairs], release, facts)
    confirmed, missed = false.count(Verdict.CONFIRMED), len(true) - true.count(Verdict.CONFIRMED)
    flagged = false.count(Verdict.CONTRADICTED)
    return [
        Ratio("false notes confirmed / planted", confirmed, len(false), 0, "notes"),
        Ratio("false notes flagged / planted", flagged, len(false), None, "notes"),
        Ratio("true twins not confirmed / planted", missed, len(true), MOST_TWINS_MISSED, "notes"),
    ]


def verdicts(texts: Sequence[str], release: str, facts: Facts) -> list[Verdict]:
    draft = changelog({release: dict(enumerate(texts, start=900001))})
    files = read_contents({"draft.md": draft.encode()}, None, facts.runtime)
    drafted = Facts(files, facts.trees, (), facts.scope, facts.runtime)
    claims = by_note(each for each in declared.check(drafted) if isinstance(each, Claim))
    by_pr = {pr: note_verdict(claims[note.id]) for note in drafted.notes for pr in note.prs}
    return [by_pr[pr] for pr in sorted(by_pr)]


def plant(change: ReleaseChange, chance: random.Random) -> Iterator[Pair]:
    for fault in (_wrong_owner, _old_as_new, _never_there, _stage_already_held):
        by_kind = list(fault(change, chance))
        chance.shuffle(by_kind)
        yield from (by_kind * PAIRS_OF_EACH_FAULT)[:PAIRS_OF_EACH_FAULT]


def _wrong_owner(change: ReleaseChange, chance: random.Random) -> Iterator[Pair]:
    strangers = {
        "flag": DAEMONS,
        "field": ["Lease", "Namespace", "ConfigMap", "PriorityClass"],
        "served-api": ["batch/v1", "authentication.k8s.io/v1", "apps/v1"],
    }
    for kind, owners in strangers.items():
        for new in _some(_only_in(change.after.listing(kind), change.before.listing(kind)), chance):
            namesakes = change.after.listing(kind)[new.name]
            wrong = [o for o in owners if not any(each.belongs_to(o) for each in namesakes)]
            if wrong:
                wording = chance.choice(ADDED[kind])
                yield Pair(_say(wording, new, owner=chance.choice(wrong)), _say(wording, new))


def _old_as_new(change: ReleaseChange, chance: random.Random) -> Iterator[Pair]:
    for kind, wordings in ADDED.items():
        before, after = change.before.listing(kind), change.after.listing(kind)
        new = _only_in(after, before)
        old = [each for each in _only_in(after, {}) if each not in new]
        for found in _some(new, chance):
            wording = chance.choice(wordings)
            yield Pair(_say(wording, chance.choice(old)), _say(wording, found))


def _never_there(change: ReleaseChange, chance: random.Random) -> Iterator[Pair]:
    """A real flag of another program, or a gate or metric by a real name of the other kind."""
    for kind, wordings in REMOVED.items():
        before, after = change.before.listing(kind), change.after.listing(kind)
        for gone in _some(_only_in(before, after), chance):
            wording = chance.choice(wordings)
            if kind == "flag":
                flags = (f for f in _only_in(before, {}) if f.owner != gone.owner)
                never = [
                    f for f in flags if not any(d.belongs_to(gone.owner) for d in before[f.name])
                ]
            else:
                lookalikes = change.before.listing("type" if kind == "gate" else "value")
                never = [
                    found[0]
                    for name, found in lookalikes.items()
                    if name not in before
                    and name.isidentifier()
                    and ("_" in name) == (kind != "gate")
                ]
            yield Pair(_say(wording, chance.choice(never), owner=gone.owner), _say(wording, gone))


def _stage_already_held(change: ReleaseChange, chance: random.Random) -> Iterator[Pair]:
    before, after = change.before.listing("gate"), change.after.listing("gate")
    mature = [
        g for name, (g, *_) in after.items() if name in before and _stage(g) in ("Beta", "GA")
    ]
    held = [gate for gate in mature if _stage(before[gate.name][0]) == _stage(gate)]
    for promoted in (gate for gate in mature if gate not in held):
        wording = chance.choice(PROMOTED)
        yield Pair(_say(wording, chance.choice(held)), _say(wording, promoted))


def _only_in(one: Listing, other: Listing) -> list[Declaration]:
    """Those that a note would name: no pattern, and no field that is one letter long."""
    return [
        found
        for name, declarations in one.items()
        for found in declarations
        if "*" not in name and len(name) > 1
        if not any(each.belongs_to(found.owner) for each in other.get(name, ()))
    ]


def _some(declarations: Sequence[Declaration], chance: random.Random) -> list[Declaration]:
    """As many of each kind, however many it has."""
    return chance.sample(declarations, min(len(declarations), 10))


def _stage(gate: Declaration) -> str:
    return gate.values.get("stage", "")


def _say(wording: str, found: Declaration, owner: str | None = None) -> str:
    return wording.format(name=found.name, owner=owner or found.owner, stage=_stage(found))
