"""A build's findings against the last build's and the baseline's."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from kb.model.findings import Finding, Severity
from kb.query.base import KnowledgeBase
from kb.triage.baseline import Accepted, Baseline
from kb.triage.fail_on import FailOn


@dataclass(frozen=True)
class BuildNews:
    sample: bool
    releases: int
    notes: dict[str, int]
    """Counts by verdict."""
    findings: dict[str, int]
    """Counts by severity, accepted findings included."""
    first: bool
    """There was no earlier build, so every finding is new."""
    new: tuple[Finding, ...]
    """What the last build did not have, or had as less grave, and no baseline accepts."""
    fixed: tuple[Finding, ...]
    """What the last build had, of the releases that this one covers too."""
    unaccepted: tuple[Finding, ...]
    has_baseline: bool
    stale: tuple[Accepted, ...]
    """The baseline's entries that match no finding."""

    def failing(self, level: FailOn | None) -> tuple[Finding, ...]:
        """With a baseline, a finding is new until it is accepted: running again does not pass."""
        if level is None:
            return ()
        if level is FailOn.NEW:
            return self.unaccepted if self.has_baseline else self.new
        return tuple(f for f in self.unaccepted if f.severity.rank <= Severity(level).rank)


def news_of(
    base: KnowledgeBase, last: Sequence[Finding] | None, baseline: Baseline | None
) -> BuildNews:
    findings = base.findings()
    present = {finding.id for finding in findings}
    accepted = baseline.accepted if baseline else {}
    ranks = {finding.id: finding.severity.rank for finding in last or ()}
    unaccepted = tuple(finding for finding in findings if finding.id not in accepted)
    covered = {info.name for info in base.releases} | {d.release for d in base.distributions}
    severities = Counter(finding.severity for finding in findings)
    return BuildNews(
        sample=base.about.sample,
        releases=sum(info.listed for info in base.releases),
        notes=base.verdicts(),
        findings={severity.value: severities[severity] for severity in Severity},
        first=last is None,
        new=tuple(f for f in unaccepted if f.severity.rank < ranks.get(f.id, len(Severity))),
        fixed=tuple(
            finding
            for finding in last or ()
            if finding.id not in present
            and (not finding.releases or covered.intersection(finding.releases))
        ),
        unaccepted=unaccepted,
        has_baseline=baseline is not None,
        stale=tuple(entry for key, entry in accepted.items() if key not in present),
    )
