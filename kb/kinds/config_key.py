"""The keys of the configuration files of kubeadm and the components."""

from collections.abc import Iterator

from ingest.declarations.reader import Declarations, grouped
from kb.kinds.shared.kind import SubjectKind
from kb.kinds.shared.values import known_values
from kb.model.subjects import Declaration, Subject

EVERY_VERSION = "all"


class ConfigKeyKind(SubjectKind):
    """The name is a path in its exact letter case, such as `logging.format`, and the owner a kind
    of file, such as `KubeletConfiguration`.

    `versions` lists the versions that have the key only where some lack it, so that a version
    that comes or goes does not change every key.
    """

    name = "config-key"
    noun = "config key"
    title = "Config keys"
    example = "cgroupDriver"

    def declared(self, code: Declarations) -> Iterator[Declaration]:
        for kind, files in grouped(code.configs, lambda config: config.kind).items():
            # The newest version that has a key gives its place and its default.
            keys = {path: field for file in files for path, field in file.keys.items()}
            for path, field in keys.items():
                versions = [file.group_version for file in files if path in file.keys]
                values = known_values(
                    versions=EVERY_VERSION if len(versions) == len(files) else tuple(versions),
                    default=field.default,
                    deprecated=field.deprecated,
                )
                aliases = (field.name, field.go_name)
                yield Declaration(
                    Subject(self.name, path, kind), values, field.place, kind, aliases
                )


KIND = ConfigKeyKind()
