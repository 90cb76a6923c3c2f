"""How a service is declared, and what the services need of the program that runs on the machine."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from gwbasic.codepage import CodePage
from gwbasic.machine.cpu.memory import Action
from gwbasic.machine.drives import Drives

Method = TypeVar("Method", bound=Callable[[Any], None])
Key = tuple[int, int | None]  # an interrupt, and its function if it has several
MOUSE, DOS = 0x33, 0x21
DOS_DATA = 0x0070  # the segment of the few tables that DOS gives pointers to


class Tenant(NamedTuple):
    """The program whose machine this is. Its callables may raise whatever it likes, which ends the routine."""

    codepage: CodePage
    drives: Drives
    is_open: Callable[[Path], bool]  # by the program itself, so that the file must not be changed
    flush_files: Callable[[], None]
    send_to_printer: Callable[[bytes], None]
    transcribe: Callable[[bytes], None]  # text that has been put on the screen as by a teletype
    mode_changed: Callable[[], None]


class Unsupported(Exception):
    """A service has been asked for something that it can't do."""


def service(interrupt: int, *functions: int) -> Callable[[Method], Method]:
    """Declare a method. A function is chosen by AH, or for the mouse by AX."""

    def declare(method: Method) -> Method:
        vars(method).setdefault("keys", []).extend((interrupt, function) for function in functions or [None])
        return method

    return declare


def services_of(*providers: object) -> dict[Key, Action]:
    return {
        key: getattr(provider, name)
        for provider in providers
        for name, member in vars(type(provider)).items()
        if callable(member)
        for key in getattr(member, "keys", ())
    }
