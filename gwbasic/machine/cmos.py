"""An AT's battery clock and its settings, to read. A register is chosen at one port, and read at the next."""

from gwbasic.machine.clock import Clock

# The clock runs, on 24 hours, and has power; there are two drives of 360 KB, and 640 KB of memory.
_SETTINGS = {0x0A: 0x26, 0x0B: 0x02, 0x0D: 0x80, 0x10: 0x11, 0x15: 0x80, 0x16: 0x02}


def decimal_digits(number: int) -> int:
    """One in each four bits."""
    return int(str(number), 16)


class Cmos:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._register = 0

    def choose(self, byte: int) -> None:
        self._register = byte & 0x3F

    def read(self) -> int:
        from datetime import date

        seconds, (year, month, day) = int(self._clock.time_of_day), self._clock.date
        moment = {0: seconds % 60, 2: seconds // 60 % 60, 4: seconds // 3600, 7: day, 8: month, 9: year % 100}
        moment |= {6: date(year, month, day).isoweekday() % 7 + 1, 0x32: year // 100}
        return _SETTINGS.get(self._register, decimal_digits(moment.get(self._register, 0)))
