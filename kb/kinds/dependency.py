"""Go, etcd and the other dependencies whose versions a release pins."""

import re
from collections.abc import Iterator, Sequence
from typing import ClassVar

from ingest.declarations.reader import Declarations
from kb.kinds.shared.kind import Aspect
from kb.kinds.shared.knowledge import DEPENDENCY_NAMES
from kb.kinds.shared.values import same_version
from kb.kinds.shared.word_kind import WordKind
from kb.model.evidence import EvidenceSource
from kb.model.statements import Says, Statement
from kb.model.subjects import Declaration, Subject

# Godeps lists packages too, and the last step of a long path is not what a note calls a module.
_MODULE_DEPTH = 2


def _is_pinned(written: str, pinned: str) -> bool | None:
    """A commit or an image tag that differs may still be that version."""
    return same_version(written, pinned) or (False if re.match(r"v?\d+\.", pinned) else None)


class DependencyKind(WordKind):
    name = noun = "dependency"
    aspects: ClassVar = {Says.VERSION: Aspect("version", "version", _is_pinned, "is at {}".format)}

    def declared(self, code: Declarations) -> Iterator[Declaration]:
        for pin in code.dependencies:
            yield Declaration(Subject(self.name, pin.name), {"version": pin.version}, pin.place)

    def find(self, statement: Statement, source: EvidenceSource) -> Sequence[Declaration]:
        """A dependency is named in full, by its usual name or by its end."""
        name, pinned = statement.term.lower(), source.listing(self.name)
        names = DEPENDENCY_NAMES.get(name) or [
            known
            for known in pinned
            if known.lower() == name
            or (known.count("/") <= _MODULE_DEPTH and known.lower().endswith(f"/{name}"))
        ]
        return [pin for known in names for pin in pinned.get(known, ())]

    def is_sure(self, statement: Statement, found: Declaration, source: EvidenceSource) -> bool:
        """A program and its client library go by one name."""
        return False


KIND = DependencyKind()
