"""Where a release's tree and its programs differ: a fault in kb's readers, or a vendor's patch."""

from collections.abc import Iterator
from dataclasses import dataclass

from kb.evidence.programs.source import counterparts
from kb.kinds import all_kinds
from kb.kinds.shared.lookup import by_pattern
from kb.kinds.shared.values import same_default
from kb.model.evidence import EvidenceSource
from kb.model.subjects import Declaration


@dataclass(frozen=True, slots=True)
class Disagreement:
    seen: Declaration
    declared: Declaration | None = None
    """None when the tree lacks the subject."""
    keys: tuple[str, ...] = ()
    """The values that differ."""


def disagreements(programs: EvidenceSource, tree: EvidenceSource) -> Iterator[Disagreement]:
    """Only what the programs show is compared: what they do not list, they may still have."""
    for kind in all_kinds():
        for name, observed in programs.listing(kind).items():
            declared = tree.listing(kind).get(name, ())
            for seen in observed:
                same = counterparts(seen, declared) or counterparts(
                    seen, by_pattern(name, tree, kind)
                )
                if not same and not _is_a_librarys(seen) and not tree.gap(kind, seen.owner):
                    yield Disagreement(seen)
                elif same and all(_differing(seen, found) for found in same):
                    yield Disagreement(seen, same[0], _differing(seen, same[0]))


def _differing(seen: Declaration, declared: Declaration) -> tuple[str, ...]:
    return tuple(
        key
        for key, value in seen.values.items()
        if declared.values.get(key, value) != value
        and not same_default(value, declared.values[key])
    )


def _is_a_librarys(seen: Declaration) -> bool:
    """Cobra gives each command its help, and Kubernetes' own metrics have a stability."""
    if seen.subject.kind == "metric":
        return "stability" not in seen.values
    return seen.name == "--help" or seen.name.endswith(" help")
