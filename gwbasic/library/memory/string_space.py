"""Where the strings lie: downwards from `top`, unless they stand in the program or in a FIELD buffer.

A string gets its place when a program first looks, and keeps it while its length stays the same. A place that is
given up is garbage until `collect`.
"""

from collections.abc import Iterator
from typing import NamedTuple

from gwbasic.library.files.fields import RECORD_SIZE, Fields, text_of
from gwbasic.library.memory import file_blocks
from gwbasic.library.memory.layout import Layout
from gwbasic.program.store import Program
from gwbasic.runtime.strings import Literal
from gwbasic.runtime.variables import Reference


class Place(NamedTuple):
    address: int
    text: bytes


class StringSpace:
    def __init__(self, program: Program, layout: Layout, fields: Fields, top: int) -> None:
        self.top = self._bottom = top  # the highest byte, and the highest that is free
        self._program = program
        self._layout = layout
        self._fields = fields
        self._places: dict[Reference, Place] = {}

    def restart(self, top: int) -> None:
        self.top = self._bottom = top
        self._places.clear()

    def free(self) -> int:
        for variable in self._layout.strings():
            self.address_of(variable)
        if self._bottom < self._layout.end:
            self.collect()
        return max(self._bottom - self._layout.end, 0)

    def collect(self) -> None:
        """Pack the strings at the top, in the order they have."""
        placed = [(self.address_of(variable), variable) for variable in self._layout.strings()]
        known, self._places, self._bottom = self._places, {}, self.top
        for address, variable in sorted(placed, key=lambda pair: -pair[0]):
            text = text_of(variable)
            if self._fixed_address(variable) is None:
                self._places[variable] = Place(self._allocate(len(text)), text)
            elif variable in known:
                self._places[variable] = Place(address, text)

    def address_of(self, variable: Reference) -> int:
        text, place = text_of(variable), self._places.get(variable)
        if place and place.text is text:
            return place.address
        address = self._fixed_address(variable)
        if address is None:
            if not text:
                return 0
            stays = place and len(place.text) == len(text) and place.address > self._bottom
            address = place.address if place and stays else self._allocate(len(text))
        self._places[variable] = Place(address, text)
        return address

    def _allocate(self, size: int) -> int:
        self._bottom -= size
        return self._bottom + 1

    def _fixed_address(self, variable: Reference) -> int | None:
        text, lines = text_of(variable), self._program.lines
        if isinstance(text, Literal) and text.line is not None and text.line < len(lines):
            if lines[text.line].body.startswith(text, text.offset):
                return self._program.address_of(text.line) + 4 + text.offset
        elif link := self._fields.link_of(variable):
            number = link.record.number
            if number in file_blocks.NUMBERS and link.end <= RECORD_SIZE:
                return file_blocks.block_address(number) + file_blocks.BUFFER + link.start
        return None

    def point(self, variable: Reference, address: int, text: bytes) -> None:
        """A POKE has changed a string's length or address, and `text` is what lies there."""
        variable.set(text)
        self._places[variable] = Place(address, text)

    def _overlapping(self, start: int, end: int) -> Iterator[tuple[Reference, int]]:
        for variable in [v for v, (address, text) in self._places.items() if start - len(text) < address < end]:
            address = self.address_of(variable)
            if start - len(text_of(variable)) < address < end:
                yield variable, address

    def show(self, start: int, data: bytearray) -> None:
        """Lay the strings over these bytes of memory."""
        for variable, address in self._overlapping(start, start + len(data)):
            _overlay(data, address - start, text_of(variable))

    def write(self, start: int, data: bytes) -> None:
        """Carry a change of memory into the strings that lie there."""
        for variable, address in self._overlapping(start, start + len(data)):
            old = text_of(variable)
            text = bytearray(old)
            _overlay(text, start - address, data)
            if isinstance(old, Literal):
                self.point(variable, address, Literal(bytes(text), old.line, old.offset))
            elif text != old:
                self.point(variable, address, bytes(text))


def _overlay(target: bytearray, offset: int, data: bytes) -> None:
    part = data[max(-offset, 0) : len(target) - offset]
    target[max(offset, 0) : max(offset, 0) + len(part)] = part
