"""Where pull requests landed, and how they relate."""

from dataclasses import dataclass
from enum import StrEnum

from ingest.releases import first_holding
from kb.model.value import Value


@dataclass(frozen=True, slots=True, repr=False)
class Commit(Value):
    """The commit by which a pull request landed."""

    sha: str
    pr: int
    release: str | None
    """The first release that holds it; None while no tag does."""
    subject: str = ""
    """The pull request's title."""
    date: str = ""
    """ISO 8601, the day only."""
    mainline: bool = False
    """It is on master, so every minor after that of `release` holds it too."""
    also_in: tuple[str, ...] = ()
    """Its first release on other branches that hold it, where `mainline` does not say so."""
    upstream: str | None = None
    """In a staging mirror, the commit of kubernetes/kubernetes that it copies."""
    base: str | None = None
    """The commit before the pull request's changes; None where the clone lacks it."""
    release_note: str | None = None
    """The release-note block of its message, where it has one."""

    @property
    def first_releases(self) -> tuple[str, ...]:
        return (self.release, *self.also_in) if self.release else ()

    def is_in(self, release: str) -> bool:
        """Whether a release holds it.

        >>> pick = Commit("1a2b", 110259, "v1.23.8")
        >>> pick.is_in("v1.23.7"), pick.is_in("v1.23.9"), pick.is_in("v1.24.0")
        (False, True, False)
        """
        return self.first_in(release) is not None

    def first_in(self, release: str) -> str | None:
        """The release that first brought it on the way to `release`, if that holds it."""
        return first_holding(self.first_releases, release, mainline=self.mainline)

    def summary(self) -> str:
        return f"{self.sha[:10]} #{self.pr} {self.release or 'unreleased'} {self.subject}"


class RelationKind(StrEnum):
    BACKPORT_OF = "backport_of"
    REVERTS = "reverts"
    SAME_CHANGE = "same_change"
    """Two members of one backport family, neither known to be the original."""


PART_OF_NOTE = "same wording, in part"
"""The basis of a backport whose note also has lines that are the note of no known original."""


@dataclass(frozen=True, slots=True, repr=False)
class Relation(Value):
    """`pr` is a backport of, reverts, or is the same change as `target`."""

    pr: int
    kind: RelationKind
    target: int
    basis: str
    """What it was inferred from, such as "branch name" or "same wording"."""

    def summary(self) -> str:
        return f"#{self.pr} {self.kind} #{self.target} ({self.basis})"


@dataclass(frozen=True, slots=True, repr=False)
class History(Value):
    commits: tuple[Commit, ...] = ()
    relations: tuple[Relation, ...] = ()
    complete: tuple[str, ...] = ()
    """The releases whose whole ancestry was read, so that what is not in it is not in them. In a
    mirror that holds only for the mirror's part of the code."""
    traced: tuple[str, ...] = ()
    """The releases of which every commit since the release before was read: what audits need."""
    bare_reverts: tuple[Commit, ...] = ()
    """Reverts that came by no pull request. The `pr` of each is the one that it undoes."""
