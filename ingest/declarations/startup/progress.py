"""Where a walk is, and how sure it is to be there."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ingest.declarations.records import Place
from ingest.declarations.startup.objects import Cells, Object, either, moments

_MAX_STEPS = 1_000_000


class OutOfStepsError(Exception):
    """A call, or the whole walk, takes longer than setting up flags plausibly can."""


class MayNotRun(NamedTuple):
    """Why the code that is being walked may not run."""

    reason: str
    since: int
    is_aside: bool
    """Whether it is known not to run on Linux with nothing set in the environment."""


class WalkProgress:
    def __init__(self) -> None:
        self.place = Place("", 0)
        """Of the call or the struct literal that is being evaluated."""
        self.doubts: list[MayNotRun] = []
        self.variable_read = ""
        """The last environment variable that the program asked for."""
        self.steps_left = _MAX_STEPS

    def step(self) -> None:
        self.steps_left -= 1
        if self.steps_left < 0:
            raise OutOfStepsError

    def doubt(self, reason: str, *, is_aside: bool = False) -> None:
        self.doubts.append(MayNotRun(reason, next(moments), is_aside))

    @contextmanager
    def aside(self, reason: str) -> Iterator[None]:
        """Walk code that only runs in another setting, for the flags that it adds there."""
        before = len(self.doubts)
        self.doubt(reason, is_aside=True)
        try:
            yield
        finally:
            del self.doubts[before:]

    def doubt_about(self, holder: Cells) -> MayNotRun | None:
        """Why a change to something may not take place although that thing exists."""
        later = [doubt for doubt in self.doubts if doubt.since > holder.born]
        return max(later, key=lambda doubt: doubt.is_aside, default=None)

    def store(self, holder: Cells, key: Object, value: Object) -> None:
        doubt = self.doubt_about(holder) if self.doubts else None
        if doubt is None:
            holder.cells[key] = value
        elif not doubt.is_aside:
            holder.cells[key] = either(holder.cells.get(key), value)
