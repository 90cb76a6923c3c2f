"""What the running program has sensed, drawn and waited for. The machine's parts write it, and pacing reads it."""

from enum import IntEnum, auto

# The bits of `Activity.sensed`.
INPUT = 1  # the keyboard, a joystick or the pen
TIME = 2  # the clock, the retrace or the music queue


class Wait(IntEnum):
    """Why time was let pass."""

    ASKED = auto()  # the program asked, as with INPUT, SOUND or WAIT
    FRAME = auto()  # it was held back to the speed of its day, or slept while it watched the clock
    KEY = auto()  # it slept while it watched for input


class Activity:
    def __init__(self) -> None:
        self.sensed = 0  # since the reader last cleared it
        self.drawing = 0.0  # milliseconds that a 4.77 MHz PC would have spent on the text and shapes so far
        self.machine_code = 0.0  # and on running machine code
        self.wiping = 0.0  # and on clearing the picture, since the reader last cleared this
        self.waits = 0  # how often time has been let pass; keep it as a mark for `waited_since`
        self._latest = dict.fromkeys(Wait, 0)

    def note_wait(self, why: Wait) -> None:
        self.waits += 1
        self._latest[why] = self.waits

    def waited_since(self, mark: int, why: Wait) -> bool:
        return self._latest[why] > mark
