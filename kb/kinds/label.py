"""Well-known labels, annotations and taints."""

from collections.abc import Iterator

from ingest.declarations.labels import read_labels
from ingest.declarations.reader import Declarations
from kb.kinds.shared.kind import SubjectKind
from kb.kinds.shared.values import known_values
from kb.model.subjects import Declaration, Subject


class LabelKind(SubjectKind):
    name = "label"
    noun = "label, annotation or taint"
    is_stored = True

    def declared(self, code: Declarations) -> Iterator[Declaration]:
        for label in read_labels(code.index, code.runtime):
            values = known_values(
                deprecated=label.deprecated,
                deprecated_in=label.deprecated_in,
                ignored_from=label.ignored_from,
                replacement=label.replacement,
            )
            yield Declaration(Subject(self.name, label.key), values, label.place)


KIND = LabelKind()
