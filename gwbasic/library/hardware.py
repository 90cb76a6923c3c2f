"""Ports, the joysticks and the light pen, and the statements for hardware that is not here."""

from typing import Annotated

from gwbasic.machine.activity import INPUT
from gwbasic.machine.clock import FRAME
from gwbasic.machine.computer import Machine
from gwbasic.machine.retrace import NO_ADAPTER, RETRACING
from gwbasic.machine.video.ports import RETRACE
from gwbasic.runtime.declare import (
    SENSES,
    STATE,
    WAITS,
    Byte,
    Integer,
    Role,
    Within,
    Word,
    function,
    statement,
)


class Hardware:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._bus = machine.bus
        self._next_retrace = 0.0  # the first that WAIT has not yet seen
        self._waits = -1  # the activity's mark of when it saw the last
        self._axes = [0, 0, 0, 0]
        self._button_presses = [0, 0, 0, 0]
        self._pen_presses = 0

    @function("INP", SENSES, role=Role.PORT)
    def inp(self, port: Word) -> Byte:
        """INP(port)

        A byte from a port. One that nothing answers gives 255.

        > PRINT INP(&H300)
         255
        """
        return self._bus.inp(port)

    @statement("OUT", STATE)
    def out(self, port: Word, byte: Byte) -> None:
        """OUT port, byte

        Sends a byte to a port.

        > OUT &H61,3: PRINT INP(&H61) AND 3: OUT &H61,0
         3
        """
        self._bus.out(port, byte)

    @statement("WAIT", SENSES | WAITS, role=Role.PORT)
    def wait(self, port: Word, mask: Byte, flip: Byte = 0) -> None:
        """WAIT port, mask [, flip]

        Sleeps until `(INP(port) XOR flip) AND mask` is not 0. `WAIT &H3DA,8` waits for the next
        vertical retrace, which comes 60 times a second.

        > TIME$="0": FOR I=1 TO 130: WAIT &H3DA,8: NEXT: PRINT TIME$
        00:00:02
        """
        machine, video, inp = self._machine, self._machine.video, self._bus.inp
        if port not in video.STATUS_PORTS or mask != RETRACING or (status := video.inp(port)) == NO_ADAPTER:
            machine.wait(ready=lambda: bool((inp(port) ^ flip) & mask))
        elif flip & RETRACING:
            if status & RETRACING and not self._is_late():
                has_rested = machine.activity.waits > self._waits
                machine.wait(machine.clock.next_frame() - FRAME * (1 - RETRACE))
                self._waits = self._waits if has_rested else machine.activity.waits
        else:
            if self._is_late():
                machine.show_late_frame()
            elif machine.clock.next_frame() <= self._next_retrace or not status & RETRACING:
                machine.wait(machine.clock.next_frame())  # no BASIC of the day was fast enough to see one twice
            self._next_retrace, self._waits = machine.clock.next_frame(), machine.activity.waits

    def _is_late(self) -> bool:
        """Whether a program that has worked flat out since one retrace has just missed the next, and may catch up."""
        missed = round((self._machine.clock.next_frame() - self._next_retrace) / FRAME)
        return missed == 1 and self._machine.activity.waits == self._waits

    @function("STICK", SENSES)
    def stick(self, axis: Annotated[Integer, Within(0, 3)]) -> Byte:
        """STICK(axis)

        Where a joystick is, from 1 to 255 with 128 in the middle, or 0 if there is none. `STICK(0)`
        samples all four axes and gives the first stick's x; 1 is its y, and 2 and 3 are the second's.

        > PRINT STICK(0); STICK(1)
         0  0
        """
        self._machine.activity.sensed |= INPUT
        if axis == 0:
            self._axes = list(self._machine.joystick.axes)
        return self._axes[axis]

    @function("STRIG", SENSES)
    def trigger(self, question: Annotated[Integer, Within(0, 7)]) -> Integer:
        """STRIG(n)

        -1 if a joystick's button has been pressed since it was last asked about (`n` even) or is down
        now (`n` odd). 0 and 1 are the first stick's first button, 2 and 3 the second stick's, and 4 to
        7 their second buttons.

        > PRINT STRIG(0); STRIG(1)
         0  0
        """
        self._machine.activity.sensed |= INPUT
        joystick, (button, now) = self._machine.joystick, divmod(question, 2)
        if now:
            return -joystick.pressed(button)
        known, self._button_presses[button] = self._button_presses[button], joystick.presses[button]
        return -(known != joystick.presses[button])

    @function("PEN", SENSES)
    def pen(self, question: Annotated[Integer, Within(0, 9)]) -> Integer:
        """PEN(n)

        The light pen, which is the mouse. 0: -1 if it has been pressed since this was last asked.
        1, 2: the x and y of that press, and 6, 7 its row and column. 3: -1 while it is down.
        4, 5: its x and y now, and 8, 9 its row and column.

        > PRINT PEN(0); PEN(3)
         0  0
        """
        self._machine.activity.sensed |= INPUT
        pen, mode = self._machine.pen, self._machine.video.mode
        down = pen.down
        if question == 0:
            known, self._pen_presses = self._pen_presses, pen.presses
            return -(known != pen.presses)
        if question == 3:
            return -down
        x, y = pen.pressed_at if question in (1, 2, 6, 7) else pen.place
        if question < 6:
            return int(x * mode.width if question in (1, 4) else y * mode.height)
        return 1 + int(y * mode.rows if question in (6, 8) else x * mode.columns)

    @statement("MOTOR", STATE)
    def motor(self, state: Byte = 0) -> None:
        """MOTOR [state]

        Would switch a cassette recorder's motor. As in GW-BASIC, it does nothing.

        > MOTOR 1: PRINT "Quiet"
        Quiet
        """

    @statement("LCOPY", STATE)
    def copy_screen(self, kind: Byte = 0) -> None:
        """LCOPY [n]

        Printed the screen in early versions. As in GW-BASIC 3, it does nothing.

        > LCOPY: PRINT "Done"
        Done
        """

    @statement("TERM", STATE)
    def terminal(self) -> None:
        """TERM

        Started a PCjr's terminal program. This machine lacks it, so it only leaves a note on
        standard error.
        """
        self._machine.notify("TERM's terminal program is not here; docs/serial.md has one in four lines")
