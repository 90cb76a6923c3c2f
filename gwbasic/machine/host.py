"""What the machine asks of the user interface. The machine decides when; no method here raises.

A host gives keys to `machine.keyboard` (`press`, `paste`, `interrupt`) and ends the run with
`machine.switch_off`.
"""

import time
from typing import Protocol


class Host(Protocol):
    real_time: bool  # False: a wait jumps the clock and takes no time

    def pump(self) -> None:
        """Take in the user's events and keep the sound going. Called about once a frame, and after `sleep`."""

    def show(self) -> None:
        """Repaint what has changed. Called at most once a frame."""

    def sleep(self, seconds: float) -> None:
        """Idle for no longer than this, which is at most a frame. Input may end it early."""

    def ask_for_key(self) -> bool:
        """The program wants a key and there is none: give one if it is to hand. False if none can ever come."""

    def close(self) -> None:
        """Give back the window, the terminal or whatever else was taken."""


class NoHost:
    """Shows nothing, and has no input."""

    real_time = False

    def pump(self) -> None:
        pass

    def show(self) -> None:
        pass

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    def ask_for_key(self) -> bool:
        return False

    def close(self) -> None:
        pass
