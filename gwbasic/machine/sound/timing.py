"""How long a sound really lasts. BASIC reckons lengths in units of 1/400 second.

GW-BASIC times a sound by running the timer at 32 interrupts to a tick. It counts three of them for
two units, as if they came 600 to the second; there are 582.6, so everything is 3% slow. A PCjr or
Tandy keeps true time.
"""

import math

from gwbasic.machine.clock import TICK

UNITS_A_SECOND = 400
_UNITS_A_TICK = 22
_INTERRUPT = TICK / 32
_WORD = 0xFFFF


class Timing:
    def __init__(self, true_time: bool) -> None:
        self._true_time = true_time

    def whole(self, units: float) -> float:
        """What is left of a length after BASIC's integer division."""
        return units if self._true_time else int(units)

    def seconds(self, units: float) -> float:
        return units / UNITS_A_SECOND if self._true_time else min(int(units * 1.5), _WORD) * _INTERRUPT

    def of_ticks(self, ticks: float) -> float:
        """The seconds of a SOUND or NOISE. One too short to count has no end, and a negative one wraps round."""
        units = math.floor(ticks * _UNITS_A_TICK + 0.5)
        if units <= 0 and (self._true_time or not units):
            return math.inf
        return ticks * TICK if self._true_time else self.seconds(units if units > 0 else units & _WORD)
