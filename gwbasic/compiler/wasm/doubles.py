"""`numbers/double.py`, on a double's eight bytes: the exponent, the sign, and the mantissa without its top bit.

The steps are those of docs/numbers.md, "Arithmetic". An overflow or a division by zero is left to the lone statement.
"""

from gwbasic.compiler.wasm.builder import Code, routine
from gwbasic.compiler.wasm.layout import ZERO_BITS, give_up
from gwbasic.compiler.wasm.values import F64, I64, Value
from gwbasic.numbers import double

SIGN = 1 << 55  # where the mantissa's top bit would be
_FRACTION = SIGN - 1
_WHOLE = 184  # the exponent at which the mantissa's last place is 1
_FLOAT_BIAS = 1022 - 128
_LOW_28 = (1 << 28) - 1


def pattern(value: int) -> int:
    """Of a scaled double."""
    return int.from_bytes(double.to_bytes(value), "little", signed=True)


def exponent(x: Value) -> Value:
    return x >> 56


def is_zero(x: Value) -> Value:
    return x.below(1 << 56)


def _mantissa(x: Value) -> Value:
    return x & _FRACTION | SIGN


def _size(x: Value) -> Value:
    return exponent(x) << 55 | x & _FRACTION


def order(x: Value) -> Value:
    """A whole number that compares as the double does."""
    size = is_zero(x).choose(0, _size(x))
    return (x & SIGN).equals(0).choose(size, -size)


def negate(x: Value) -> Value:
    return x ^ SIGN


def absolute(x: Value) -> Value:
    return x & ~SIGN


def _packed(code: Code, sign: Value, place: Value, mantissa: Value) -> Value:
    """`place` is the exponent. The mantissa may have been rounded up to 2**56."""
    place = place + (mantissa >> 56)
    with code.when(~place.within(1, 255)):
        give_up(code, place > 0)
        code.give(0)
    return place << 56 | sign & SIGN | mantissa & _FRACTION


def _nearest(number: Value, spare: int) -> Value:
    """Without its spare bits, with a tie going to the even."""
    return (number >> spare) + ((number & (1 << spare) - 1) + (number >> spare & 1) + ((1 << spare - 1) - 1) >> spare)


def shifted_by_bits(small: Value, count: Value) -> Value:
    """Bit 5 is set after each step if it was before. So each bit that gets there is set if any below it, to 5, is."""
    high = small & ~31
    return (small | (high | -high) & (64 << count) - 1) >> count


def _sum(code: Code, a: Value, b: Value) -> Value:
    """Of two that are not zero."""
    is_swapped = _size(a) < _size(b)
    a, b = is_swapped.choose(b, a), is_swapped.choose(a, b)
    distance = exponent(a) - exponent(b)
    code.give(a, when=distance > 56)
    large, small, by_bytes = _mantissa(a) << 8, _mantissa(b) << 8, distance & ~7
    was_set = (small & 0x2020202020202020 & (1 << by_bytes) - 1).differs(0)  # bit 5, before any of the byte steps
    small = shifted_by_bits(small >> by_bytes | was_set.count() << 5, distance & 7)
    is_same = ((a ^ b) & SIGN).equals(0)
    total = is_same.choose(large + small, large - small)
    carry = (is_same & total.below(large)).count()
    total = total >> carry | carry << 63
    code.give(0, when=total.equals(0))
    lost = total.leading_zeros()
    return _packed(code, a, exponent(a) + carry - lost, _nearest(total << lost, 8))


@routine(I64, I64, gives=I64)
def add(code: Code, a: Value, b: Value) -> Value:
    code.give(a, when=is_zero(b))
    code.give(b, when=is_zero(a))
    return _sum(code, a, b)


def subtract(a: Value, b: Value) -> Value:
    return is_zero(a).choose(negate(b), add(a, negate(b)))


@routine(I64, I64, gives=I64)
def multiply(code: Code, a: Value, b: Value) -> Value:
    code.give(a, when=is_zero(a))
    code.give(0, when=is_zero(b))
    x, y = _mantissa(a), _mantissa(b)
    low = (x & _LOW_28) * (y & _LOW_28)
    middle = (x >> 28) * (y & _LOW_28) + (x & _LOW_28) * (y >> 28) + (low >> 28)
    high = (x >> 28) * (y >> 28) + (middle >> 28)  # the top 56 of the product's 112 bits
    is_inexact = (low & _LOW_28 | middle & (1 << 20) - 1).differs(0)
    top = high << 8 | (middle & _LOW_28) >> 20 | is_inexact.count()
    lost = top.leading_zeros()
    mantissa, place = _nearest(top << lost, 8), exponent(a) + exponent(b) - 128
    with code.when(place - lost + (mantissa >> 56) < 1):
        code.give(place.equals(1).choose((a ^ b) & SIGN | mantissa & _FRACTION, a & 0xFFFFFFFF))
    return _packed(code, a ^ b, place - lost, mantissa)


@routine(I64, I64, gives=I64)
def divide(code: Code, a: Value, b: Value) -> Value:
    """Floats come within 32 of the quotient, so the remainder of a low guess fits 64 bits. There are no ties."""
    give_up(code, is_zero(b))
    code.give(0, when=is_zero(a))
    x, y = _mantissa(a), _mantissa(b)
    is_less = (x < y).count()
    x = x << is_less
    guess = (x.to_float() / y.to_float() * 2.0**55).to_whole() - 32
    mantissa = guess + ((x << 55) - guess * y + (y >> 1)) // y
    return _packed(code, a ^ b, exponent(a) - exponent(b) + 129 - is_less, mantissa)


@routine(I64, gives=I64)
def floor(code: Code, x: Value) -> Value:
    place, is_negative = exponent(x), (x & SIGN).differs(0)
    code.give(x, when=is_zero(x) | (place >= _WHOLE))
    code.give(is_negative.choose(pattern(-double.ONE), 0), when=place <= 128)
    fraction = (1 << _WHOLE - place) - 1
    return _packed(code, x, place, _mantissa(x) + is_negative.choose(fraction, 0) & ~fraction)


def truncate(x: Value) -> Value:
    sign = is_zero(x).choose(0, x & SIGN)
    return floor(x ^ sign) ^ sign


@routine(I64, gives=I64)
def rounded(code: Code, x: Value) -> Value:
    """The closest whole number, with ties away from zero."""
    code.give(0, when=exponent(x) < 128)
    give_up(code, exponent(x) >= _WHOLE)
    size = (_mantissa(x) >> _WHOLE - 1 - exponent(x)) + 1 >> 1
    return (x & SIGN).equals(0).choose(size, -size)


def from_whole(size: Value) -> Value:
    """Of a number from 0 up to 2**56."""
    lost = size.leading_zeros() - 8
    return size.equals(0).choose(0, _WHOLE - lost << 56 | size << lost & _FRACTION)


def from_single(x: Value) -> Value:
    bits = x.bits()
    place = bits >> 52 & 0x7FF
    return place.equals(0).choose(0, place - _FLOAT_BIAS << 56) | bits >> 63 << 55 | bits << 3 & _FRACTION


@routine(I64, gives=F64)
def to_single(code: Code, x: Value) -> Value:
    """The closest single, with ties away from zero."""
    sign = x >> 55 << 63
    with code.when(is_zero(x)):
        fraction = (x & _FRACTION) >> 32
        ZERO_BITS.set(code, ZERO_BITS.get(code) | fraction)
        code.give((sign | fraction << 29).as_float())
    size = _size(x) + (1 << 31) >> 32
    give_up(code, size >= 256 << 23)
    return (sign | size + (_FLOAT_BIAS << 23) << 29).as_float()
