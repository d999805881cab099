"""How the declarations of two trees differ, and whether a note says so."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from kb.model.declarations import DeclarationSpan
from kb.model.notes import Note
from kb.model.value import Value

_NAME = re.compile(r"[\w-]+")
_UNREMARKABLE = {
    ("deprecated", "false"),
    ("locked", "false"),
    ("experimental", "false"),
    ("global", "false"),
    ("hidden", "false"),
    ("no_op", "false"),
    ("versions", "all"),
}


@dataclass(frozen=True, slots=True, repr=False)
class DeclarationChange(Value):
    kind: str
    name: str
    component: str
    change: str
    """`added`, `removed` or `changed`."""
    before: dict[str, str] | None
    after: dict[str, str] | None
    mentioned: bool
    """A note between the two trees names it."""

    @property
    def details(self) -> str:
        """Such as "stage Alpha → Beta, default false → true"."""
        before, after = self.before or {}, self.after or {}
        if self.change != "changed":
            state = (after or before).items()
            return ", ".join(f"{k} {v}" for k, v in state if v and (k, v) not in _UNREMARKABLE)
        return ", ".join(
            f"{key} {before[key] or 'none'} → {after[key] or 'none'}"
            for key in differing(before, after)
        )

    def summary(self) -> str:
        return f"{self.kind} {self.name} {self.change}: {self.details}"


def declaration_changes(
    spans: list[DeclarationSpan], start: str, end: str, notes: list[Note]
) -> Iterator[DeclarationChange]:
    before, after = (
        {(span.kind, span.name, span.component): span.state for span in spans if span.covers(tree)}
        for tree in (start, end)
    )
    named = names_in(notes)
    for key in sorted(before.keys() | after.keys()):
        old, new = _state(before, *key), _state(after, *key)
        kind, name, owner = key
        above = kind, name.rpartition(".")[0], owner
        comes_with_key_above = (above in before) != (above in after)
        if (old is None or new is None or differing(old, new)) and not comes_with_key_above:
            change = _kind_of_change(old, new)
            yield DeclarationChange(*key, change, old, new, mentioned=bare(name) in named)


def _state(
    states: Mapping[tuple[str, str, str], dict[str, str]], kind: str, name: str, owner: str
) -> dict[str, str] | None:
    """A command that gives up a flag still has it if its program has it as a global one."""
    of_program = states.get((kind, name, owner.partition(" ")[0]), {})
    inherited = of_program if of_program.get("global") == "true" else None
    return states.get((kind, name, owner), inherited)


def _kind_of_change(old: dict[str, str] | None, new: dict[str, str] | None) -> str:
    """What was there only behind a switch, and now is for everyone, is new to most users."""
    if new is None:
        return "removed"
    return "added" if old is None or (old.get("only") and new.get("only") == "") else "changed"


def differing(before: dict[str, str], after: dict[str, str]) -> list[str]:
    """The keys whose values differ. A key that one side lacks could not be read there."""
    return [key for key in before if after.get(key, before[key]) != before[key]]


def names_in(notes: Iterable[Note]) -> set[str]:
    """The words of these notes, in the form that `bare` gives a declaration's name."""
    texts = (entry.text for note in notes for entry in note.appearances)
    return {bare(word) for text in texts for word in _NAME.findall(text)}


def bare(name: str) -> str:
    """Notes drop a flag's dashes, the parents of a subcommand or key, and a letter's case."""
    return name.rpartition(" ")[2].rpartition(".")[2].lstrip("-").lower()
