"""Edits: which words of a note are false, and what should stand in their place."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import accumulate

from ingest.notes.records import Source
from kb.model.value import Value

# A name such as `--max-pods` or `v1.2.3` is one word. Any other character stands alone.
_WORD = re.compile(r"[\w-]+(?:[./][\w-]+)*|.", re.DOTALL)


@dataclass(frozen=True, slots=True, repr=False)
class TextEdit(Value):
    """The characters `text[start:end]` of a note are false."""

    start: int
    end: int
    replacement: str | None = None
    """What mends them. None only marks them."""
    source: Source | None = None
    """The appearance of the note whose text is meant, since each may have its own wording."""

    def overlaps(self, other: "TextEdit") -> bool:
        return self.start == other.start or (self.start < other.end and other.start < self.end)


def compatible(edits: Iterable[TextEdit]) -> list[TextEdit]:
    """The edits that mend something, in the text's order. Of two that overlap, the first stays."""
    kept: list[TextEdit] = []
    for edit in edits:
        if edit.replacement is not None and not any(map(edit.overlaps, kept)):
            kept.append(edit)
    return sorted(kept, key=lambda edit: edit.start)


def edited(text: str, edits: Iterable[TextEdit]) -> str:
    """The text with the edits made.

    >>> edited("Foo is on.", [TextEdit(7, 9, "off"), TextEdit(0, 3, "FooBar"), TextEdit(4, 6)])
    'FooBar is off.'
    """
    for edit in reversed(compatible(edits)):
        text = f"{text[: edit.start]}{edit.replacement}{text[edit.end :]}"
    return text


def edits_between(text: str, mended: str) -> tuple[TextEdit, ...]:
    """The edits of whole words that turn one text into the other.

    >>> [(e.start, e.end, e.replacement) for e in edits_between("Use --prot.", "Use --port.")]
    [(4, 10, '--port')]
    """
    old, new = _WORD.findall(text), _WORD.findall(mended)
    starts = [0, *accumulate(map(len, old))]
    changes = SequenceMatcher(None, old, new).get_opcodes()
    return tuple(
        TextEdit(starts[first], starts[last], "".join(new[new_first:new_last]))
        for change, first, last, new_first, new_last in changes
        if change != "equal"
    )
