"""A note names something that its pull request leaves alone, while that changes its siblings.

"kubectl completes `--namespace` and `--cluster`", on a change that added `--user` and `--cluster`.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from kb.claims.declared.mentions import Mention, find_mentions
from kb.claims.sentences import read_sentences
from kb.kinds.shared.spelling import letters
from kb.link.fixed_lines import FileLines, changed_lines
from kb.model.findings import Finding, Severity
from kb.model.notes import Note
from kb.verify.audit import Unreadable, listings
from kb.verify.facts import Facts

CHECK = "note-misfit"

# The kinds whose names stand whole in a string or an identifier.
_KINDS = ("flag", "gate")
_STRING = re.compile(r'"([\w-]+)"')


def check(facts: Facts) -> Iterator[Finding]:
    repository, unreadable = facts.trees.repository, Unreadable(facts, CHECK)
    landed = {commit.pr: commit for commit in facts.history.commits}
    for note in facts.notes:
        if repository and len(note.prs) == 1 and (commit := landed.get(note.prs[0])):
            for mention in _lists(note):
                with unreadable.noted(commit.pr):
                    yield from _misfits(
                        note, mention, _Patch(changed_lines(repository, commit)), facts
                    )
    unreadable.report()


class _Patch:
    def __init__(self, files: Sequence[FileLines]) -> None:
        self.added = [line.decode(errors="replace") for file in files for line in file.added]
        self.removed = [line.decode(errors="replace") for file in files for line in file.removed]


def _lists(note: Note) -> Iterator[Mention]:
    """The names that stand together, and of which the note so says the same."""
    for sentence in read_sentences(note.text):
        for mention in find_mentions(sentence, []):
            if len(mention.names) > 1 and mention.kind(mention.names[0]) in _KINDS:
                yield mention


def _misfits(note: Note, mention: Mention, lines: _Patch, facts: Facts) -> Iterator[Finding]:
    """One of the list came with the change, one was only moved or left alone, and a third came."""
    names = [name.term for name in mention.names]
    brought = [name for name in names if _count(name, lines.added) > _count(name, lines.removed)]
    siblings = [s for s in _siblings(brought, lines) if letters(s) not in letters(note.text)]
    left_alone = [name for name in names if name not in brought]
    if not (brought and siblings) or len(left_alone) != 1:
        return
    dashes = "--" if brought[0].startswith("--") else ""
    others = [f"{dashes}{sibling}" for sibling in siblings]
    for release, entry in listings(note, facts):
        tree = facts.trees.for_release(release)
        yield Finding.on_note(
            note,
            CHECK,
            Severity.WARNING,
            f"#{note.prs[0]} adds code for {brought[0]} and for {' and '.join(others)}, which the "
            f"note does not name, but none for {left_alone[0]}.",
            term=left_alone[0],
            suggestion=others[0] if len(others) == 1 else None,
            checked_against=tree.release if tree else None,
            appearances=[entry],
        )


def _siblings(names: Sequence[str], lines: _Patch) -> list[str]:
    """The new strings that stand where one of the names does, in lines of the same form."""
    wanted = {name.lstrip("-") for name in names}
    firsts = [(found[1], _form(line)) for line in lines.added if (found := _STRING.search(line))]
    forms = {form for string, form in firsts if string in wanted}
    return sorted(
        {
            string
            for string, form in firsts
            if form in forms and _count(string, lines.removed) == 0 and string not in wanted
        }
    )


def _form(line: str) -> str:
    return re.sub(r'"[^"]*"|\w+|\s+', "", line)


def _count(name: str, lines: Iterable[str]) -> int:
    """How many lines have the name as a whole string or, with capitals, as an identifier."""
    word = re.escape(name.lstrip("-"))
    whole = re.compile(rf'"{word}"' if name.islower() else rf"\b{word}\b")
    return sum(1 for line in lines if whole.search(line))
