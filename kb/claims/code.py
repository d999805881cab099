"""A tree's declarations, looked up by the names that notes use for them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property

from ingest.declarations.records import (
    WILDCARD,
    ApiType,
    Constant,
    Declarations,
    Dependency,
    Flag,
    Gate,
    GroupVersion,
    JsonField,
    Metric,
    Origin,
)
from kb.claims.knowledge import DEPENDENCY_NAMES, SERIES_SUFFIXES
from kb.claims.spelling import letters
from kb.claims.statements import Kind, Statement

# Godeps lists packages too, and the last step of a long path is not what a note calls a module.
_MODULE_DEPTH = 2
INCOMPLETE = "the clone lacks some files"

# A pattern with fewer known letters than this, such as `--*`, would match names by chance.
_FEWEST_KNOWN_LETTERS = 6


@dataclass(frozen=True)
class Code:
    declared: Declarations
    mirror: bool = False

    @property
    def gap(self) -> str | None:
        """Why a name that is not found may still be in Kubernetes, if it may."""
        if self.mirror:
            return "a mirror holds only part of the code"
        return INCOMPLETE if self.declared.unread or self.declared.vocabulary.unread else None

    def kind_of(self, statement: Statement) -> Kind:
        """The kind that the sentence gives a name, else that of a declaration of that name."""
        if statement.kind not in (Kind.NAME, Kind.TITLE):
            return statement.kind
        if self.gate(statement) or (
            statement.term in self.gates_by_go_name
            and statement.term.lower() not in self.fields_by_name
            and statement.term not in self.identifiers
        ):
            return Kind.GATE
        return Kind.METRIC if "_" in statement.term and self.metrics(statement) else statement.kind

    def gate(self, statement: Statement) -> Gate | None:
        """The gate of that name: kubeadm's own in a note about kubeadm, else the shared one."""
        name = statement.term
        if statement.kind is Kind.TITLE:
            name = self._gate_by_letters.get(letters(name), "")
        gates = self.declared.gates.get(name) or self.declared.gates.get(
            statement.spellings[-1], ()
        )
        own = (gate for gate in gates if gate.component == statement.component)
        return next(own, gates[0] if gates else None)

    def means_gate(self, statement: Statement) -> bool:
        """Whether the sentence surely means the gate, and not an API or idea of the same name."""
        return statement.kind is Kind.GATE or (
            statement.kind is Kind.NAME and statement.term not in self.declared.types
        )

    def flags(self, statement: Statement) -> tuple[Flag, ...]:
        """The flags of that name, in any component. pflag takes `_` for `-`."""
        name = "--" + statement.term.lstrip("-").replace("_", "-")
        flags = self.declared.flags
        return flags.get(name) or tuple(
            flag
            for pattern in self._patterns
            if fnmatchcase(name, pattern)
            for flag in flags.get(pattern, ())
        )

    def own_flags(self, statement: Statement) -> tuple[Flag, ...]:
        """Those of `flags` that the note's component declares, else all of them."""
        flags = self.flags(statement)
        own = tuple(f for f in flags if f.component.partition(" ")[0] == statement.component)
        return own or flags

    def metrics(self, statement: Statement) -> tuple[Metric, ...]:
        """The metrics of that name, with or without namespace, subsystem and series suffix."""
        name = statement.spellings[-1]
        for base in dict.fromkeys((name, *map(name.removesuffix, SERIES_SUFFIXES))):
            found = self.declared.metrics.get(base) or self.metrics_by_name.get(base, ())
            found = found or tuple(
                metric
                for pattern in self._patterns
                if fnmatchcase(base, pattern)
                for metric in self.declared.metrics.get(pattern, ())
            )
            if found := tuple(
                m for m in found if base == name or m.type not in ("counter", "gauge")
            ):
                return found
        return ()

    def field_at(self, steps: Sequence[str]) -> JsonField:
        """The field at the end of a path: that of the step before, where its type has one."""
        field = self.fields_by_name[steps[-1].lower()]
        parents = self.declared.fields.get(steps[-2], ()) if steps[1:] else ()
        owners = {*steps[-2:-1], *(parent.type for parent in parents)}
        return next((f for f in self.declared.fields[field.name] if f.owner in owners), field)

    def pins(self, statement: Statement) -> tuple[Dependency, ...]:
        """The pinned versions of a dependency, named in full, by its usual name or by its end."""
        name, pinned = statement.term.lower(), self.declared.dependencies
        names = DEPENDENCY_NAMES.get(name) or [
            known
            for known in pinned
            if known.lower() == name
            or (known.count("/") <= _MODULE_DEPTH and known.lower().endswith(f"/{name}"))
        ]
        return tuple(pin for known in names for pin in pinned.get(known, ()))

    def uses(self, word: str) -> bool:
        """Whether the code or a script has the word, outside comments and tests.

        A mirror's words are not read: they could settle nothing, and it has hundreds of trees.
        """
        if self.mirror:
            return False
        return self.declared.vocabulary.origin(word) in (Origin.CODE, Origin.SCRIPT)

    @cached_property
    def metrics_by_name(self) -> dict[str, tuple[Metric, ...]]:
        """Metrics by their full and their short names."""
        found: dict[str, tuple[Metric, ...]] = defaultdict(tuple)
        for metrics in self.declared.metrics.values():
            for metric in metrics:
                for name in dict.fromkeys((metric.name, *metric.short_names)):
                    found[name] += (metric,)
        return dict(found)

    @cached_property
    def fields_by_name(self) -> dict[str, JsonField]:
        """A field for each JSON key and Go name, in lower case: notes mix the two freely."""
        return {
            name.lower(): field
            for fields in self.declared.fields.values()
            for field in reversed(fields)
            for name in (field.go_name, field.name)
        }

    @cached_property
    def gates_by_go_name(self) -> dict[str, Gate]:
        return {gates[0].go_name: gates[0] for gates in self.declared.gates.values()}

    @cached_property
    def identifiers(self) -> dict[str, Sequence[Constant | JsonField | ApiType | Gate]]:
        """Every declared name that is one word."""
        declared = self.declared
        return {**declared.constants, **declared.fields, **declared.types, **declared.gates}

    @cached_property
    def group_versions(self) -> dict[str, tuple[GroupVersion, ...]]:
        """Group versions by `events.k8s.io/v1`, `events/v1` and `events.k8s.io`."""
        found: dict[str, tuple[GroupVersion, ...]] = {}
        for versions in self.declared.group_versions.values():
            group, version = versions[0].group, versions[0].version
            short = group.partition(".")[0] or "core"
            for name in (versions[0].name, f"{short}/{version}", group or short, short):
                found.setdefault(name, versions)
        return found

    @cached_property
    def _gate_by_letters(self) -> dict[str, str]:
        return {letters(name): name for name in self.declared.gates}

    @cached_property
    def _patterns(self) -> list[str]:
        return [
            name
            for name in (*self.declared.flags, *self.declared.metrics)
            if WILDCARD in name and len(letters(name)) >= _FEWEST_KNOWN_LETTERS
        ]
