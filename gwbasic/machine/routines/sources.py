"""What can interrupt the processor, once a routine has put its own handler in place."""

import math
from typing import Protocol

from gwbasic.machine.bios import VECTORS
from gwbasic.machine.clock import TIMER_RATE
from gwbasic.machine.computer import Machine
from gwbasic.machine.cpu.core import Core
from gwbasic.machine.keys import Keystroke
from gwbasic.machine.services.service import service

_FIRST_VECTOR, _USER_TIMER = 0x08, 0x1C
_MASK_PORT = 0x21
_LONGEST_DEBT = 1.0  # seconds of ticks that are made up for


class Source(Protocol):
    name: str
    depth: int  # how many runs of its handler there may be within each other

    def follow(self, program_runs: bool) -> bool:
        """Notice whether it has a handler, and say so."""

    def take_request(self, now: float) -> bool: ...

    def enter(self) -> None:
        """Send the processor to the handler."""

    def remove(self) -> None:
        """Take the handler away."""


class _Wired:
    """One with a line to the interrupt controller, and so a vector."""

    depth = 1

    def __init__(self, cpu: Core, machine: Machine, name: str, line: int, *more_vectors: int) -> None:
        self.name = name
        self._cpu = cpu
        self._machine = machine
        self._line = line
        self._vectors = _FIRST_VECTOR + line, *more_vectors

    def follow(self, program_runs: bool) -> bool:
        return any(self._cpu.memory.pointer(0, 4 * number) != VECTORS[number] for number in self._vectors)

    @property
    def _is_masked(self) -> bool:
        return bool(self._machine.bus.inp(_MASK_PORT) >> self._line & 1)

    def enter(self) -> None:
        self._cpu.interrupt(self._vectors[0])

    def remove(self) -> None:
        for number in self._vectors:
            self._cpu.memory.set_pointer(0, 4 * number, VECTORS[number])


class Timer(_Wired):
    def __init__(self, cpu: Core, machine: Machine) -> None:
        super().__init__(cpu, machine, "timer", 0, _USER_TIMER)
        self._last: float | None = None  # the time of the last tick that a handler had

    def follow(self, program_runs: bool) -> bool:
        if not super().follow(program_runs):
            self._last = None
        elif self._last is None:
            self._last = self._machine.clock.now()
        return self._last is not None

    def start_afresh(self) -> None:
        self._last = None

    @property
    def due(self) -> float:
        return math.inf if self._last is None else self._last + self._machine.sound.speaker.tick_divisor / TIMER_RATE

    def take_request(self, now: float) -> bool:
        if self.due > now + 1e-6:
            return False
        self._last = now if self._is_masked else max(self.due, now - _LONGEST_DEBT)
        return not self._is_masked

    @service(_FIRST_VECTOR)
    def pass_on(self) -> None:
        self._cpu.interrupt(_USER_TIMER)


class Keys(_Wired):
    """A key reaches the buffer only if the handler passes it on to the BIOS. The prompt gets its keys directly."""

    depth = 2  # a handler may put up a menu, and wait for a key

    def __init__(self, cpu: Core, machine: Machine) -> None:
        super().__init__(cpu, machine, "keyboard", 1)
        self._key: Keystroke | None = None

    def follow(self, program_runs: bool) -> bool:
        has_handler = super().follow(program_runs)
        self._machine.keyboard.intercept(has_handler and program_runs)
        return has_handler

    def take_request(self, now: float) -> bool:
        if self._is_masked or (stroke := self._machine.keyboard.next_intercepted()) is None:
            return False
        self._key = stroke.key
        return True

    @service(_FIRST_VECTOR + 1)
    def pass_on(self) -> None:
        key, self._key = self._key, None
        if key:
            self._machine.keyboard.accept(key)


class SerialPort(_Wired):
    def __init__(self, cpu: Core, machine: Machine, number: int) -> None:
        self._port = machine.serial[number]
        super().__init__(cpu, machine, self._port.name, 5 - number)

    def take_request(self, now: float) -> bool:
        return (self._port.is_open or not self._is_masked) and self._port.interrupts  # OPEN clears the mask
