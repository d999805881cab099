"""The things that notes and users' files speak of, and how a release declares them."""

from dataclasses import dataclass, field
from posixpath import dirname

from ingest.declarations.records import Place


@dataclass(frozen=True, slots=True, order=True)
class Subject:
    """Such as the flag `--selector` of `kubectl get`."""

    kind: str
    """The name of one of `kb.kinds`, such as `flag`."""
    name: str
    """As users type it."""
    owner: str = ""
    """The program, command or type that has it; empty where its name alone tells it apart."""


@dataclass(frozen=True, slots=True)
class Declaration:
    """A subject that a release has, with the values that it has there."""

    subject: Subject
    values: dict[str, str] = field(default_factory=dict, hash=False)
    """Such as `{"stage": "Beta", "default": "true"}`. A value that is not known is left out."""
    place: Place | None = None
    """Where the source declares it. What a running program shows has no place."""
    help: str = ""
    aliases: tuple[str, ...] = ()
    """Its other names, such as its name in Go, or a metric's without the namespace."""
    name_place: Place | None = None
    """Where its name is spelt out, if that is not at `place`."""

    @property
    def name(self) -> str:
        return self.subject.name

    @property
    def owner(self) -> str:
        return self.subject.owner

    @property
    def folder(self) -> str:
        return dirname(self.place.path) if self.place else ""

    @property
    def is_deprecated(self) -> bool:
        """By a mark, by its stage, or by its help alone."""
        marked = self.values.get("deprecated") == "true" or self.values.get("stage") == "Deprecated"
        return marked or "deprecated" in self.help.lower()
