"""How much work the outermost running FOR has left, by how far its counter has moved with the work so far."""

from typing import NamedTuple

from gwbasic.pacing import Pacer
from gwbasic.runtime import stack
from gwbasic.runtime.state import State


class _Sighting(NamedTuple):
    loop: stack.Frame
    turns_left: float
    work: float
    mark: int  # the pacer's


class Forecast:
    def __init__(self, state: State, pacer: Pacer) -> None:
        self._control, self._variables, self._pacer = state.control, state.variables, pacer
        self._first: _Sighting | None = None
        self._is_spent = False

    def watch(self) -> None:
        """Take note of the loop, if it is a new one."""
        if (now := self._sighting()) and not self._is_unbroken(now):
            self._first, self._is_spent = now, False

    def work_left(self) -> float:
        """0 if it can't be told. A loop may end early, so it is believed only once."""
        first, now = self._first, self._sighting()
        if self._is_spent or not (first and now and self._is_unbroken(now) and now.turns_left <= first.turns_left - 1):
            return 0.0
        self._is_spent = True
        return now.turns_left * (now.work - first.work) / (1 + first.turns_left - now.turns_left)

    def _is_unbroken(self, now: _Sighting) -> bool:
        """Whether the loop that was first seen has run until now with no wait."""
        return self._first is not None and self._first.loop is now.loop and self._first.mark == now.mark

    def _sighting(self) -> _Sighting | None:
        for frame in reversed(stack.frames(self._control.top)):
            if isinstance(loop := stack.readable(frame), stack.ForFrame) and loop.step:
                turns_left = (loop.limit - self._variables.cell(loop.counter).cell_contents) / loop.step
                return _Sighting(frame, turns_left, self._pacer.work, self._pacer.mark())
        return None
