"""The live parts of a rule: scenarios for a running control plane, as data.

docs/live-rules.md describes each key. Nothing here can name a command, a file or an address.
"""

from typing import Annotated, Any

from msgspec import Meta

from kb.model.rules import Cell
from kb.rules.keys import FirstReleases, Identifier, Inputs, Name, RuleSection, Text

Expression = Text
"""JMESPath, over the case's inputs and what its steps have read."""
ObjectName = Annotated[str, Meta(pattern=r"\A[A-Z]\w*/[\w${}][\w${}.-]*\Z")]
"""Such as `Pod/web`."""
Readable = Annotated[str, Meta(pattern=r"\A(deletions|[A-Z]\w*(/[\w${}][\w${}.-]*)?)\Z")]
"""One object, all of a kind, or the deletions that the controllers have asked for."""


class PodStep(RuleSection, frozen=True):
    """A pod in a given state. kb reports that state in the place of a kubelet."""

    name: Text
    phase: Text = "Running"
    ready: bool | str = False
    has_ip: bool | str = True
    deleting: bool | str = False
    labels: dict[str, str] = {}
    spec: dict[str, Any] = {}


class LiveStep(RuleSection, frozen=True):
    """One of `ACTIONS`, with the keys that go with it."""

    when: Expression | None = None
    pod: PodStep | None = None
    create: dict[str, Any] | None = None
    patch: ObjectName | None = None
    delete: ObjectName | None = None
    evict: ObjectName | None = None
    read: dict[Identifier, Readable] | None = None
    to: dict[str, Any] = {}
    accepted: Identifier | None = None
    until: Expression | None = None
    results: dict[Identifier, Expression] = {}
    variables: dict[Identifier, Expression] = {}


ACTIONS = ("pod", "create", "patch", "delete", "evict", "read")


class Expectation(RuleSection, frozen=True):
    """Of the rows that apply to a case, the first that names a result decides it."""

    then: Annotated[dict[Identifier, Cell], Meta(min_length=1)]
    when: Expression | None = None
    since: FirstReleases = ()


class LivePart(RuleSection, frozen=True):
    """One truth table. Each case runs the steps in a namespace of its own."""

    name: Name
    checks: Text
    steps: Annotated[tuple[LiveStep, ...], Meta(min_length=1, max_length=50)]
    expect: Annotated[tuple[Expectation, ...], Meta(min_length=1)]
    inputs: Inputs = {}
    since: FirstReleases = ()
