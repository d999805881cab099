"""Feature gates: the entries of the tables that register them."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from ingest.declarations.evaluation import Evaluator
from ingest.declarations.expressions import Call, Composite, Expression, Name, Site
from ingest.declarations.layout import gate_component
from ingest.declarations.records import Gate, Place, Stage
from ingest.declarations.scope import Scope, Scopes
from ingest.declarations.source import keyed, parts
from ingest.declarations.values import as_typed
from ingest.go.syntax import line, text

# map[featuregate.Feature]featuregate.FeatureSpec{, its versioned form, and kubeadm's FeatureList{
_TABLE = re.compile(rb"(?:FeatureSpec|VersionedSpecs|FeatureList)\{")
_TABLE_TYPE = re.compile(r"map\[.*\](?:\w+\.)?(?:FeatureSpec|VersionedSpecs)|FeatureList")
_MINOR = re.compile(r"v?(\d{1,4})\.(\d{1,4})")
# A spec that names no stage is GA, whose constant is the empty string.
_STAGES = {"Alpha": Stage.ALPHA, "Beta": Stage.BETA, "GA": Stage.GA, "Deprecated": Stage.DEPRECATED}
_NOT_YET_OFFERED = "PreAlpha"


class Spec(Site, frozen=True):
    since: tuple[int, int]
    stage: str
    default: Expression
    locked: Expression


class GateSite(Site, frozen=True):
    key: Expression
    specs: tuple[Spec, ...]


def find_gates(scopes: Scopes) -> Iterator[GateSite]:
    for table in scopes.file.around(_TABLE, "composite_literal"):
        if _TABLE_TYPE.fullmatch(text(table.child_by_field_name("type"))):
            scope = scopes.of(table)
            for key, value in keyed(table):
                specs = tuple(_spec(node, scope) for node in _versions(value))
                yield GateSite(line(key), scope.expression(key), specs)


def resolve_gate(
    site: GateSite, path: str, evaluator: Evaluator, minor: tuple[int, int]
) -> Gate | None:
    """The gate as a release of `minor` has it: by the newest spec that is not later."""
    name = as_typed(evaluator.value(site.key))
    in_force = [spec for spec in site.specs if spec.since <= minor]
    spec = max(reversed(in_force), key=lambda spec: spec.since, default=None)
    if not name or spec is None or spec.stage == _NOT_YET_OFFERED:
        return None
    default, locked = evaluator.value(spec.default), evaluator.value(spec.locked)
    return Gate(
        name=name,
        go_name=site.key.name if isinstance(site.key, Name) else name,
        component=gate_component(evaluator.packages.upstream(path)),
        stage=_STAGES.get(spec.stage),
        default=default if isinstance(default, bool) else None,
        locked=locked if isinstance(locked, bool) else None,
        place=Place(path, spec.line),
        name_place=evaluator.place(site.key) or Place(path, site.line),
    )


def _versions(value: Node) -> list[Node]:
    """The specs of a versioned entry, or the one spec of a plain entry."""
    elements = parts(value.child_by_field_name("body") or value)
    return [part.children[0] for part in elements if part.type == "literal_element"] or [value]


def _spec(node: Node, scope: Scope) -> Spec:
    spec = scope.expression(node)
    if isinstance(spec, Composite):
        spec = spec.fields.get("FeatureSpec", spec)  # kubeadm wraps it
    if not isinstance(spec, Composite):
        return Spec(line(node), (0, 0), "", None, None)
    stage = spec.fields.get("PreRelease", Name("", "GA"))
    return Spec(
        line(node),
        since=_since(spec.fields.get("Version")),
        stage=stage.name if isinstance(stage, Name) else "",
        default=spec.fields.get("Default", False),
        locked=spec.fields.get("LockToDefault", False),
    )


def _since(version: Expression) -> tuple[int, int]:
    match version:
        case Call(arguments=[str(spelled)]) if found := _MINOR.match(spelled):
            return int(found[1]), int(found[2])
        case Call(arguments=[int(major), int(minor)]):
            return major, minor
    return 0, 0
