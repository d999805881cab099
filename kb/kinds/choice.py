"""The values that an option chooses from, such as cloud providers and the scheduler's plugins."""

from collections.abc import Iterator

from ingest.declarations.choices import read_choices
from ingest.declarations.reader import Declarations
from kb.kinds.shared.kind import SubjectKind
from kb.model.subjects import Declaration, Subject


class ChoiceKind(SubjectKind):
    """The name is the value, such as `userspace`, and the owner the option: `proxy mode`."""

    name = "choice"
    noun = "value of an option"
    is_stored = True

    def declared(self, code: Declarations) -> Iterator[Declaration]:
        for choice in read_choices(code.index):
            subject = Subject(self.name, choice.value, choice.option)
            yield Declaration(subject, place=choice.place, help=choice.option)


KIND = ChoiceKind()
