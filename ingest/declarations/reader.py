"""Read what a release declares."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import TypeVar

from ingest.declarations.dependencies import read_dependencies
from ingest.declarations.index import index_at
from ingest.declarations.layout import CORE_GATES, parent
from ingest.declarations.records import Declarations
from ingest.declarations.vocabulary import TreeVocabulary
from ingest.git.tree import Tree
from ingest.runtime import Runtime

T = TypeVar("T")

_NAME = attrgetter("name")


def read_declarations(tree: Tree, runtime: Runtime) -> Declarations:
    """The declarations of a tree. Trees that are read in order cost only their differences.

    Raises `MissingObjectError` when the clone cannot even list the tree's files.
    """
    index = index_at(tree, runtime)
    packages = [index.packages[folder] for folder in sorted(index.packages)]
    gates = [gate for package in packages for gate in package.gates]
    gates.sort(key=lambda gate: (not gate.place.path.startswith(CORE_GATES), gate.component))
    types = [kind for package in packages for kind in package.types]
    constants = (constant for package in packages for constant in package.constants)
    dependencies, unread = read_dependencies(tree)
    return Declarations(
        release=tree.release,
        rev=tree.rev,
        gates=_grouped(gates),
        flags=_grouped(flag for package in packages for flag in package.flags),
        metrics=_grouped(metric for package in packages for metric in package.metrics),
        types=_grouped(types),
        fields=_grouped(field for kind in types for field in kind.fields if field.name),
        constants=_grouped(constants, attrgetter("value")),
        group_versions=_grouped(filter(None, (package.group_version for package in packages))),
        dependencies=_grouped(dependencies),
        paths=_with_folders(tree.files()),
        vocabulary=TreeVocabulary(tree, runtime),
        unread=tuple(sorted([*index.unread, *unread])),
    )


def _grouped(records: Iterable[T], key: Callable[[T], str] = _NAME) -> dict[str, tuple[T, ...]]:
    groups: dict[str, list[T]] = {}
    for record in records:
        groups.setdefault(key(record), []).append(record)
    return {name: tuple(group) for name, group in groups.items()}


def _with_folders(files: Iterable[str]) -> frozenset[str]:
    paths, level = set(files), set(files)
    while level := set(map(parent, level)) - paths - {""}:
        paths |= level
    return frozenset(paths)
