"""GW-BASIC and PCjr cartridge BASIC."""

from gwbasic.errors import BasicError
from gwbasic.machine.signals import InputEnded
from gwbasic.session import Session

__all__ = ["BasicError", "InputEnded", "Session"]
