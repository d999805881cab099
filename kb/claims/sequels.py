"""The later note that changed what an earlier one said."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from packaging.version import Version

from ingest.releases import order
from kb.claims.knowledge import DEPENDENCY_NAMES, SERIES_SUFFIXES
from kb.claims.presence import PRESENT
from kb.claims.spelling import letters
from kb.claims.statements import GONE, Doubt, Kind, Says, Statement
from kb.claims.values import is_newer, stage_named, switch_named
from kb.model.notes import Note

_REVERT = re.compile(r"\brevert", re.IGNORECASE)
_TURNS_BACK = re.compile(
    r"\b(?:revert|disabl|turn(?:s|ed)? off|demot|back to|restor|re-?(?:add|enabl|introduc)|unlock)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class _Said:
    note: Note
    statement: Statement


class Sequels:
    """The notes of one minor, by the names that they speak of."""

    def __init__(
        self, notes: Iterable[Note], statements: Mapping[str, Sequence[Statement]]
    ) -> None:
        self._about: dict[str, list[_Said]] = defaultdict(list)
        self._reverting: dict[int, list[Note]] = defaultdict(list)
        for note in notes:
            for statement in statements.get(note.text, ()):
                self._about[_subject(statement)].append(_Said(note, statement))
            if _REVERT.search(note.text):
                for pr in {pr for entry in note.appearances for pr in entry.mentions}:
                    self._reverting[pr].append(note)

    def superseding(self, note: Note, statement: Statement, up_to: str) -> Note | None:
        """The last note, up to the release `up_to`, that takes the statement back."""
        contrary = self._contrary(note, statement)
        known = [
            other for other in contrary if other.id != note.id and _first(other) <= order(up_to)
        ]
        return max(known, key=lambda other: (_first(other), other.prs, other.id), default=None)

    def _contrary(self, note: Note, statement: Statement) -> Iterator[Note]:
        for pr in note.prs:
            yield from self._reverting.get(pr, ())
        for said in self._about.get(_subject(statement), ()):
            if statement.says is Says.VERSION:
                if _updates(said, note, statement):
                    yield said.note
            elif _may_follow(said.note, note) and _takes_back(said, statement):
                yield said.note


def _first(note: Note) -> Version:
    return order(note.releases[0] if note.releases else "v0.0.0")


def _may_follow(other: Note, note: Note) -> bool:
    """One release's notes have no order, and a minor's first release repeats its pre-releases."""
    first = _first(note)
    return _first(other) >= first or (first.micro == 0 and not first.is_prerelease)


def _updates(said: _Said, note: Note, statement: Statement) -> bool:
    """A higher version comes later. A lower one has to be in a later release to count."""
    ours, theirs = statement.value, said.statement.value
    return is_newer(theirs, ours) or (is_newer(ours, theirs) and _first(said.note) > _first(note))


def _subject(statement: Statement) -> str:
    """The same for all the ways in which notes write one name."""
    name = statement.term.lower()
    if statement.kind is Kind.DEPENDENCY:
        return "version of " + DEPENDENCY_NAMES.get(name, (name,))[0].rpartition("/")[2]
    return letters(min(map(name.removesuffix, SERIES_SUFFIXES), key=len))


def _takes_back(said: _Said, earlier: Statement) -> bool:
    later = said.statement
    if earlier.says in GONE:
        return later.says in (Says.ADDED, Says.DEPRECATED) or _turns_back(said.note)
    if later.says in GONE:
        return True
    if earlier.says in (*PRESENT, Says.LABEL):
        return later.doubt is Doubt.GONE
    return _turns_back(said.note) or (
        later.says is earlier.says and _value(later) != _value(earlier)
    )


def _turns_back(note: Note) -> bool:
    return bool(_TURNS_BACK.search(note.text))


def _value(statement: Statement) -> object:
    if statement.says is Says.STAGE:
        return stage_named(statement.value)
    switch = switch_named(statement.value)
    return statement.value if switch is None else switch
