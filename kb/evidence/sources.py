"""Which source answers for a release."""

from dataclasses import dataclass

from ingest.git.trees import Trees
from ingest.releases import minor_name, order, select
from ingest.runtime import Runtime
from kb.evidence.programs.source import ProgramsOverTree, ProgramsSource
from kb.evidence.tree import TreeSource
from kb.model.evidence import EvidenceSource
from kb.model.observations import Observation


@dataclass(frozen=True)
class Sources:
    trees: Trees
    runtime: Runtime
    observations: tuple[Observation, ...] = ()

    @property
    def releases(self) -> list[str]:
        """Those that have a source of their own. Beside trees, programs alone show too little."""
        return [each.release for each in self.trees or self.observations]

    def for_release(self, release: str) -> EvidenceSource | None:
        """The release's own source, else that of the nearest later release of its minor.

        Programs outrank the tree of their own release. They show far less than a tree, so they
        answer alone only where no tree does.
        """
        observed = {each.release: each for each in self.observations}
        if tree := self.trees.for_release(release):
            source = TreeSource(tree, self.runtime)
            own = observed.get(tree.release)
            return ProgramsOverTree(ProgramsSource(own), source) if own else source
        of_minor = select(minor_name(release), observed)
        later = (observed[each] for each in of_minor if order(each) >= order(release))
        return next(map(ProgramsSource, later), None)

    def why_none(self, release: str | None) -> str:
        if not (self.trees or self.observations):
            return "no source was read"
        if release is None:
            return "the note names no release"
        if not self.trees:
            return "neither this release nor a later one of its minor was observed"
        return "the repository has no tree of this release or a later one of its minor"
