"""What a built-in RBAC role may do with a resource, with feature gates at their defaults."""

from collections.abc import Iterator

from ingest.declarations.reader import Declarations
from kb.kinds.shared.kind import SubjectKind
from kb.kinds.shared.values import known_values
from kb.model.subjects import Declaration, Subject


class PermissionKind(SubjectKind):
    """The name is the resource as kubectl spells it, such as `deployments.apps/scale`, and the
    owner the role."""

    name = noun = "permission"
    title = "Permissions of the built-in roles"
    example = "pods/eviction"

    def declared(self, code: Declarations) -> Iterator[Declaration]:
        for allowed in code.roles.permissions:
            resource, slash, subresource = allowed.resource.partition("/")
            name = ".".join(filter(None, (resource, allowed.group))) + slash + subresource
            values = known_values(verbs=allowed.verbs, verbs_on_named=allowed.verbs_on_named)
            subject = Subject(self.name, name, allowed.role)
            yield Declaration(subject, values, allowed.place, aliases=(allowed.resource,))

    def gap(self, code: Declarations, owner: str) -> str | None:
        if code.roles.permissions and code.roles.is_whole:
            return None
        return "kb could not read the list of the built-in roles"


KIND = PermissionKind()
