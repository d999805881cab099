"""What a judge of one kind of setting is given, and what it answers."""

from collections.abc import Callable
from dataclasses import dataclass

from ingest.cluster.records import Setting
from ingest.releases import minor
from kb.evidence.stored import StoredSource
from kb.model.evidence import Unknown
from kb.model.impacts import Effect
from kb.model.subjects import Declaration, Subject


@dataclass(frozen=True, slots=True)
class Consequence:
    effect: Effect
    message: str
    replacement: str | None = None
    minor: str | None = None
    """The minor in which it happens, such as `1.25`, where the code says so."""


@dataclass(frozen=True, slots=True)
class Waypoint:
    """A release on the way of an upgrade."""

    source: StoredSource
    start: StoredSource
    """The release that the upgrade starts from."""

    def declared(self, subject: Subject) -> Declaration | None:
        state = self.source.evidence(subject).state
        return state if isinstance(state, Declaration) else None

    def at_start(self, subject: Subject) -> Declaration | None:
        return Waypoint(self.start, self.start).declared(subject)

    def namesakes(self, subject: Subject) -> list[Declaration]:
        """What has had the subject's name, under any owner, in this release or before it."""
        return self.source.spans.until(subject, self.source.release)

    def last_seen(self, subject: Subject) -> Declaration | None:
        """The subject in the last release, up to this one, that had it."""
        own = [found for found in self.namesakes(subject) if subject.owner in ("", found.owner)]
        return own[-1] if own else None

    def doubt(self, subject: Subject, called: str) -> Consequence | None:
        """The answer to give if the evidence does not show whether the subject is there."""
        state = self.source.evidence(subject).state
        if isinstance(state, Unknown):
            return Consequence(Effect.UNCHECKED, f"kb cannot check {called}: {state.reason}")
        return None

    def has_reached(self, minor_name: str | None) -> bool:
        return minor_name is not None and minor(minor_name) <= minor(self.source.release)


SettingJudge = Callable[[Setting, Waypoint], Consequence | None]
"""What a setting leads to at a release; None if it works as it did."""


def subject_of(setting: Setting) -> Subject:
    return Subject(setting.kind, setting.name, setting.owner)


def leading_words(typed: str) -> list[str]:
    """What a command may be called. Only the evidence tells where its arguments begin.

    >>> leading_words("kubectl drain node-1")
    ['kubectl drain node-1', 'kubectl drain', 'kubectl']
    """
    words = typed.split()
    return [" ".join(words[:length]) for length in range(len(words), 0, -1)]


def never_seen(called: str, perhaps: str) -> Consequence:
    return Consequence(Effect.UNCHECKED, f"no release that kb has read has {called}; {perhaps}")
