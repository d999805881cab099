"""A stage that a note gives to a feature, where only the context says which gate that is."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kb.claims.declared.grammar import pattern
from kb.claims.stance import LOOKS_BACK, NOT_YET, REVERT
from kb.kinds.shared.spelling import words
from kb.model.statements import GONE, Says, Statement, Tense

# "Added alpha support for", "This is a beta feature"
_FEATURE_OF_STAGE = pattern(
    r"\b(?:add(?:s|ed)?|introduce[sd]?|is|was)~(?:an?~)?(?:new~)?(?P<value>alpha|beta)"
    r"(?:-level)?~(?:support|feature|field|API)"
)
_ANY_STAGE = pattern(r"(?<![\w/.-])(?:alpha|beta|GA|stable)\b(?![./]\w)")
_NOT_NOW = pattern(rf"{NOT_YET}|{REVERT.pattern}|{LOOKS_BACK.pattern}")


def with_gates_of_features(note: str, statements: Sequence[Statement]) -> Iterator[Statement]:
    """A note that has one stage and one gate speaks of that gate's stage.

    With no gate, a field that "has graduated" describes one, as other words do.
    """
    gates = {s.term: s for s in statements if s.subject.kind == "gate" and " " not in s.term}
    stages = [s for s in statements if s.says is Says.STAGE]
    has_one_stage = len({word.lower() for word in _ANY_STAGE.findall(note)}) == 1
    gate = gates.popitem()[1] if len(gates) == 1 and has_one_stage else None
    if gate is None or gate.says in GONE or gate.doubt or gate.term in (s.term for s in stages):
        yield from map(_field_as_description, statements)
        return
    of_gate = replace(gate, says=Says.STAGE, is_inferred=True)
    told = next((s for s in stages if " " in s.term or s.subject.kind == "field"), None)
    yield from (statement for statement in statements if statement is not told)
    if told:
        yield replace(of_gate, value=told.value, tense=told.tense, minor=told.minor)
    elif (said := _FEATURE_OF_STAGE.search(note)) and not _NOT_NOW.search(note, 0, said.start()):
        yield replace(of_gate, value=said["value"], tense=Tense.STATE, minor="")


def _field_as_description(statement: Statement) -> Statement:
    if statement.says is not Says.STAGE or statement.subject.kind != "field":
        return statement
    described = " ".join([*words(statement.term.rpartition(".")[2]), "feature"])
    return statement.about(kind="gate", name=described, owner="")
