"""A note in each wording that it has, with the tree at which a rule answers for that wording."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from ingest.cache import digest
from ingest.notes.records import Entry
from ingest.releases import in_order, minor, order
from kb.model.claims import Claim, Verdict
from kb.model.evidence import Basis
from kb.model.notes import Note
from kb.model.observations import best_results
from kb.model.rules import RuleResult, RuleVerdict
from kb.verify.facts import Facts


@dataclass(frozen=True)
class Edition:
    """One appearance of a note, placed in a Kubernetes release."""

    note: Note
    entry: Entry
    release: str | None
    """None when neither the entry nor its note names a Kubernetes release."""

    def results(self, rule: str, facts: Facts) -> list[RuleResult]:
        """The rule at this release or the nearest later one that has a result, then at the rest.

        Without a release, the newest answers.
        """
        read = [result for result in facts.rule_results if result.rule == rule]
        observed = [
            result
            for result in facts.observed_results
            if result.rule == rule and result.verdict is not RuleVerdict.UNCHECKED
        ]
        if self.release is None:
            return best_results(read, observed)[-1:]
        nearest = facts.trees.at_or_after(self.release)
        if nearest is None or all(result.release != nearest.release for result in read):
            read = []  # no farther tree stands in for one that is out of scope
        return [r for r in best_results(read, observed) if order(r.release) >= order(self.release)]

    def why_no_result(self, facts: Facts) -> str:
        if not facts.trees:
            unobserved = ", and the rule was not observed at this release or a later one"
            return f"no source was read{unobserved if facts.observations else ''}"
        if self.release and not facts.trees.at_or_after(self.release):
            return "the repository has no tree of this release or a later one"
        return "the rule was not run for this release"

    def is_own_minor(self, result: RuleResult) -> bool:
        return self.release is not None and minor(self.release) == minor(result.release)

    def tree_name(self, result: RuleResult) -> str:
        """The result's tree, and why it stands in if it is not the release's own."""
        if result.basis is Basis.PROGRAMS:
            later = "" if self.release in (None, result.release) else ", a later release"
            return f"{result.release} (observed{later})"
        if self.release == result.release:
            return result.release
        if self.release is None:
            return f"{result.release} (the newest tree: the note names no release)"
        kind = "a later tree of the same minor" if self.is_own_minor(result) else "a later minor"
        return f"{result.release} ({kind})"

    def claim(
        self, kind: str, rule: str, term: str, says: str, verdict: Verdict, reason: str, **more: Any
    ) -> Claim:
        """A claim of this edition. Editions that say the same and fare the same share its id."""
        return Claim(
            id=f"{kind}-{digest(self.note.id, rule, term, says, verdict.value)[:10]}",
            note=self.note.id,
            kind=kind,
            term=term,
            says=says,
            verdict=verdict,
            reason=reason,
            releases=tuple(filter(None, [self.entry.kubernetes_release])),
            rule=rule,
            **more,
        )


def editions(note: Note, facts: Facts) -> Iterator[Edition]:
    """The note's appearances in scope, newest first. A distributor's copy follows its original."""
    listed = [entry for entry in note.appearances if entry.kubernetes_release in facts.scope]
    for entry in sorted(listed, key=lambda entry: order(entry.release or ""), reverse=True):
        yield Edition(note, entry, entry.release)
    release = listed[0].release if listed else None
    for entry in note.appearances:
        if not entry.kubernetes_release:
            yield Edition(note, entry, release or _shipped(entry, facts))


def joined(claims: Iterable[Claim]) -> list[Claim]:
    """One claim for each id: the first, with the releases of all."""
    by_id: dict[str, Claim] = {}
    for claim in claims:
        first = by_id.get(claim.id, claim)
        by_id[claim.id] = replace(first, releases=in_order(first.releases + claim.releases))
    return list(by_id.values())


def _shipped(entry: Entry, facts: Facts) -> str | None:
    """The Kubernetes release that the entry's distribution ships."""
    for file in facts.files:
        if file.distribution and file.path == entry.source.path:
            return file.distribution.kubernetes
    return None
