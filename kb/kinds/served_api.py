"""A kind of object that the API server serves in one group and version."""

from collections.abc import Iterator
from typing import ClassVar

from ingest.declarations.reader import Declarations
from kb.kinds.shared.kind import SubjectKind
from kb.kinds.shared.knowledge import (
    GROUP_VERSION,
    TYPE_NAMES,
)
from kb.kinds.shared.values import (
    is_group_version,
    known_values,
)
from kb.model.evidence import EvidenceSource
from kb.model.statements import Says, Statement, Tense
from kb.model.subjects import Declaration, Subject

_VERSION_OF_KIND = (
    rf"""(?:the~)?\b{GROUP_VERSION}(?:~(?:API~)?version~of~(?:the~)?|~|[./]){TYPE_NAMES}"""
)
_IS = r"(?:~(?:API|type|kind|resource)s?)*(?:~(?:is|are|has|have|been|was|were|now|officially))+~"


class ServedApiKind(SubjectKind):
    """The name is the kind, such as `CronJob`, and the owner its `apiVersion`."""

    name = "served-api"
    noun = "served API"
    title = "Served APIs"
    example = "CronJob"
    phrases: ClassVar = (
        # Removed support for the v1alpha1 version of the FlowSchema API
        (Says.REMOVED, Tense.CHANGE, rf"\bremove[sd]?~(?:support~for~)?{_VERSION_OF_KIND}"),
        # The batch/v1beta1 version of CronJob is no longer served
        (Says.REMOVED, Tense.CHANGE, rf"{_VERSION_OF_KIND}{_IS}(?:removed|no~longer~served)"),
    )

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

    def belongs(self, found: Declaration, statement: Statement, source: EvidenceSource) -> bool:
        return is_group_version(statement.subject.owner, found.owner)


KIND = ServedApiKind()
