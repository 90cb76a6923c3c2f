"""BASIC's four types, for values whose type is known at run time alone: there, a double is always a `Double`."""

from enum import IntEnum

from gwbasic.errors import BasicError, Code
from gwbasic.numbers import double, single
from gwbasic.numbers.double import Double as Double

Number = int | float
Value = Number | bytes


class Type(IntEnum):
    """Each type's number is its size in memory."""

    INTEGER = 2
    STRING = 3
    SINGLE = 4
    DOUBLE = 8

    @property
    def suffix(self) -> str:
        return "  %$!   #"[self]


def type_of(value: Value) -> Type:
    if isinstance(value, float):
        return Type.SINGLE
    if isinstance(value, int):
        return Type.DOUBLE if isinstance(value, Double) else Type.INTEGER
    return Type.STRING


def mismatch(wanted: Type) -> BasicError:
    reason = "a string is needed, not a number" if wanted is Type.STRING else "a number is needed, not a string"
    return BasicError(Code.TYPE_MISMATCH, reason)


def to_integer(number: Number) -> int:
    if isinstance(number, float):
        return single.cint(number)
    return double.cint(number) if isinstance(number, Double) else number


def to_word(number: Number) -> int:
    """An address or a bit pattern, from -32768 to 65535, as 0 to 65535."""
    if isinstance(number, float | Double) and 32768.0 <= (x := to_single(number)) < 65536.0:
        return single.cint(x - 65536.0) & 0xFFFF
    return to_integer(number) & 0xFFFF


def to_single(number: Number) -> float:
    if isinstance(number, float):
        return number
    return double.to_single(number) if isinstance(number, Double) else float(number)


def to_double(number: Number) -> Double:
    if isinstance(number, float):
        return double.marked(double.from_single(number))
    return number if isinstance(number, Double) else Double(number << double.SCALE)


def convert(value: Value, to: Type) -> Value:
    """Convert as assignment does."""
    if not isinstance(value, int | float):
        if to is Type.STRING:
            return value
    elif to is Type.SINGLE:
        return to_single(value)
    elif to is Type.INTEGER:
        return to_integer(value)
    elif to is Type.DOUBLE:
        return to_double(value)
    raise mismatch(to)


def to_bytes(number: Number) -> bytes:
    if isinstance(number, float):
        return single.to_bytes(number)
    return double.to_bytes(number) if isinstance(number, Double) else number.to_bytes(2, "little", signed=True)


def from_bytes(data: bytes) -> Number:
    """The number that 2, 4 or 8 bytes of memory hold."""
    if len(data) == 2:
        return int.from_bytes(data, "little", signed=True)
    return single.from_bytes(data) if len(data) == 4 else double.marked(double.from_bytes(data))
