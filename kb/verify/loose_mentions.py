"""Whether the notes between two releases announce a change, however loosely.

To call an announced change unannounced costs more trust than to miss one.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from ingest.releases import order
from kb.kinds.shared.knowledge import COMPONENTS
from kb.kinds.shared.spelling import letters, stems, words
from kb.model.declarations import DeclarationSpan
from kb.model.notes import Note

# `CSIMigrationXXComplete`, `--heapster-*` and `InTreePlugin{Name}Unregister`
_WITH_PLACEHOLDER = re.compile(
    r"(?<![\w-])(?P<start>[\w-]{5,80}?)(?:X{2,4}|\*(?!\*)|[<{]\w{1,30}[>}])(?P<end>[\w-]{0,80})"
)
_TELLS_OF_REMOVAL = re.compile(r"\b(?:remov|drop|delet)", re.IGNORECASE)
_PROGRAM_WORDS = frozenset(words(" ".join(COMPONENTS)))


class _Wording(NamedTuple):
    text: str
    letters: str
    stems: set[str]


class LooseMentions:
    def __init__(
        self, notes: Iterable[Note], earlier: str, tree: str, spans: Sequence[DeclarationSpan]
    ) -> None:
        self._notes, self._earlier, self._tree, self._spans = notes, earlier, tree, spans

    def announce(self, old: DeclarationSpan, new: DeclarationSpan | None) -> bool:
        """`new` is the subject's state after the change, or None if it is gone."""
        return (
            self._name(old)
            or self._name_with_placeholder(old.name)
            or (self._describe_promotion(old, new) if new else self._remove_its_feature(old))
        )

    def _name(self, span: DeclarationSpan) -> bool:
        """By its name, by all of the name's words in one note, or by its API version."""
        names = [span.name, span.component] if "/v" in span.component else [span.name]
        spelt, name_stems = list(map(letters, names)), stems(span.name)
        return any(
            name_stems <= wording.stems or any(name in wording.letters for name in spelt)
            for wording in self._wordings
        )

    def _name_with_placeholder(self, name: str) -> bool:
        return any(name.startswith(start) and name.endswith(end) for start, end in self._patterns)

    def _describe_promotion(self, old: DeclarationSpan, new: DeclarationSpan) -> bool:
        """A new stage brings a new default. Its note has that stage, and most of the name."""
        stage = new.state.get("stage")
        if not stage or stage == old.state.get("stage"):
            return False
        name = stems(" ".join(word for word in words(old.name) if word not in _PROGRAM_WORDS))
        stage_stems = stems(stage)
        return any(
            stage_stems <= wording.stems and 2 * len(name & wording.stems) > len(name)
            for wording in self._wordings
        )

    def _remove_its_feature(self, span: DeclarationSpan) -> bool:
        """`--rkt-path` goes with rkt: no flag has that word any more, and a note removes it."""
        first_word = set(words(span.name)[:1]) - self._words_in_use[span.kind]
        return span.kind == "flag" and not first_word.isdisjoint(self._words_of_removals)

    @cached_property
    def _wordings(self) -> list[_Wording]:
        start, end = order(self._earlier), order(self._tree)
        texts = {
            entry.text
            for note in self._notes
            if any(start < order(release) <= end for release in note.releases)
            for entry in note.appearances
        }
        return [_Wording(text, letters(text), stems(text)) for text in texts]

    @cached_property
    def _patterns(self) -> set[tuple[str, str]]:
        return {ends for each in self._wordings for ends in _WITH_PLACEHOLDER.findall(each.text)}

    @cached_property
    def _words_of_removals(self) -> set[str]:
        removals = (each.text for each in self._wordings if _TELLS_OF_REMOVAL.search(each.text))
        return {word for text in removals for word in words(text)}

    @cached_property
    def _words_in_use(self) -> dict[str, set[str]]:
        """For each kind, the words of the names that the later release has."""
        in_use: dict[str, set[str]] = defaultdict(set)
        for span in self._spans:
            if span.covers(self._tree):
                in_use[span.kind].update(words(span.name))
        return in_use
