"""The PC's speaker, and the timer chip and gate that drive it: ports &H40 to &H43 and &H61."""

import math

from gwbasic.machine.clock import TIMER_RATE, Clock
from gwbasic.machine.sound.tone import Tone
from gwbasic.machine.sound.track import Track

LEVEL = 0.2
_GATE, _DATA = 1, 2  # in port &H61
_LOW, _HIGH, _BOTH = 1, 2, 3  # which bytes of the divisor are written
_CLICK = 0.02  # seconds in which a cone that is held out sinks back


def pitch(frequency: float) -> float:
    """The nearest that the timer comes to a frequency."""
    return TIMER_RATE / (TIMER_RATE // frequency)


class Speaker:
    def __init__(self, track: Track, clock: Clock) -> None:
        self._track = track
        self._clock = clock
        self._divisor = 1331  # as the BIOS's beep leaves it
        self._access = _BOTH
        self._low: int | None = None  # the first of two bytes
        self._control = 0x30
        self._high_is_next = False
        self._tone: Tone | None = None

    def write_mode(self, byte: int) -> None:
        self._high_is_next = False
        if byte >> 6 == 2 and byte >> 4 & 3:
            self._access, self._low = byte >> 4 & 3, None

    def write_divisor(self, byte: int) -> None:
        if self._access == _BOTH and self._low is None:
            self._low = byte
            return
        self._divisor = (byte if self._access == _LOW else byte << 8 | (self._low or 0)) or 0x10000
        self._low = None
        self._sound()

    def read_counter(self) -> int:
        """The timer's count, which runs down: its low byte and its high byte by turns."""
        count = -int(self._clock.now() * TIMER_RATE) & 0xFFFF
        self._high_is_next = not self._high_is_next
        return count & 0xFF if self._high_is_next else count >> 8

    def read_control(self) -> int:
        self._control ^= 0x10  # the memory's refresh, far faster than BASIC
        return self._control

    def write_control(self, byte: int) -> None:
        changed, self._control = byte ^ self._control, byte
        if changed & (_GATE | _DATA):
            self._sound()

    def silence(self) -> None:
        self.write_control(self._control & ~(_GATE | _DATA))

    def _sound(self) -> None:
        now = self._clock.now()
        if self._tone:
            self._track.cut(self._tone, now)
        if self._control & _DATA:
            end, frequency = (math.inf, TIMER_RATE / self._divisor) if self._control & _GATE else (now + _CLICK, 0)
            self._tone = self._track.add(Tone(now, end, frequency, LEVEL))
