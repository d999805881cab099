"""How much kb understands of each tree, so that a release which it half reads shows at once.

Each tree gets a row with its counts of declarations, and its rules that are `unchecked`. Then, for
each kind, the tree that lost the largest share of what the tree before it had, if that is of the
same minor or the one before.
"""

from collections.abc import Iterator
from itertools import pairwise

from benchmarks.data import real_data
from benchmarks.measure import Ratio
from ingest.declarations.reader import Declarations
from ingest.git.repository import Repository
from ingest.git.trees import Trees, read_trees
from ingest.releases import minor
from ingest.runtime import Runtime
from kb.kinds import timeline_kinds
from kb.model.rules import RuleVerdict
from kb.rules.load import load_rules
from kb.rules.run import run_rules

# Kubernetes drops old gates and flags, but seldom a fifth of them from one minor to the next.
LARGEST_FALL = 1.25


def run() -> Iterator[Ratio]:
    paths = [real_data("KB_REAL_REPO"), real_data("KB_RECENT_REPO")]
    return (ratio for path in paths for ratio in _of_repository(Repository(path)))


def _of_repository(repository: Repository) -> Iterator[Ratio]:
    with repository, Runtime() as runtime:
        yield from understanding(read_trees(repository), runtime)


def understanding(trees: Trees, runtime: Runtime) -> Iterator[Ratio]:
    results = run_rules(load_rules(), trees, runtime)
    counts = {tree.release: _counts(Declarations(tree, runtime)) for tree in trees}
    for release, counted in counts.items():
        verdicts = [result.verdict for result in results if result.release == release]
        declared = ", ".join(f"{count} {what}" for what, count in counted.items())
        unchecked = verdicts.count(RuleVerdict.UNCHECKED)
        yield Ratio(
            f"{release} ({declared}): unchecked / all", unchecked, len(verdicts), 0, "rules"
        )
    neighbours = [(a, b) for a, b in pairwise(counts) if minor(b)[1] - minor(a)[1] <= 1]
    for what in next(iter(counts.values())):
        falls = (
            Ratio(f"{what}: {a} / {b}", counts[a][what], counts[b][what] or 1, LARGEST_FALL, "")
            for a, b in neighbours
        )
        yield max(falls, key=lambda fall: fall.ratio)


def _counts(code: Declarations) -> dict[str, int]:
    """The subjects of each kind, and how many of them have a default that kb could follow."""
    counts = {}
    for kind in timeline_kinds():
        declared = list(kind.declared(code))
        counts[f"{kind.name}s"] = len(declared)
        if any(aspect.key == "default" for aspect in kind.aspects.values()):
            counts[f"{kind.name} defaults"] = sum("default" in each.values for each in declared)
    fields = [field for struct in code.types for field in struct.fields]
    counts["API fields"] = len(fields)
    counts["field defaults"] = sum(field.default is not None for field in fields)
    return counts
