"""What a user's file says."""

from dataclasses import dataclass, field

from ingest.cluster.yaml_values import YamlValue

PLUGIN_ARGUMENTS = "plugin arguments"
"""The value of a `config-version` that is not written out, but implied by a plugin's name."""


@dataclass(frozen=True, slots=True)
class Setting:
    """A line of a file relies on something: it sets a flag, names an API, queries a metric."""

    kind: str
    """Such as `flag`, `gate` or `served-api`."""
    name: str
    owner: str
    """The program, group version or option that it belongs to; empty if it needs none."""
    line: int = field(compare=False)
    value: str = ""
    """Only where the verdict depends on it: a gate's state, the labels that a query uses. A flag's
    value may be a secret, and is not kept."""
    body: YamlValue | None = field(default=None, compare=False, repr=False)
    """The object or configuration, whose keys are settings too."""


@dataclass(frozen=True, slots=True)
class UnreadPart:
    """A file, or a part of it, whose settings are not known."""

    line: int
    reason: str


Found = Setting | UnreadPart
