"""The BIOS's data and signatures, apart from the video's. A cell that can change is worked out when it is read."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from gwbasic.machine.keys import Keystroke
from gwbasic.machine.signals import INPUT, TIME

if TYPE_CHECKING:
    from gwbasic.machine.computer import Machine

_EQUIPMENT = 0x410
_RING_START, _RING_SLOTS = 0x1E, 16  # the keyboard's buffer, as an offset from 0:&H400
_TWO_DISKETTES, _GAME_PORT, _ONE_PRINTER = 0x0041, 0x1000, 0x4000
_FORTY_COLUMNS, _EIGHTY_COLUMNS, _MONOCHROME = 0x10, 0x20, 0x30
_PC, _PCJR, _AT = 0xFF, 0xFD, 0xFC  # model bytes
_ROM_DATES = {_PC: b"10/27/82", _PCJR: b"06/01/83", _AT: b"11/15/85"}


class Cells(NamedTuple):
    """Bytes that are read and written together."""

    addresses: range
    read: Callable[[], bytes]
    write: Callable[[bytes], None]


def _word(value: int) -> bytes:
    return value.to_bytes(2, "little")


def first_contents(machine: "Machine") -> dict[int, bytes]:
    """What memory holds at switch-on, by address."""
    model = machine.model
    display = _MONOCHROME if machine.video.monochrome else _FORTY_COLUMNS if model.columns == 40 else _EIGHTY_COLUMNS
    contents = {
        _EQUIPMENT: _word(_ONE_PRINTER | _GAME_PORT | _TWO_DISKETTES | 0x0C | display),
        0x408: _word(0x378),  # the printer's port
        0x413: _word(128 if model.model_byte == _PCJR else 640),  # KB of memory
        0x480: _word(_RING_START) + _word(_RING_START + 2 * _RING_SLOTS),
        0xFFFF5: _ROM_DATES[model.model_byte],
        0xFFFFE: bytes([model.model_byte]),
    }
    if model.cartridge and model.model_byte != _PCJR:
        contents[0xFC000] = b"!"  # a Tandy 1000's signature
    return contents


class Bios:
    def __init__(self, machine: "Machine") -> None:
        self._machine = machine
        self._ring = KeyRing(machine)
        self.cells = (
            Cells(range(0x417, 0x418), lambda: bytes([machine.keyboard.held_shifts()]), self._set_shifts),
            Cells(range(0x46C, 0x470), self._ticks, self._set_ticks),
            Cells(range(0x41A, 0x43E), self._ring.read, self._ring.write),
        )

    def _set_shifts(self, data: bytes) -> None:
        self._machine.keyboard.shifts = data[0]

    def _ticks(self) -> bytes:
        self._machine.sensed |= TIME
        return self._machine.clock.ticks.to_bytes(4, "little")

    def _set_ticks(self, data: bytes) -> None:
        self._machine.clock.ticks = int.from_bytes(data, "little")


class KeyRing:
    """The keyboard's buffer as the BIOS lays it out: the offsets of its head and tail, then a ring of 16 keys."""

    def __init__(self, machine: "Machine") -> None:
        self._machine = machine
        self._keyboard = machine.keyboard
        self._slots = bytearray(2 * _RING_SLOTS)
        self._turned = 0  # how far POKE has moved the head

    def read(self) -> bytes:
        keyboard = self._keyboard
        self._machine.sensed |= INPUT
        head = tail = (keyboard.taken + self._turned) % _RING_SLOTS
        for key in list(keyboard.buffer)[: _RING_SLOTS - 1]:
            self._slots[2 * tail : 2 * tail + 2] = (key.text + bytes([key.scancode]))[:2]
            tail = (tail + 1) % _RING_SLOTS
        return _word(_RING_START + 2 * head) + _word(_RING_START + 2 * tail) + self._slots

    def write(self, data: bytes) -> None:
        head, tail = ((offset - _RING_START) // 2 % _RING_SLOTS for offset in (data[0], data[2]))
        self._slots[:] = data[4:]
        self._turned = head - self._keyboard.taken
        self._keyboard.buffer.clear()
        while head != tail:
            character, scancode = self._slots[2 * head : 2 * head + 2]
            self._keyboard.buffer.append(Keystroke(bytes([character] if character else [0, scancode]), scancode))
            head = (head + 1) % _RING_SLOTS
