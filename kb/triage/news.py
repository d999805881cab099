"""A build against the baseline, and against what earlier builds found and read."""

from collections import Counter
from collections.abc import Set
from dataclasses import dataclass

from kb.model.findings import Finding, Severity
from kb.model.memory import Remembered
from kb.query.base import KnowledgeBase
from kb.triage.baseline import Accepted, Baseline
from kb.triage.fail_on import FailOn
from kb.triage.losses import Loss, losses
from kb.triage.rechecking import Rechecked


@dataclass(frozen=True)
class BuildNews:
    sample: bool
    releases: int
    notes: dict[str, int]
    """Counts by verdict."""
    findings: dict[str, int]
    """Counts by severity, accepted findings included."""
    first: bool
    """There is no earlier build to compare with."""
    recorded: bool
    """The user asked to start over, so the findings count as known and none as new."""
    new: tuple[Finding, ...]
    """What earlier builds did not have, or had as less grave, and no baseline accepts."""
    fixed: tuple[Finding, ...]
    """What they had, and this build looked for again and did not find."""
    lost: tuple[Loss, ...]
    remembered: Remembered
    unaccepted: tuple[Finding, ...]
    has_baseline: bool
    stale: tuple[Accepted, ...]
    """The baseline's entries that match no finding."""

    @property
    def not_checked(self) -> tuple[Finding, ...]:
        """What earlier builds had, and this one could not look for. It stays known."""
        return self.remembered.findings

    def failing(self, level: FailOn | None) -> tuple[Finding, ...]:
        """With a baseline, a finding is new until it is accepted: running again does not pass."""
        if level is None:
            return ()
        if level is FailOn.NEW:
            return self.unaccepted if self.has_baseline else self.new
        return tuple(f for f in self.unaccepted if f.severity.rank <= Severity(level).rank)

    def fails(self, level: FailOn | None) -> bool:
        return bool(level and (self.lost or self.failing(level)))


def news_of(
    base: KnowledgeBase,
    earlier: Remembered | None,
    baseline: Baseline | None,
    *,
    left_out: Set[str] = frozenset(),
    start_over: bool = False,
) -> BuildNews:
    """`left_out` are the earlier builds' releases that the user did not ask for this time."""
    before = earlier or Remembered()
    now = {info.name: info for info in base.releases}
    lost = losses((old, now.get(old.name)) for old in before.releases if old.name not in left_out)
    not_read = set(left_out).union(*(loss.releases for loss in lost))

    findings = base.findings()
    present = {finding.id for finding in findings}
    gone = [finding for finding in before.findings if finding.id not in present]
    rechecked = Rechecked(base, lost)
    fixed = {finding.id: finding for finding in gone if finding in rechecked}
    not_checked = tuple(finding for finding in gone if finding.id not in fixed)

    accepted = baseline.accepted if baseline else {}
    unaccepted = tuple(finding for finding in findings if finding.id not in accepted)
    ranks = {f.id: f.severity.rank for f in (findings if start_over else before.findings)}
    known = present.union(finding.id for finding in not_checked)
    severities = Counter(finding.severity for finding in findings)
    return BuildNews(
        sample=base.about.sample,
        releases=sum(info.listed for info in base.releases),
        notes=base.verdicts(),
        findings={severity.value: severities[severity] for severity in Severity},
        first=earlier is None,
        recorded=start_over,
        new=tuple(f for f in unaccepted if f.severity.rank < ranks.get(f.id, len(Severity))),
        fixed=tuple(fixed.values()),
        lost=lost,
        remembered=Remembered(not_checked, tuple(r for r in before.releases if r.name in not_read)),
        unaccepted=unaccepted,
        has_baseline=baseline is not None,
        stale=tuple(entry for key, entry in accepted.items() if key not in known),
    )
