"""What the built-in RBAC roles allow.

Kubernetes keeps the roles that its API server creates as YAML too, and a test of its own holds that
equal to the code. So the YAML is read. It shows the roles with every feature gate at its default.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product

import msgspec

from ingest.declarations.records import Place
from ingest.declarations.selected_files import read_selected
from ingest.git.tree import Tree
from ingest.runtime import Runtime

ROLE_FOLDER = "plugin/pkg/auth/authorizer/rbac/bootstrappolicy/testdata"
ROLE_FILES = tuple(f"{ROLE_FOLDER}/{k}-roles.yaml" for k in ("cluster", "controller", "namespace"))


@dataclass(frozen=True, slots=True)
class Permission:
    """All that one role may do with one resource."""

    role: str
    """A role of one namespace is written as `kube-system/name`."""
    group: str
    resource: str
    """Such as `pods`, `pods/eviction`, `*`, or a path such as `/healthz`."""
    verbs: tuple[str, ...]
    verbs_on_named: tuple[str, ...]
    """The verbs that are allowed only on objects that the role names."""
    place: Place


@dataclass
class BuiltInRoles:
    permissions: list[Permission] = field(default_factory=list)
    is_whole: bool = True
    """False if the tree has a file of roles that cannot be read."""


class _PolicyRule(msgspec.Struct, rename="camel"):
    verbs: list[str] = []
    api_groups: tuple[str, ...] = ("",)
    resources: list[str] = []
    resource_names: list[str] = []
    urls: list[str] = msgspec.field(default=[], name="nonResourceURLs")


class _RoleMetadata(msgspec.Struct):
    name: str
    namespace: str = ""
    labels: dict[str, str] = {}


class _RoleSelector(msgspec.Struct, rename="camel"):
    match_labels: dict[str, str] = {}


class _Aggregation(msgspec.Struct, rename="camel"):
    cluster_role_selectors: list[_RoleSelector] = []


class _Role(msgspec.Struct, rename="camel"):
    metadata: _RoleMetadata
    rules: list[_PolicyRule] | None = None
    aggregation_rule: _Aggregation | None = None
    line: int = 1


class _RoleFile(msgspec.Struct):
    items: list[_Role] | None = None
    """None for a file that is no list of roles."""


def read_roles(tree: Tree, runtime: Runtime) -> BuiltInRoles:
    files = read_selected(tree, ROLE_FILES, _role_file, _RoleFile, runtime)
    readable = {path: file.items for path, file in files.items() if file.items is not None}
    roles = [role for items in readable.values() for role in items]
    permissions = [
        permission
        for path, items in readable.items()
        for role in items
        for permission in _permissions(role, roles, path)
    ]
    listed = [path for path in ROLE_FILES if path in tree.files()]
    return BuiltInRoles(permissions, is_whole=len(readable) == len(listed))


def _role_file(source: bytes) -> _RoleFile:
    import yaml  # slow to import, and most runs find the result in the cache

    try:
        file = msgspec.convert(yaml.load(source, yaml.CSafeLoader), _RoleFile)
    except (yaml.YAMLError, msgspec.ValidationError):
        return _RoleFile()
    lines = (n for n, line in enumerate(source.splitlines(), 1) if line.startswith(b"    name: "))
    for role, line in zip(file.items or (), lines, strict=False):
        role.line = line
    return file


def _permissions(role: _Role, roles: list[_Role], path: str) -> Iterator[Permission]:
    verbs: dict[tuple[str, str], tuple[set[str], set[str]]] = {}
    for rule in (rule for part in _with_aggregated(role, roles) for rule in part.rules or ()):
        for key in product(rule.api_groups, rule.resources or rule.urls):
            on_all, on_named = verbs.setdefault(key, (set(), set()))
            (on_named if rule.resource_names else on_all).update(rule.verbs)
    name = "/".join(filter(None, (role.metadata.namespace, role.metadata.name)))
    for (group, resource), (on_all, on_named) in verbs.items():
        allowed = tuple(sorted(on_all)), tuple(sorted(on_named - on_all))
        yield Permission(name, group, resource, *allowed, Place(path, role.line))


def _with_aggregated(role: _Role, roles: list[_Role]) -> list[_Role]:
    """`admin` has no rules of its own: it takes those of the roles that have a label."""
    found = [role]
    for taker in found:
        selectors = taker.aggregation_rule.cluster_role_selectors if taker.aggregation_rule else []
        for selector, other in product(selectors, roles):
            matches = selector.match_labels.items() <= other.metadata.labels.items()
            if matches and other not in found:
                found.append(other)
    return found
