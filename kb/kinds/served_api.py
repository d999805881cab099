"""A kind of object that the API server serves in one group and version."""

from collections.abc import Iterator

from ingest.declarations.reader import Declarations
from kb.kinds.shared.kind import SubjectKind
from kb.kinds.shared.values import known_values
from kb.model.subjects import Declaration, Subject


class ServedApiKind(SubjectKind):
    """The name is the kind, such as `CronJob`, and the owner its `apiVersion`."""

    name = "served-api"
    noun = "served API"
    title = "Served APIs"
    example = "CronJob"

    def declared(self, code: Declarations) -> Iterator[Declaration]:
        for api in code.served_apis:
            values = known_values(
                default=api.on_by_default,
                deprecated_in=api.deprecated_in,
                removed_in=api.removed_in,
                replacement=api.replacement,
            )
            subject = Subject(self.name, api.kind, api.group_version)
            yield Declaration(subject, values, api.type.place, help=api.group_version)


KIND = ServedApiKind()
