"""Which source answers for a release."""

from dataclasses import dataclass

from ingest.git.trees import Trees
from ingest.runtime import Runtime
from kb.evidence.tree import TreeSource
from kb.model.evidence import EvidenceSource


@dataclass(frozen=True)
class Sources:
    trees: Trees
    runtime: Runtime

    def for_release(self, release: str) -> EvidenceSource | None:
        """The release's own source, else that of the nearest later release of its minor."""
        tree = self.trees.for_release(release)
        return TreeSource(tree, self.runtime) if tree else None

    def why_none(self, release: str | None) -> str:
        if not self.trees:
            return "no source was read"
        if release is None:
            return "the note names no release"
        return "the repository has no tree of this release or a later one of its minor"
