"""A rule as its file spells it. docs/rule-format.md describes each key."""

from typing import Annotated

from msgspec import Meta

from ingest import releases
from kb.model.rules import Cell, RuleInfo
from kb.rules.keys import FirstReleases, Identifier, Inputs, Name, RuleSection, Text, listed
from kb.rules.live import LivePart

FORMAT = 1

FunctionName = Annotated[str, Meta(pattern=r"\A\w+(\.\w+)?\Z")]
GoPath = Annotated[str, Meta(pattern=r"\A(\w[\w.-]*/)+\w[\w.-]*\.go\Z", max_length=500)]
PullRequest = Annotated[int, Meta(gt=0, lt=1 << 31)]
Phrases = tuple[Annotated[tuple[Text, ...], Meta(min_length=1)], ...]


class NamedFunction(RuleSection, frozen=True):
    path: GoPath
    function: FunctionName


class Binding(NamedFunction, frozen=True):
    """One shape that a part's function has had."""

    signature: Text | tuple[Text, ...]
    since: FirstReleases = ()
    until: FirstReleases = ()
    inputs: Inputs = {}
    call: str = ""

    def applies(self, release: str) -> bool:
        return not has_landed(self.until, release)

    def is_required(self, release: str) -> bool:
        """Whether a tree that lacks it has lost it, and has not merely yet to gain it."""
        return self.applies(release) and (not self.since or has_landed(self.since, release))


class Part(RuleSection, frozen=True):
    """One truth table."""

    name: Name
    checks: Text
    bindings: Annotated[tuple[Binding, ...], Meta(min_length=1)]
    expect: Text
    fails: str = ""
    optional: bool = False
    inputs: Inputs = {}
    gates: dict[Identifier, Identifier] = {}
    stand_ins: dict[Text, str | None] = {}
    setup: str = ""
    call: str = ""


class Rule(RuleSection, frozen=True):
    format: int
    name: Name
    statement: Text
    parts: tuple[Part, ...] = ()
    live: tuple[LivePart, ...] = ()
    announced_by: tuple[PullRequest, ...] = ()
    retired_by: tuple[PullRequest, ...] = ()
    since: FirstReleases = ()
    until: FirstReleases = ()
    topics: Phrases = ()
    stated_as: Phrases = ()
    terms: dict[Text, dict[Identifier, Cell]] = {}
    imports: dict[Identifier, Text] = {}
    tests: tuple[NamedFunction, ...] = ()

    @property
    def info(self) -> RuleInfo:
        return RuleInfo(
            self.name,
            " ".join(self.statement.split()),
            self.announced_by,
            self.retired_by,
            self.topics,
            self.stated_as,
            self.terms,
        )


def has_landed(firsts: FirstReleases, release: str) -> bool:
    """Whether a release has a change: from its branch's entry on, and in every later minor.

    >>> [has_landed(("v1.23.8", "v1.24.2"), r) for r in ("v1.23.9", "v1.24.1", "v1.25.0")]
    [True, False, True]
    """
    newest_first = releases.in_order(listed(firsts))[::-1]
    return releases.first_holding(newest_first, release, mainline=True) is not None
