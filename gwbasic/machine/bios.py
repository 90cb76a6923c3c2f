"""The BIOS's data and signatures, apart from the video's. A cell that can change is worked out when it is read."""

from abc import abstractmethod
from collections.abc import Callable, Sequence

from gwbasic.machine.activity import INPUT, TIME, Activity
from gwbasic.machine.bus import MemoryRegion
from gwbasic.machine.clock import Clock
from gwbasic.machine.keyboard import Keyboard
from gwbasic.machine.keys import Keystroke
from gwbasic.machine.models import Model

_EQUIPMENT = 0x410
_RING_START, _RING_SLOTS = 0x1E, 16  # the keyboard's buffer, as an offset from 0:&H400
_TWO_DISKETTES, _GAME_PORT, _ONE_PRINTER = 0x0041, 0x1000, 0x4000
_FORTY_COLUMNS, _EIGHTY_COLUMNS, _MONOCHROME = 0x10, 0x20, 0x30
_PC, _PCJR, AT = 0xFF, 0xFD, 0xFC  # model bytes
_ROM_DATES = {_PC: b"10/27/82", _PCJR: b"06/01/83", AT: b"11/15/85"}
MOUSE_DRIVER = 0x0070, 0x0010  # low, as a real one is: programs work its segment out in integers
# The segment and offset of each interrupt's first handler. The three vectors that are left out point at tables.
VECTORS = {number: (0xF000, 0xE000 + 4 * number) for number in (*range(0x1D), *range(0x20, 0x30))}
VECTORS[0x33] = MOUSE_DRIVER


def _word(value: int) -> bytes:
    return value.to_bytes(2, "little")


def first_contents(model: Model, monochrome: bool, uarts: Sequence[int]) -> dict[int, bytes]:
    """What memory holds at switch-on, by address."""
    display = _MONOCHROME if monochrome else _FORTY_COLUMNS if model.columns == 40 else _EIGHTY_COLUMNS
    contents = {
        _EQUIPMENT: _word(_ONE_PRINTER | _GAME_PORT | _TWO_DISKETTES | 0x0C | display | len(uarts) << 9),
        0x400: b"".join(map(_word, uarts)),
        0x408: _word(0x378),  # the printer's port
        0x413: _word(112) + _word(128) if model.model_byte == _PCJR else _word(640),  # KB, less a PCjr's video; in all
        0x480: _word(_RING_START) + _word(_RING_START + 2 * _RING_SLOTS),
        0xFFFF5: _ROM_DATES[model.model_byte],
        0xFFFFE: bytes([model.model_byte]),
    }
    contents |= {4 * number: _word(offset) + _word(segment) for number, (segment, offset) in VECTORS.items()}
    if model.adapter in ("ega", "vga"):
        contents[0xC0000] = b"\x55\xaa"  # opens the adapter's ROM
    if model.cartridge and model.model_byte != _PCJR:
        contents[0xFC000] = b"!"  # a Tandy 1000's signature
    return contents


class BiosCells(MemoryRegion):
    """Bytes that are worked out together, and changed together."""

    @abstractmethod
    def get(self) -> bytes: ...

    @abstractmethod
    def set(self, data: bytes) -> None: ...

    def read(self, address: int, count: int) -> bytes:
        return self.get()[address - self.addresses.start :][:count]

    def write(self, address: int, data: bytes) -> None:
        old, start = self.get(), address - self.addresses.start
        self.set(old[:start] + data + old[start + len(data) :])


class ShiftFlags(BiosCells):
    addresses = range(0x417, 0x418)

    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard = keyboard

    def get(self) -> bytes:
        return bytes([self._keyboard.held_shifts()])

    def set(self, data: bytes) -> None:
        self._keyboard.shifts = data[0]


class TickCount(BiosCells):
    addresses = range(0x46C, 0x470)

    def __init__(self, clock: Clock, activity: Activity) -> None:
        self._clock = clock
        self._activity = activity

    def get(self) -> bytes:
        self._activity.sensed |= TIME
        return self._clock.ticks.to_bytes(4, "little")

    def set(self, data: bytes) -> None:
        self._clock.ticks = int.from_bytes(data, "little")


class KeyRing(BiosCells):
    """The keyboard's buffer as the BIOS lays it out: the offsets of its head and tail, then a ring of 16 keys."""

    addresses = range(0x41A, 0x43E)

    def __init__(self, keyboard: Keyboard, activity: Activity) -> None:
        self._keyboard = keyboard
        self._activity = activity
        self._slots = bytearray(2 * _RING_SLOTS)
        self._turned = 0  # how far POKE has moved the head

    def get(self) -> bytes:
        keyboard = self._keyboard
        self._activity.sensed |= INPUT
        head = tail = (keyboard.taken + self._turned) % _RING_SLOTS
        for key in list(keyboard.buffer)[: _RING_SLOTS - 1]:
            self._slots[2 * tail : 2 * tail + 2] = (key.text + bytes([key.scancode]))[:2]
            tail = (tail + 1) % _RING_SLOTS
        return _word(_RING_START + 2 * head) + _word(_RING_START + 2 * tail) + self._slots

    def set(self, data: bytes) -> None:
        head, tail = ((offset - _RING_START) // 2 % _RING_SLOTS for offset in (data[0], data[2]))
        self._slots[:] = data[4:]
        self._turned = head - self._keyboard.taken
        self._keyboard.buffer.clear()
        while head != tail:
            character, scancode = self._slots[2 * head : 2 * head + 2]
            self._keyboard.buffer.append(Keystroke(bytes([character] if character else [0, scancode]), scancode))
            head = (head + 1) % _RING_SLOTS


class HardwareVectors(MemoryRegion):
    """Plain memory, but a write is reported, so that a handler which is POKEd into place can be called."""

    def __init__(self, numbers: range, ram: MemoryRegion, report: Callable[[], None]) -> None:
        self.addresses = range(4 * numbers.start, 4 * numbers.stop)
        self._ram = ram
        self._report = report

    def read(self, address: int, count: int) -> bytes:
        return self._ram.read(address, count)

    def write(self, address: int, data: bytes) -> None:
        self._ram.write(address, data)
        self._report()
