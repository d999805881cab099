"""Notes that say that they revert the change of another note: evidence where history is absent."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ingest.git.messages import is_partial, reverted_prs
from ingest.notes.records import Entry
from ingest.releases import minor
from kb.link.essence import essence, without_links
from kb.link.lineage import Lineage
from kb.model.history import Relation, RelationKind
from kb.model.notes import Note

# "Reverts adding the namespace label due to cardinality", "The Foo gate has been reverted"
_WHAT_IS_REVERTED = re.compile(
    r"""
    (?: [\w-]+ :[ ] )? revert(?:s|ed)? :? [ ] (.{1,300}?)
    (?: [ ](?:because|due[ ]to|which|since|as|that|until)[ ] | [ ]?[(;] | \.?$ | \.\s )
    | ([^.]{1,200}?) [ ] (?:has|have|was|were|is|are) (?:[ ]been|[ ]now)? [ ] reverted
    """,
    re.VERBOSE | re.IGNORECASE,
)
# "Reverts CoreDNS to 1.3.1" names the state that comes back, which the first note does not.
_NAMES_A_STATE = re.compile(r"\bto (?:`?v?\d|alpha|beta|match|disabled|enabled)|\bback\b")
_FRAME = frozenset(essence("addition adding of to for in and change previous fix feature gate"))
# Three ordinary words, or one long identifier.
_FEWEST_LETTERS = 16
_LEAST_COVER = 0.9


def noted_reverts(notes: Iterable[Note]) -> Iterator[Relation]:
    """The reverts that a note declares by number."""
    for note in notes:
        if note.prs and "evert" in note.text and not is_partial(note.text):
            for pr in reverted_prs(without_links(note.text)):
                if pr < note.prs[0]:
                    yield Relation(note.prs[0], RelationKind.REVERTS, pr, "note")


class Retractions:
    """For a note, the later note of its minor that takes it back."""

    def __init__(self, notes: Sequence[Note], lineage: Lineage) -> None:
        by_minor: dict[tuple[int, int], list[Note]] = defaultdict(list)
        for note in notes:
            if note.releases and note.prs:
                by_minor[minor(note.releases[0])].append(note)
        self._by_target: dict[str, Note] = {}
        for same_minor in by_minor.values():
            for note in same_minor:
                for target in _targets(note, same_minor, lineage) if "evert" in note.text else ():
                    self._by_target[target.id] = note

    def of(self, note: Note, release: str) -> Entry | None:
        """Where `release` lists a note that reverts this one, and is not reverted itself."""
        retraction = self._by_target.get(note.id)
        if retraction is None or self.of(retraction, release):
            return None
        return next((e for e in retraction.appearances if e.kubernetes_release == release), None)


def _targets(revert: Note, same_minor: Sequence[Note], lineage: Lineage) -> list[Note]:
    earlier = [note for note in same_minor if note.prs[0] < revert.prs[0]]
    named = {
        member
        for relation in lineage.relations(revert.prs[0])
        if relation.kind is RelationKind.REVERTS and relation.pr == revert.prs[0]
        for member in lineage.family(relation.target).members
    }
    if named:
        return [note for note in earlier if named.issuperset(note.prs)]
    match = _WHAT_IS_REVERTED.match(without_links(revert.text))
    if not match or is_partial(revert.text) or _NAMES_A_STATE.search(match[1] or ""):
        return []
    together = [note for note in earlier if set(note.releases) & set(revert.releases)]
    return _described(set(essence(match[1] or match[2])) - _FRAME, together)


def _described(words: set[str], notes: Sequence[Note]) -> list[Note]:
    """The one note that has nearly all of these words."""
    if sum(map(len, words)) < _FEWEST_LETTERS:
        return []
    needed = _LEAST_COVER * len(words)
    fitting = [note for note in notes if len(words.intersection(essence(note.text))) >= needed]
    return fitting if len(fitting) == 1 else []
