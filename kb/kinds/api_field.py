"""The fields of the objects that the API server serves."""

from collections.abc import Iterator

from ingest.declarations.api_warnings import read_api_warnings
from ingest.declarations.object_fields import ObjectShapes
from ingest.declarations.reader import Declarations
from kb.kinds.shared.kind import SubjectKind
from kb.kinds.shared.values import known_values
from kb.model.subjects import Declaration, Subject

_VOLUMES = ("Volume", "PersistentVolumeSpec")


class ApiFieldKind(SubjectKind):
    """The name is such as `PodSpec.volumes`, and the owner the type's group version.

    A field that holds objects has their type as `holds`, such as `v1 Volume`. Types are shared by
    many kinds, so this is far smaller than a path for each field of each kind would be.
    """

    name = "api-field"
    noun = "API field"
    is_stored = True

    def declared(self, code: Declarations) -> Iterator[Declaration]:
        roots = (api.type for api in code.served_apis)
        warnings = {each.name.lower(): each for each in read_api_warnings(code.tree, code.runtime)}
        for struct, key in ObjectShapes(code.index).reachable(roots):
            warning = warnings.get(key.field.name.lower()) if struct.name in _VOLUMES else None
            values = known_values(
                deprecated=key.field.deprecated or warning is not None,
                deprecated_in=warning.deprecated_in if warning else None,
                ignored_from=warning.ignored_from if warning else None,
                holds=f"{key.holds.group_version or ''} {key.holds.name}" if key.holds else None,
            )
            owner = struct.group_version or ""
            subject = Subject(self.name, f"{struct.name}.{key.field.name}", owner)
            yield Declaration(subject, values, key.field.place, help=owner)


KIND = ApiFieldKind()
