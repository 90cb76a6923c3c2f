"""Lets a calculation that looks for a key, or at the clock, at every turn be judged only now and then."""

from collections import Counter

from gwbasic.machine.computer import Machine

_SAMPLE = 3  # turns in a row; it takes two to show that a loop is idle
_PASSES = 50


class Trust:
    """By the positions of the statements that look. Any wait or key ends it for all."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._turns: Counter[int] = Counter()
        self._passes: Counter[int] = Counter()
        self._since = 0, 0

    def note_turn(self, position: int, calculates: bool) -> None:
        self._forget_if_disturbed()
        self._turns[position] = self._turns[position] + 1 if calculates else 0
        if self._turns[position] == _SAMPLE:
            self._turns[position], self._passes[position] = 0, _PASSES

    def take_pass(self, position: int) -> bool:
        self._forget_if_disturbed()
        if not self._passes[position]:
            return False
        self._passes[position] -= 1
        return True

    def _forget_if_disturbed(self) -> None:
        if (now := (self._machine.activity.waits, self._machine.keyboard.taken)) != self._since:
            self._since = now
            self._turns.clear()
            self._passes.clear()
