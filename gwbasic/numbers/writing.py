"""Number to text. The digits come from the original's own arithmetic, so the last one is not always the closest."""

from math import frexp

from gwbasic.numbers import double, single
from gwbasic.numbers.reading import TENS, scale
from gwbasic.numbers.types import Double, Number

SINGLE_TENTH = single.from_bytes(b"\xcd\xcc\x4c\x7d")
DOUBLE_TENTH = double.from_bytes(b"\xcd\xcc\xcc\xcc\xcc\xcc\x4c\x7d")
HALF = double.ONE >> 1
ROUNDS_TO_17_DIGITS = TENS[16] - HALF

_FOUR_WIDE = {34, 31, 29, 25, 23, 22, 19, 16, 13, 10, 6, 3, 0, -3, -6, -9, -12, -15, -18, -21, -25, -28, -31}
# By exponent byte: the power of ten that brings a number near a million.
SHIFTS = [38] * 25 + [k for k in range(37, -33, -1) for _ in range(4 if k in _FOUR_WIDE else 3)]


def spread_single(v: float) -> tuple[float, int]:
    """A positive single as a number of 7 digits and a power of ten."""
    exponent = 0
    while k := SHIFTS[frexp(v)[1] + 128]:
        if 0 < k < 12:
            v = v * 10**k * 1.0000000000000002  # exact, then nudged so that a tie rounds up
            t = v * 536870913.0
            v = t - (t - v)
        else:
            v = double.to_single(scale(double.from_single(v), k))
        exponent -= k
    return (single.multiply(v, 10.0), exponent - 1) if v < 1e6 else (v, exponent)


def spread_double(v: int) -> tuple[int, int]:
    """A positive double as a number of 16 digits and a power of ten."""
    exponent = -9
    while k := SHIFTS[v.bit_length() - 56]:
        v = scale(v, k)
        exponent -= k
    if v < TENS[6]:
        v = double.multiply(v, TENS[1])
        exponent -= 1
    v = double.multiply(v, TENS[9])
    if v >= ROUNDS_TO_17_DIGITS:
        return double.multiply(v, DOUBLE_TENTH), exponent + 1
    return v, exponent


def whole_single(v: float) -> int:
    return int(single.add(v, 0.5) if v % 1.0 else v)


def whole_double(v: int) -> int:
    return (double.add(v, HALF) if v % double.ONE else v) >> double.SCALE


def number_text(number: Number) -> bytes:
    """The number as STR$ gives it: a space or a minus sign, then the digits."""
    if isinstance(number, float):
        if number.is_integer() and -1e7 < number < 1e7:
            return b"% d" % number
        v, exponent = spread_single(abs(number))
        text = _layout(b"%d" % (v + 0.5 if v < 8388608.0 else v), exponent + 7, 7, b"E")
    elif isinstance(number, Double) and number:
        scaled, exponent = spread_double(abs(number))
        text = _layout(b"%d" % whole_double(scaled), exponent + 16, 16, b"D")
    else:
        return b"% d" % number
    return b"-" + text if number < 0 else b" " + text


def _layout(digits: bytes, point: int, precision: int, letter: bytes) -> bytes:
    digits = digits.rstrip(b"0")
    if 0 <= point <= precision:
        return digits[:point] + b"." + digits[point:] if len(digits) > point else digits.ljust(point, b"0")
    if point < 0 and len(digits) - point <= precision:
        return b"." + b"0" * -point + digits
    return b"%b%b%+03d" % ((digits[:1] + b"." + digits[1:]).rstrip(b"."), letter, point - 1)
