"""Values as `compiler/wasm/layout.py` has them in memory, and back."""

import struct
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Protocol

from gwbasic.compiler.wasm.layout import CHARACTERS, DATA_TEXTS, TEXT_END, TEXTS, ZERO_BITS, Register
from gwbasic.engine.native.webassembly import Memory
from gwbasic.numbers import double, single
from gwbasic.numbers.types import Type
from gwbasic.runtime.strings import Literal

_QUAD = struct.Struct("<q")
_FLOAT = struct.Struct("<d")
_FIRST_DATUM = 1 << 30  # the number of the first Literal that READ has brought


def read(memory: Memory, register: Register) -> int:
    value: int = _QUAD.unpack(memory[register.address : register.address + 8])[0]
    return value


def write(memory: Memory, register: Register, value: int) -> None:
    memory[register.address : register.address + 8] = _QUAD.pack(value)


def flag_at(memory: Memory, address: int) -> int:
    flag: int = memory[address : address + 1][0]
    return flag


def set_flag(memory: Memory, address: int, value: int) -> None:
    memory[address : address + 1] = bytes((value,))


class Codec(Protocol):
    def encode(self, values: Sequence[Any]) -> bytes: ...

    def decode(self, data: bytes) -> Sequence[Any]: ...


class Plain:
    def __init__(self, letter: str) -> None:
        self._size = struct.calcsize(f"<{letter}")
        self._format = lru_cache(maxsize=256)(lambda count: struct.Struct(f"<{count}{letter}"))

    def encode(self, values: Sequence[Any]) -> bytes:
        return self._format(len(values)).pack(*values)

    def decode(self, data: bytes) -> Sequence[Any]:
        return self._format(len(data) // self._size).unpack(data)


ADDRESSES, _FLOATS, _PATTERNS = Plain("i"), Plain("d"), Plain("Q")


class _Singles:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    def encode(self, values: Sequence[float]) -> bytes:
        if single.Zero in set(map(type, values)):
            write(self._memory, ZERO_BITS, 1)
            values = [x or _denormal(x) for x in values]
        return _FLOATS.encode(values)

    def decode(self, data: bytes) -> Sequence[float]:
        values = _FLOATS.decode(data)
        if (len(values) > 1 or abs(values[0]) < 2.0**-128) and read(self._memory, ZERO_BITS):
            return [x if not x or abs(x) >= 2.0**-128 else _zero(x) for x in values]
        return values


def _denormal(zero: float) -> float:
    bits = int.from_bytes(single.to_bytes(zero), "little")
    return float(_FLOAT.unpack(_PATTERNS.encode([bits >> 23 << 63 | (bits & 0x7FFFFF) << 29]))[0])


def _zero(denormal: float) -> float:
    (bits,) = _PATTERNS.decode(_FLOAT.pack(denormal))
    return single.Zero((bits >> 63 << 23 | bits >> 29 & 0x7FFFFF).to_bytes(4, "little"))


class _Doubles:
    """`double.to_bytes` and `from_bytes`, written out for speed where the number is not zero."""

    def encode(self, values: Sequence[int]) -> bytes:
        return _PATTERNS.encode(
            [
                (place := x.bit_length() - 56) << 56 | (x >> place) - (1 << 55)
                if x > 0
                else (place := x.bit_length() - 56) << 56 | -x >> place
                if x
                else int.from_bytes(x.data, "little")
                if isinstance(x, double.Zero)
                else 0
                for x in values
            ]
        )

    def decode(self, data: bytes) -> Sequence[int]:
        return [
            (-(bits & (1 << 56) - 1) if bits & 1 << 55 else (bits & (1 << 56) - 1) + (1 << 55)) << (bits >> 56)
            if bits >= 1 << 56
            else bits and double.Zero(bits.to_bytes(8, "little"))
            for bits in _PATTERNS.decode(data)
        ]


class Texts:
    def __init__(self, memory: Memory, constants: list[bytes]) -> None:
        self._memory = memory
        self._constants = constants
        self._literals: list[bytes] = []  # by their numbers
        self._data: list[bytes] = []
        self._data_end = DATA_TEXTS.start
        joined = b"".join(constants)
        self._first_free = TEXTS.start + len(joined) + 1  # a gap, so that no constant grows where it is
        memory[TEXTS.start : TEXTS.start + len(joined)] = joined
        memory[CHARACTERS : CHARACTERS + 256] = bytes(range(256))

    def restart(self) -> None:
        self._literals = [b"", *self._constants]
        write(self._memory, TEXT_END, self._first_free)

    @property
    def room(self) -> int:
        """Each Literal is counted as a byte more, so that empty ones can't pile up for ever."""
        return TEXTS.stop - read(self._memory, TEXT_END) - len(self._literals)

    def encode(self, values: Sequence[bytes]) -> bytes:
        start = end = read(self._memory, TEXT_END)
        descriptors = []
        for text in values:
            descriptors.append(end << 8 | len(text))
            end += len(text)
            if type(text) is Literal:
                descriptors[-1] |= len(self._literals) << 32
                self._literals.append(text)
        self._memory[start:end] = b"".join(values)
        write(self._memory, TEXT_END, end)
        return _PATTERNS.encode(descriptors)

    def encode_datum(self, text: Literal) -> bytes | None:
        """A descriptor that outlasts `restart`, or None if there is no room."""
        start, end = self._data_end, self._data_end + len(text)
        if end + len(self._data) > DATA_TEXTS.stop:  # each counts as a byte more, as in `room`
            return None
        self._memory[start:end], self._data_end = text, end
        self._data.append(text)
        return _QUAD.pack(_FIRST_DATUM + len(self._data) - 1 << 32 | start << 8 | len(text))

    def _literal(self, number: int) -> bytes:
        return self._literals[number] if number < _FIRST_DATUM else self._data[number - _FIRST_DATUM]

    def decode(self, data: bytes) -> Sequence[bytes]:
        memory = self._memory
        return [
            self._literal(text >> 32) if text >> 32 else bytes(memory[text >> 8 : (text >> 8) + (text & 255)])
            for text in _PATTERNS.decode(data)
        ]


def codecs_for(memory: Memory, texts: Texts) -> dict[Type, Codec]:
    return {Type.INTEGER: Plain("h"), Type.SINGLE: _Singles(memory), Type.DOUBLE: _Doubles(), Type.STRING: texts}
