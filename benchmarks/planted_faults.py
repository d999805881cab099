"""How many faults kb misses when they are planted in real notes that agree with the code."""

import random
import re
import string
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace

from benchmarks.data import real_data
from benchmarks.measure import Ratio
from ingest.git.repository import Repository
from ingest.git.trees import read_trees
from ingest.notes.reader import read_paths
from ingest.notes.records import Entry, Source
from ingest.releases import minor
from ingest.runtime import Runtime
from kb.model.claims import Claim, Verdict
from kb.model.findings import Finding
from kb.verify.checks import declared
from kb.verify.facts import Facts

SEED = 1
MOST_MISSED = 0.05

_OPPOSITES = {
    "enabled": "disabled",
    "enable": "disable",
    "enables": "disables",
    "on": "off",
    "true": "false",
}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
_SWITCH = re.compile(
    rf"\b(?:{'|'.join(_OPPOSITES)})\b(?=[^.]{{0,90}}default)|\b(?:true|false)\b"
    r"|(?<=unconditionally )enabled|(?<=always )enabled",
    re.IGNORECASE,
)

Edit = Callable[[str], str]


@dataclass(frozen=True)
class Fault:
    kind: str
    claim: Claim
    edit: Edit


def run() -> list[Ratio]:
    results = [
        *_plant_in("KB_REAL_REPO", "changelogs"),
        *_plant_in("KB_RECENT_REPO", "recent-changelogs"),
    ]
    planted = Counter(fault.kind for fault, _ in results)
    missed = Counter(fault.kind for fault, caught in results if not caught)
    return [
        Ratio(f"missed / planted: {kind}", missed[kind], planted[kind], MOST_MISSED, "faults")
        for kind in sorted(planted)
    ]


def _plant_in(variable: str, changelogs: str) -> list[tuple[Fault, bool]]:
    """In the releases that each minor's first tree answers for, which have most of the notes."""
    with Repository(real_data(variable)) as repository, Runtime() as runtime:
        trees = read_trees(repository)
        files = read_paths([real_data("KB_CORPUS") / changelogs], None, runtime)
        first_trees = {minor(tree.release): tree for tree in reversed(list(trees))}
        releases = (heading.release for file in files for heading in file.headings)
        scope = frozenset(r for r in releases if trees.for_release(r) in first_trees.values())
        files = tuple(f for f in files if scope.intersection(h.release for h in f.headings))
        return list(plant(Facts(files, trees, (), scope, runtime), random.Random(SEED)))


def plant(facts: Facts, chance: random.Random) -> Iterator[tuple[Fault, bool]]:
    """Each fault, and whether it drew a new finding. A note gets one fault at a time."""
    before = list(declared.check(facts))
    known = {result.id for result in before if isinstance(result, Finding)}
    notes = {note.id: note for note in facts.notes}
    waiting = [
        fault
        for claim in before
        if isinstance(claim, Claim) and _is_right(claim)
        for fault in _faults(claim, chance)
        if any(fault.edit(entry.text) != entry.text for entry in notes[claim.note].appearances)
    ]
    while waiting:
        turn = {fault.claim.note: fault for fault in waiting}
        waiting = [fault for fault in waiting if turn[fault.claim.note] is not fault]
        edits = {e.source: f.edit for note, f in turn.items() for e in notes[note].appearances}
        flagged = {
            source
            for result in declared.check(_edited(facts, edits))
            if isinstance(result, Finding) and result.id not in known
            for source in result.sources
        }
        for note, fault in turn.items():
            yield fault, any(entry.source in flagged for entry in notes[note].appearances)


def _is_right(claim: Claim) -> bool:
    """A value that agrees with the tree is `exists` where kb lacks the release before."""
    is_value = (
        claim.kind.endswith(("version", "-stage", "-default")) and claim.kind != "api-version"
    )
    return claim.verdict is Verdict.CONFIRMED or (is_value and claim.verdict is Verdict.EXISTS)


def _faults(claim: Claim, chance: random.Random) -> Iterator[Fault]:
    if claim.kind == "version":
        yield Fault("version", claim, _swap(claim.term, _other_number(claim.term, chance)))
    elif " " not in claim.term and any(map(str.isalpha, claim.term)):
        yield Fault("letter", claim, _swap(claim.term, _other_letter(claim.term, chance)))
    value = claim.says.removeprefix(claim.term).removeprefix(" is ").removeprefix(" defaults to ")
    if claim.kind.endswith("-stage"):
        stages = {"alpha", "beta", "stable"} - {value.lower()}
        others = sorted(stages if value.lower() in ("alpha", "beta") else stages - {"stable"})
        yield Fault("stage", claim, _swap(value, chance.choice(others)))
    elif claim.kind.endswith("-default") and value.endswith(" by default"):
        yield Fault("default", claim, lambda text: _SWITCH.sub(_opposite, text))
    elif claim.kind.endswith("-default"):
        other = _other_number if value[0].isdigit() else _other_letter
        yield Fault("default", claim, _swap(value, other(value, chance)))


def _swap(old: str, new: str) -> Edit:
    return lambda text: re.sub(rf"(?<![\w-]){re.escape(old)}(?![\w-])", lambda _: new, text)


def _opposite(word: re.Match[str]) -> str:
    return _OPPOSITES[word[0].lower()]


def _other_letter(word: str, chance: random.Random) -> str:
    at = chance.choice([at for at, letter in enumerate(word) if letter.isalpha()])
    letters = string.ascii_lowercase if word[at].islower() else string.ascii_uppercase
    return word[:at] + chance.choice(letters.replace(word[at], "")) + word[at + 1 :]


def _other_number(text: str, chance: random.Random) -> str:
    """The last of the first three numbers, one up or one down."""
    number = list(re.finditer(r"\d+", text))[:3][-1]
    other = abs(int(number[0]) + chance.choice((-1, 1)))
    return f"{text[: number.start()]}{other}{text[number.end() :]}"


def _edited(facts: Facts, edits: Mapping[Source, Edit]) -> Facts:
    def edited(entry: Entry) -> Entry:
        return replace(entry, text=edits.get(entry.source, str)(entry.text))

    files = (replace(file, entries=tuple(map(edited, file.entries))) for file in facts.files)
    return replace(facts, files=tuple(files))
