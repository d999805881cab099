"""A kind of configuration file in one version."""

from collections.abc import Iterator

from ingest.declarations.reader import Declarations
from kb.kinds.shared.kind import SubjectKind
from kb.kinds.shared.values import known_values
from kb.model.subjects import Declaration, Subject


class ConfigVersionKind(SubjectKind):
    """The name is the kind, such as `ClusterConfiguration`, and the owner its `apiVersion`."""

    name = "config-version"
    noun = "config version"
    title = "Config versions"
    example = "ClusterConfiguration"

    def declared(self, code: Declarations) -> Iterator[Declaration]:
        for config in code.configs:
            subject = Subject(self.name, config.kind, config.group_version)
            values = known_values(
                deprecated=config.support == "deprecated",
                experimental=config.support == "experimental",
            )
            yield Declaration(subject, values, config.place, help=config.group_version)


KIND = ConfigVersionKind()
