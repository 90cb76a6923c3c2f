"""What the machine raises to stop a program, and the marks that it keeps of what a program looks at."""

INPUT = 1  # the keyboard, a joystick or the pen
TIME = 2  # the clock, the retrace or the music queue


class Break(Exception):
    """Ctrl+Break or Ctrl+C."""


class SwitchOff(Exception):
    """The run is over, with this exit status."""

    def __init__(self, status: int) -> None:
        super().__init__(status)
        self.status = status


class InputEnded(Exception):
    """The program waits for input that can no longer come."""
