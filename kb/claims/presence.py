"""What follows from finding a name, and from not finding it."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from ingest.declarations.records import WILDCARD, Place
from kb.claims.code import Code
from kb.claims.outcomes import Outcome, confirmed, contradicted, exists, unchecked
from kb.claims.spelling import Near, letters, nearest
from kb.claims.statements import Says, Statement

PRESENT = (Says.NAMED, Says.ADDED)
"""The statements that a name's presence decides."""


class Declared(Protocol):
    @property
    def place(self) -> Place: ...


def present(statement: Statement, noun: str, place: Place | None) -> Outcome:
    """A declaration confirms that the name was added; a mere mention it only shows to exist."""
    verdict = confirmed if statement.says is Says.ADDED else exists
    return verdict(f"the {noun} is declared", place)


def used(word: str, code: Code) -> Outcome:
    """The word is in the code, though not as a declaration that kb reads."""
    return exists("the word occurs in the code", code.declared.vocabulary.place(word))


def closest(
    term: str, declared: Mapping[str, Sequence[Declared]]
) -> tuple[Near | None, Place | None]:
    """The declared name that is most like `term`, and where it stands."""
    near = nearest(term, [name for name in declared if WILDCARD not in name])
    return near, declared[near.name][0].place if near else None


def absent(
    statement: Statement,
    code: Code,
    noun: str,
    near: Near | None,
    place: Place | None,
    *,
    certain: bool = True,
) -> Outcome:
    """A name that the code lacks is wrong, unless kb cannot see all or the sentence explains it.

    A declared name a slip of the pen away makes that certain. A wrong letter also outweighs the
    explanation; other case or punctuation does not, as other projects and times have their own.
    """
    slip = bool(near and near.slip)
    if code.gap:
        return unchecked(code.gap)
    if statement.doubt and not (near and slip and letters(near.name) != letters(statement.term)):
        return unchecked(statement.doubt.value)
    reason = f"there is no {noun} {statement.term}"
    if near:
        reason += f"; {'it is spelt' if slip else 'the nearest is'} {near.name}"
    return contradicted(
        reason, place, near.name if near else None, certain=certain and slip and not statement.doubt
    )
