"""A region's table of DATA. Each item is read once by the built-in, and then lies there with the index of the next."""

import struct
from typing import Any

from gwbasic.compiler.wasm.layout import DATA, DATUM, DATUM_SIZE, NO_LINE, WANTED_TYPE
from gwbasic.engine.native.codecs import read, write
from gwbasic.engine.native.mirror import Mirror
from gwbasic.errors import BasicError, SoftError
from gwbasic.numbers.types import Type
from gwbasic.runtime.catalogue import Bound, Declaration
from gwbasic.runtime.data_pointer import DataPlace
from gwbasic.runtime.state import State

_HEAD = struct.Struct("<2i")


class DataTable:
    def __init__(self, mirror: Mirror, state: State, builtins: Bound, reader: Declaration | None) -> None:
        self._mirror, self._memory = mirror, mirror.memory
        self._pointer, self._program = state.data, state.program
        self._builtins, self._reader = builtins, reader
        self._places: list[tuple[DataPlace, bool]] = []
        self._indexes: dict[tuple[DataPlace, bool], int] = {}
        self._version = -1

    def take(self) -> None:
        if self._version != self._program.version:
            self._start_again()
        self._pointer.go_back()
        write(self._memory, DATUM, self._index())

    def release(self) -> None:
        self._pointer.place, self._pointer.at_comma = self._places[read(self._memory, DATUM)]
        self._pointer.settle()

    def fetch(self, index: int) -> bool:
        assert self._reader and self._reader.then
        kind = Type(read(self._memory, WANTED_TYPE))
        self._pointer.place, self._pointer.at_comma = self._places[index]
        try:
            value = self._builtins[self._reader](kind)
            self._builtins[self._reader.then]()
        except (BasicError, SoftError):
            return False
        if (data := self._encode(kind, value)) is None:
            return False
        self._put(index, _HEAD.pack(kind, self._index()) + data)
        return True

    def _encode(self, kind: Type, value: Any) -> bytes | None:
        if kind is Type.STRING:
            return self._mirror.texts.encode_datum(value)
        return struct.pack("<q", value) if kind is Type.INTEGER else self._mirror.codecs[kind].encode([value])

    def _start_again(self) -> None:
        self._put(0, bytes(DATUM_SIZE * len(self._places)))
        self._version, self._places, self._indexes = self._program.version, [], {}
        for index, number in enumerate(self._mirror.layout.restarts):
            line = 0 if number is None else self._program.index_of(number)
            self._places.append(((line or 0, 0), False))
            if line is None:
                self._put(index, _HEAD.pack(NO_LINE, 0))

    def _index(self) -> int:
        place = self._pointer.place, self._pointer.at_comma
        if place not in self._indexes:
            self._indexes[place] = len(self._places)
            self._places.append(place)
        return self._indexes[place]

    def _put(self, index: int, data: bytes) -> None:
        address = DATA.start + DATUM_SIZE * index
        self._memory[address : address + len(data)] = data
