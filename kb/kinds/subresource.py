"""The subresources that the API server has storage for, such as `pods/resize`."""

from collections.abc import Iterator

from ingest.declarations.reader import Declarations
from ingest.declarations.subresources import read_subresources
from kb.kinds.shared.kind import SubjectKind
from kb.model.subjects import Declaration, Subject


class SubresourceKind(SubjectKind):
    name = noun = "subresource"
    title = "Subresources"
    example = "pods/resize"

    def declared(self, code: Declarations) -> Iterator[Declaration]:
        """Notes often leave the resource out: "the `resize` subresource"."""
        for name, place in read_subresources(code.tree, code.runtime):
            last = name.partition("/")[2]
            yield Declaration(Subject(self.name, name), place=place, aliases=(last, f"/{last}"))

    def as_declared(self, typed: str) -> str:
        return typed.lower()


KIND = SubresourceKind()
