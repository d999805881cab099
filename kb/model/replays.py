"""What a pull request's own tests did before and after it."""

from dataclasses import dataclass
from enum import StrEnum

from kb.model.value import Value


class ReplayOutcome(StrEnum):
    FAILS_THEN_PASSES = "fails-then-passes"
    PASSES_BOTH = "passes-both-times"
    DOES_NOT_COMPILE_BEFORE = "does-not-compile-before"
    COULD_NOT_RUN = "could-not-run"


@dataclass(frozen=True, slots=True, repr=False)
class Replay(Value):
    pr: int
    name: str
    outcome: ReplayOutcome
    path: str
    sha: str
    reason: str = ""
    go: str = ""
    """The version of the toolchain that ran it."""

    def updated_by(self, later: "Replay") -> "Replay":
        """A later result replaces this one, unless it only says that the test could not run."""
        stuck = ReplayOutcome.COULD_NOT_RUN
        return self if later.outcome is stuck and self.outcome is not stuck else later
