"""What follows from finding a name, and from not finding it."""

from ingest.declarations.records import WILDCARD, Place
from kb.kinds.shared.spelling import Near, letters, nearest
from kb.model.evidence import EvidenceSource, Listing
from kb.model.judgements import Judgement, confirmed, contradicted, exists, unchecked
from kb.model.statements import Says, Statement
from kb.model.subjects import Declaration

STILL_IN_THE_CODE = unchecked("the name is still in the code, perhaps for something else")


def present(statement: Statement, noun: str, found: Declaration) -> Judgement:
    """A declaration confirms that the name was added; a mere mention it only shows to exist."""
    verdict = confirmed if statement.says is Says.ADDED else exists
    return verdict(f"the {noun} is declared", found.name_place or found.place)


def used(word: str, source: EvidenceSource) -> Judgement:
    """The word is in the code, though not as a declaration that kb reads."""
    return exists("the word occurs in the code", source.place_of(word))


def closest(term: str, listing: Listing) -> tuple[Near | None, Place | None]:
    """The declared name that is most like `term`, and where it stands."""
    near = nearest(term, [name for name in listing if WILDCARD not in name])
    if near is None:
        return None, None
    found = listing[near.name][0]
    return near, found.name_place or found.place


def absent(
    statement: Statement,
    source: EvidenceSource,
    noun: str,
    near: Near | None,
    place: Place | None,
    *,
    certain: bool = True,
) -> Judgement:
    """A name that the code lacks is wrong, unless kb cannot see all or the sentence explains it.

    A declared name a slip of the pen away makes that certain. A wrong letter also outweighs the
    explanation; other case or punctuation does not, as other projects and times have their own.
    """
    slip = bool(near and near.slip)
    if gap := source.gap(statement.subject.kind, statement.subject.owner):
        return unchecked(gap)
    if statement.doubt and not (near and slip and letters(near.name) != letters(statement.term)):
        return unchecked(statement.doubt.value)
    reason = f"there is no {noun} {statement.term}"
    if near:
        reason += f"; {'it is spelt' if slip else 'the nearest is'} {near.name}"
    return contradicted(
        reason, place, near.name if near else None, certain=certain and slip and not statement.doubt
    )
