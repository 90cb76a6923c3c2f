"""A statement that runs again and again marks the turns of a loop, whatever the shape of that loop."""

from math import inf
from typing import NamedTuple

from gwbasic.pacing.throttle import Throttle

LONGEST_FRAME = 1000.0  # more work than this in a turn, drawing aside, is a calculation
SHOW_SHARE = 0.2  # of a loop's work: with more text and shapes than this, it is there to be watched


class Turn(NamedTuple):
    """What was done between two runs of a statement. The first turn is endless."""

    began: float  # at this much work
    work: float
    drawing: float

    @property
    def may_be_frame(self) -> bool:
        return self.work - self.drawing < LONGEST_FRAME

    @property
    def mostly_calculates(self) -> bool:
        return self.drawing < SHOW_SHARE * self.work


class Turns:
    def __init__(self, throttle: Throttle) -> None:
        self._throttle = throttle
        self._work = -inf
        self._drawing = 0.0

    def complete(self) -> Turn:
        work, drawing = self._throttle.work, self._throttle.drawing
        turn = Turn(self._work, work - self._work, drawing - self._drawing)
        self._work, self._drawing = work, drawing
        return turn
