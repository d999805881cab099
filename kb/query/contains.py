"""Is this fix in my version?"""

from dataclasses import dataclass
from enum import StrEnum

from ingest.notes.records import Distribution
from ingest.releases import minor, minor_name
from kb.model.value import Value
from kb.query.fixes import Fix, Landing


class Answer(StrEnum):
    YES = "yes"
    NO = "no"
    CANNOT_TELL = "cannot tell"


@dataclass(frozen=True, slots=True, repr=False)
class Containment(Value):
    """True in an `if` only when the answer is yes."""

    pr: int
    release: str
    answer: Answer
    reason: str
    through: int | None = None
    """The member of the backport family that brought it."""
    since: str | None = None
    """The release that brought it."""

    def __bool__(self) -> bool:
        return self.answer is Answer.YES

    def summary(self) -> str:
        return f"{self.answer}: {self.reason}"


def contains(pr: int, fix: Fix, release: str | Distribution) -> Containment:
    if isinstance(release, Distribution):
        return _in_distribution(pr, fix, release)
    if release in fix.held:
        # The last one is on the release's own branch, where there is one.
        *_, landing = (each for each in fix.landings if release in fix.held_through(each))
        reason = _why_held(pr, landing, release)
        return Containment(pr, release, Answer.YES, reason, landing.pr, landing.release)
    if release in fix.lacking:
        return Containment(pr, release, Answer.NO, _why_lacking(pr, fix, release))
    return Containment(pr, release, Answer.CANNOT_TELL, _why_unknown(pr, fix, release))


def _in_distribution(pr: int, fix: Fix, distribution: Distribution) -> Containment:
    name, shipped = f"{distribution.name} {distribution.release}", distribution.kubernetes
    if shipped is None or shipped not in fix.timeline.releases:
        reason = (
            f"{name} ships Kubernetes {shipped}, of which kb has no notes or history"
            if shipped
            else f"the notes of {name} do not say which Kubernetes it ships"
        )
        return Containment(pr, distribution.release, Answer.CANNOT_TELL, reason)
    upstream = contains(pr, fix, shipped)
    reason = f"{name} ships Kubernetes {shipped}; {upstream.reason}"
    return Containment(
        pr, distribution.release, upstream.answer, reason, upstream.through, upstream.since
    )


def _why_held(pr: int, landing: Landing, release: str) -> str:
    through = f" through #{landing.pr}" if landing.pr != pr else ""
    proof = f"commit {landing.sha[:10]}" if landing.sha else "by its release note"
    reason = f"#{pr} shipped in {landing.release}{through} ({proof})"
    if minor(landing.release) != minor(release):
        return f"{reason}, on master before {minor_name(release)} branched"
    return reason


def _why_lacking(pr: int, fix: Fix, release: str) -> str:
    for landing in fix.landings:
        for revert in fix.undone_by(landing) if release in fix.reach(landing) else ():
            for undoing in revert.landings:
                if release in revert.held_through(undoing):
                    by = f"#{undoing.pr}" if undoing.pr else f"commit {undoing.sha:.10}"
                    return f"#{pr} was reverted by {by} in {undoing.release}"
    for landing in fix.landings:
        if minor(landing.release) == minor(release):
            through = f", through #{landing.pr}" if landing.pr != pr else ""
            return f"#{pr} reached {minor_name(release)} only in {landing.release}{through}"
    if release in fix.timeline.complete and fix.traceable:
        return f"the history of {release} has neither #{pr} nor a backport of it; {_where(fix)}"
    return (
        f"no note of {minor_name(release)} lists #{pr} or a backport of it (a backport without a "
        f"note would not show); {_where(fix)}"
    )


def _why_unknown(pr: int, fix: Fix, release: str) -> str:
    if not fix.landings:
        return f"no note or tagged commit that kb has read is of #{pr}"
    if release in fix.timeline.before(fix.landings[-1].release):
        return f"kb has neither the notes nor the history of {release}; {_where(fix)}"
    branch = minor_name(release)
    return f"{_where(fix)}, but nothing shows whether master had it when {branch} branched"


def _where(fix: Fix) -> str:
    releases = dict.fromkeys(landing.release for landing in fix.landings)
    return f"it shipped in {', '.join(releases)}" if releases else "no release has it yet"
