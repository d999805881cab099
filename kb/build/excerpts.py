"""The code that findings and rules cite, copied out so that a reader needs no clone."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby

from ingest.git.tree import MissingObjectError
from ingest.git.trees import Trees
from ingest.releases import order
from kb.model.findings import Finding
from kb.model.locations import Excerpt, Location
from kb.model.rules import RuleResult

_CONTEXT_LINES = 3
_MOST_LINES = 120


def excerpts(
    findings: Iterable[Finding], results: Sequence[RuleResult], trees: Trees
) -> tuple[Excerpt, ...]:
    cited = [*(place for finding in findings for place in finding.evidence), *_of_rules(results)]
    by_rev = {rev: tree for tree in trees for rev in (tree.commit, tree.rev)}
    found: dict[str, Excerpt] = {}
    for place in cited:
        if place.key not in found and place.rev in by_rev and place.path:
            with suppress(MissingObjectError):
                if source := by_rev[place.rev].read(place.path):
                    found[place.key] = _cut(place, source)
    return tuple(found.values())


def _of_rules(results: Sequence[RuleResult]) -> Iterator[Location]:
    """A rule's code at the newest release of each run of equal verdicts."""
    ordered = sorted(results, key=lambda result: (result.rule, order(result.release)))
    for _, run in groupby(ordered, key=lambda result: (result.rule, result.verdict)):
        *_, newest = run
        yield from (*newest.evidence, *newest.symbols, *newest.tests)


def _cut(place: Location, source: bytes) -> Excerpt:
    first = max(1, place.line - _CONTEXT_LINES)
    last = min(place.end_line or place.line + _CONTEXT_LINES, first + _MOST_LINES)
    lines = source.split(b"\n")[first - 1 : last]
    return Excerpt(place, first, b"\n".join(lines).decode(errors="replace"))
