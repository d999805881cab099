"""Structs with JSON fields."""

from collections.abc import Iterator

from ingest.declarations.reader import Declarations
from kb.kinds.shared.word_kind import WordKind
from kb.model.subjects import Declaration, Subject


class ApiTypeKind(WordKind):
    name = noun = "type"

    def declared(self, code: Declarations) -> Iterator[Declaration]:
        for struct in code.types:
            subject = Subject(self.name, struct.name, struct.group_version or "")
            yield Declaration(subject, place=struct.place)


KIND = ApiTypeKind()
