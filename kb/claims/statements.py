"""What a sentence states about a name, before any code is read."""

from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    """What a name stands for, going by its shape or by the noun beside it."""

    GATE = "gate"
    FLAG = "flag"
    METRIC = "metric"
    FIELD = "field"
    KEY = "key"
    """Of a label, annotation or taint."""
    API = "api"
    """A group, with or without a version."""
    PATH = "path"
    ENDPOINT = "endpoint"
    VARIABLE = "variable"
    """Of the environment."""
    VALUE = "value"
    DEPENDENCY = "dependency"
    NAME = "name"
    """The sentence does not say."""
    TITLE = "title"
    """Words that may spell a gate, such as "Topology Aware Hints"."""


class Says(StrEnum):
    NAMED = "named"
    """Only that the name is in the code."""
    ADDED = "added"
    REMOVED = "removed"
    RENAMED = "renamed"
    """The name gave way to `value`. The new name has a statement of its own."""
    DEPRECATED = "deprecated"
    STAGE = "stage"
    DEFAULT = "default"
    LOCKED = "locked"
    LABEL = "label"
    """The metric has the label `value`."""
    VERSION = "version"


GONE = (Says.REMOVED, Says.RENAMED)


class Doubt(StrEnum):
    """Why the code may lack a name although the note is right."""

    GONE = "the sentence speaks of something that is gone"
    FOREIGN = "the name may belong to another project"
    EXAMPLE = "the name may be an example"
    FUTURE = "the name may be yet to come"


@dataclass(frozen=True, slots=True)
class Statement:
    says: Says
    kind: Kind
    term: str
    """The name, as written."""
    value: str = ""
    """As written: the stage, default, version, label or new name, or what it is removed from."""
    minor: str = ""
    """The minor, such as `1.23`, to which the sentence dates what it says."""
    component: str = ""
    """The program that the note speaks of, such as `kubeadm`."""
    doubt: Doubt | None = None
    quoted: bool = False
    opening: bool = False
    """The name opens the note, where the notes' generator makes a capital of any letter."""

    @property
    def spellings(self) -> tuple[str, ...]:
        """What the author may have typed."""
        return (self.term, self.term[0].lower() + self.term[1:]) if self.opening else (self.term,)
