"""The subresources that the API server has storage for, such as `pods/resize`."""

from collections.abc import Iterator, Sequence

from ingest.declarations.reader import Declarations
from ingest.declarations.subresources import read_subresources
from kb.kinds.shared.kind import SubjectKind
from kb.kinds.shared.lookup import by_any_name
from kb.model.claims import Verdict
from kb.model.evidence import EvidenceSource
from kb.model.judgements import Judgement, unchecked
from kb.model.statements import Statement
from kb.model.subjects import Declaration, Subject


class SubresourceKind(SubjectKind):
    name = noun = "subresource"
    title = "Subresources"
    example = "pods/resize"
    nouns = r"sub-?resources?"
    shape = r"(?:pods|nodes|services|serviceaccounts|deployments|resourceclaims)/[a-z]+"

    def declared(self, code: Declarations) -> Iterator[Declaration]:
        """Notes often leave the resource out: "the `resize` subresource"."""
        for name, place in read_subresources(code.tree, code.runtime):
            last = name.partition("/")[2]
            yield Declaration(Subject(self.name, name), place=place, aliases=(last, f"/{last}"))

    def as_declared(self, typed: str) -> str:
        return typed.lower()

    def find(self, statement: Statement, source: EvidenceSource) -> Sequence[Declaration]:
        return by_any_name(source, self.name).get(self.as_declared(statement.term), ())

    def judge_name(self, statement: Statement, source: EvidenceSource) -> Judgement:
        """Custom resources, the kubelet and RBAC have subresources that need no storage."""
        judgement = super().judge_name(statement, source)
        if judgement.verdict is Verdict.CONTRADICTED and not judgement.safe:
            return unchecked("the API server has no storage for it, but not every one needs that")
        return judgement

    def is_surely_old(self, statement: Statement, before: EvidenceSource) -> bool:
        """Most resources have a `status`."""
        return "/" in statement.term


KIND = SubresourceKind()
