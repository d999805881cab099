"""Named strings, such as the values that a flag or field accepts."""

from collections.abc import Iterator

from ingest.declarations.reader import Declarations
from kb.kinds.shared.presence import absent, closest, present
from kb.kinds.shared.word_kind import WordKind
from kb.model.evidence import EvidenceSource
from kb.model.judgements import Judgement, unchecked
from kb.model.statements import Statement
from kb.model.subjects import Declaration, Subject


class ValueKind(WordKind):
    name = noun = "value"
    name_check = "enum-value"
    nouns = r"values? (?:is|are)"

    def declared(self, code: Declarations) -> Iterator[Declaration]:
        """The owner of an enum's member is the enum."""
        for constant in code.constants:
            yield Declaration(
                Subject(self.name, constant.value, constant.type), place=constant.place
            )

    def judge_name(self, statement: Statement, source: EvidenceSource) -> Judgement:
        """A value that is no constant, but a slip away from a member of an enum, is misspelt."""
        constants = source.listing(self.name)
        if statement.term in constants:
            return present(self.noun, constants[statement.term][0])
        members = {
            value: found for value, found in constants.items() if any(c.owner for c in found)
        }
        near, place = closest(statement.term, members)
        if near and near.slip:
            return absent(statement, source, self.noun, near, place, certain=False)
        return unchecked("the value is like no member of an enum")


KIND = ValueKind()
