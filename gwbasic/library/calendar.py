"""TIMER, DATE$ and TIME$. Setting them changes the machine's clock alone, never the host's."""

import re
from contextlib import suppress

from gwbasic.errors import illegal
from gwbasic.machine.activity import TIME
from gwbasic.machine.computer import Machine
from gwbasic.numbers import single
from gwbasic.runtime.declare import SENSES, Primitive, Role, Single, String, function, statement

# The original reads no further than the last number that it needs.
_TIME = rb"(\d+)(?:[:.](\d*)(?:[:.](\d*)(?:[:.].*)?)?)?"
_DATE = rb"(\d+)[-/](\d+)[-/](\d*)"


class Calendar:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._clock = machine.clock

    @function("TIMER", SENSES, cost=2, role=Role.TIMER, primitive=Primitive.CLOCK)
    def timer(self) -> Single:
        """TIMER

        The seconds since midnight. It moves in clock ticks, 18.2 times a second.

        > TIME$="01:00": PRINT INT(TIMER)
         3600
        """
        self._machine.activity.sensed |= TIME
        return single.divide(float(int(self._clock.time_of_day * 100)), 100.0)

    @function("TIME$", SENSES, cost=2)
    def time(self) -> String:
        """TIME$

        The time of day, as `hh:mm:ss`.

        > TIME$="20:15": PRINT TIME$
        20:15:00
        """
        self._machine.activity.sensed |= TIME
        minutes, seconds = divmod(int(self._clock.time_of_day), 60)
        return b"%02d:%02d:%02d" % (*divmod(minutes, 60), seconds)

    @function("DATE$", SENSES, cost=2)
    def date(self) -> String:
        """DATE$

        The date, as `mm-dd-yyyy`.

        > DATE$="8/12/81": PRINT DATE$
        08-12-1981
        """
        year, month, day = self._clock.date
        return b"%02d-%02d-%04d" % (month, day, year)

    @statement("set_time", SENSES)
    def set_time(self, text: String) -> None:
        """TIME$ = "hh[:mm[:ss]]"

        Sets the machine's clock. The host's is left alone.

        > TIME$="8": PRINT TIME$
        08:00:00
        """
        if parts := re.fullmatch(_TIME, text, re.DOTALL):
            hours, minutes, seconds = (int(part or 0) for part in parts.groups())
            if hours < 24 and minutes < 60 and seconds < 60:
                self._clock.time_of_day = 3600 * hours + 60 * minutes + seconds
                return
        raise illegal(f'"{self._machine.codepage.decode(text)}" is not a time from 00:00:00 to 23:59:59')

    @statement("set_date", SENSES)
    def set_date(self, text: String) -> None:
        """DATE$ = "mm-dd-yy[yy]"

        Sets the machine's date, from 1980 to 2099. `/` may stand for `-`.

        > DATE$="1-2-03": PRINT DATE$
        01-02-2003
        """
        if parts := re.match(_DATE, text):
            month, day, year = (int(part or 0) for part in parts.groups())
            year += 2000 if year < 78 else 1900 if year < 100 else 0
            if 1980 <= year <= 2099:
                with suppress(ValueError, OverflowError):
                    self._clock.date = year, month, day
                    return
        raise illegal(f'"{self._machine.codepage.decode(text)}" is not a date from 01-01-1980 to 12-31-2099')
