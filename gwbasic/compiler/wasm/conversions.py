"""Numbers to strings and back: as their bytes, and as digits by the steps of `numbers/writing.py` and `reading.py`."""

import operator
from collections.abc import Callable, Sequence
from functools import reduce

from gwbasic.compiler.wasm import doubles, singles
from gwbasic.compiler.wasm.builder import BYTE, LONG, QUAD, SHORT, Code, Width, routine
from gwbasic.compiler.wasm.layout import give_up
from gwbasic.compiler.wasm.strings import (
    character,
    descriptor,
    join,
    left,
    length,
    new_text,
    repeated,
    right,
    start,
)
from gwbasic.compiler.wasm.values import F64, I64, Value
from gwbasic.numbers import writing
from gwbasic.numbers.reading import TENS

_MOST_DIGITS = 20
_LOWER_CASE = 32  # the bit that makes a letter small
_END = 256  # what a scanner sees after the last byte


# ---- Bytes


@routine(I64, I64, gives=I64)
def _of_bits(code: Code, bits: Value, size: Value) -> Value:
    place = new_text(code, size)
    code.store(QUAD, 0, bits, place)
    return descriptor(place, size)


@routine(I64, I64, gives=I64)
def _first_bits(code: Code, text: Value, size: Value) -> Value:
    """Only the lowest `size` bytes mean anything."""
    give_up(code, length(text) < size)
    return code.load(QUAD, 0, start(text))


def to_bytes(width: Width, bits: Value) -> Value:
    return _of_bits(bits, width.size)


def single_to_bytes(x: Value) -> Value:
    return to_bytes(LONG, doubles.from_single(x) >> 32)


def integer_from_bytes(text: Value) -> Value:
    return _first_bits(text, SHORT.size).wrapped_to_16_bits()


def single_from_bytes(text: Value) -> Value:
    return doubles.to_single(_first_bits(text, LONG.size) << 32)


def double_from_bytes(text: Value) -> Value:
    return _first_bits(text, QUAD.size)


# ---- Powers of ten


def _give_entry(code: Code, table: Sequence[int], index: Value) -> Value:
    labels = {entry: code.begin() for entry in dict.fromkeys(table)}
    code.switch(index, [labels[entry] for entry in table])
    for entry in reversed(labels):
        code.end()
        code.give(entry)
    return code.constant(0)


@routine(I64, gives=I64)
def _ten_to(code: Code, power: Value) -> Value:
    give_up(code, power.not_below(len(TENS)))
    return _give_entry(code, list(map(doubles.pattern, TENS)), power)


@routine(I64, gives=I64)
def _shift(code: Code, x: Value) -> Value:
    """None for a zero, so that a loop ends though a routine in it has given up."""
    return _give_entry(code, [0, *writing.SHIFTS[1:]], doubles.exponent(x))


@routine(I64, I64, gives=I64)
def _scaled(code: Code, x: Value, power: Value) -> Value:
    with code.when(power < 0):
        code.give(doubles.divide(x, _ten_to(-power)))
    return doubles.multiply(x, _ten_to(power))


def _is_below(x: Value, limit: int) -> Value:
    """Both are positive, and the limit is a scaled double."""
    return doubles.order(x) < doubles.order(x.like(doubles.pattern(limit)))


# ---- Writing


def _digits(code: Code, number: Value, base: int) -> Value:
    end = new_text(code, _MOST_DIGITS) + _MOST_DIGITS
    place, rest = code.variable(end), code.variable(number)
    with code.repeat() as done:
        digit = rest % base
        place.set(place - 1)
        code.store(BYTE, 0, digit + (digit < 10).choose(ord("0"), ord("A") - 10), place)
        rest.set(rest // base)
        code.jump(done, rest.equals(0))
    return descriptor(place, end - place)


@routine(I64, gives=I64)
def hexadecimal(code: Code, word: Value) -> Value:
    return _digits(code, word, 16)


@routine(I64, gives=I64)
def octal(code: Code, word: Value) -> Value:
    return _digits(code, word, 8)


@routine(I64, I64, gives=I64)
def _decimal(code: Code, size: Value, sign: Value) -> Value:
    """The sign is a byte to put before the digits."""
    digits = _digits(code, size, 10)
    code.store(BYTE, 0, sign, start(digits) - 1)
    return descriptor(start(digits) - 1, length(digits) + 1)


def _sign(is_negative: Value, otherwise: str = " ") -> Value:
    return is_negative.choose(ord("-"), ord(otherwise))


def whole_to_text(number: Value) -> Value:
    """Of up to seven digits."""
    return _decimal((number < 0).choose(-number, number), _sign(number < 0))


def _spread(code: Code, x: Value, rounding: Callable[[Value], Value]) -> tuple[Value, Value]:
    """The size of a double, as a number from a million to ten million and a power of ten."""
    size, power = code.variable(doubles.absolute(x)), code.variable(0)
    with code.repeat() as done:
        shift = _shift(size)
        code.jump(done, shift.equals(0))
        size.set(rounding(_scaled(size, shift)))
        power.set(power - shift)
    return size, power


@routine(F64, gives=I64)
def single_to_text(code: Code, x: Value) -> Value:
    with code.when(singles.is_zero(x) | x.floor().equals(x) & (abs(x) < 1e7)):
        code.give(whole_to_text(x.to_whole()))
    wide, power = _spread(code, doubles.from_single(x), lambda size: doubles.from_single(doubles.to_single(size)))
    size = doubles.to_single(wide)
    with code.when(size < 1e6):
        size.set(singles.multiply(size, size.like(10.0)))
        power.set(power - 1)
    return _laid_out(code, (size + 0.5).to_whole(), _sign(x < 0.0), power, 7, "E")


@routine(I64, gives=I64)
def double_to_text(code: Code, x: Value) -> Value:
    with code.when(doubles.is_zero(x)):
        code.give(whole_to_text(code.constant(0)))
    size, power = _spread(code, x, lambda size: size)
    with code.when(_is_below(size, TENS[6])):
        size.set(_scaled(size, 1))
        power.set(power - 1)
    size.set(_scaled(size, 9))
    with code.when(~_is_below(size, writing.ROUNDS_TO_17_DIGITS)):
        size.set(doubles.multiply(size, doubles.pattern(writing.DOUBLE_TENTH)))
        power.set(power + 1)
    with code.when(doubles.floor(size).differs(size)):
        size.set(doubles.floor(doubles.add(size, doubles.pattern(writing.HALF))))
    return _laid_out(code, doubles.rounded(size), _sign((x & doubles.SIGN).differs(0)), power - 9, 16, "D")


def _laid_out(code: Code, number: Value, sign: Value, power: Value, precision: int, letter: str) -> Value:
    """`number` has as many digits as the precision."""
    with code.repeat() as done:
        code.jump(done, (number % 10).differs(0) | number.equals(0))
        number.set(number // 10)
    text, point = _decimal(number, sign), power + precision
    count, dot, mark = length(text) - 1, *(character(code.constant(ord(each))) for each in (".", letter))
    is_plain = (point <= precision) & ((point >= 0) | (count - point <= precision))
    before = is_plain.choose(point, 1)  # how many digits stand before the point
    with code.when(before < 0):
        code.give(reduce(join, [left(text, count.like(1)), dot, repeated(-before, ord("0")), right(text, count)]))
    with code.when(before > count):
        code.give(join(text, repeated(before - count, ord("0"))))
    with code.when(before < count):
        text.set(reduce(join, [left(text, before + 1), dot, right(text, count - before)]))
    code.give(text, when=is_plain)
    exponent = right(_decimal((point < 1).choose(1 - point, point - 1) + 100, 0), count.like(2))
    return reduce(join, [text, mark, character(_sign(point < 1, "+")), exponent])


# ---- Reading


class _Scanner:
    """Goes through a text, and over its spaces."""

    def __init__(self, code: Code, text: Value) -> None:
        self._code, self._place, self._end = code, code.variable(start(text)), start(text) + length(text)
        self.byte = code.variable(0)
        self._advance()

    def _advance(self) -> None:
        with self._code.repeat() as done:
            self.byte.set((self._place < self._end).choose(self._code.load(BYTE, 0, self._place), _END))
            self._place.set(self._place + 1)
            self._code.jump(done, self.byte.differs(ord(" ")))

    def is_at(self, characters: bytes) -> Value:
        return reduce(operator.or_, map(self.byte.equals, characters))

    def take(self, characters: bytes) -> Value:
        """Whether one of them came next."""
        with self._code.when(is_there := self.is_at(characters)):
            self._advance()
        return is_there

    def take_sign(self) -> Value:
        """Whether it is a minus."""
        is_negative = self.is_at(b"-")
        self.take(b"-+")
        return is_negative

    def take_digits(self, number: Value) -> Value:
        """Appends them to the number, and gives their count."""
        code, count = self._code, self._code.variable(0)
        with code.repeat() as done:
            code.jump(done, ~self.byte.within(ord("0"), ord("9")))
            number.set(number * 10 + self.byte - ord("0"))
            give_up(code, number >= 1 << 56)
            count.set(count + 1)
            self._advance()
        return count


@routine(I64, gives=I64)
def text_to_double(code: Code, text: Value) -> Value:
    """A text that gives another type, or has more digits than a double holds, is left to the lone statement."""
    scanner, number, power = _Scanner(code, text), code.variable(0), code.variable(0)
    is_negative = scanner.take_sign()
    scanner.take_digits(number)
    with code.when(scanner.take(b".")):
        power.set(-scanner.take_digits(number))
    with code.when(scanner.take(b"EeDd")):
        is_inverse, exponent = scanner.take_sign(), code.variable(0)
        scanner.take_digits(exponent)
        power.set(power + is_inverse.choose(-exponent, exponent))
    give_up(code, length(text).equals(0) | (scanner.byte < ord(" ")) | scanner.is_at(b"!&"))
    size = doubles.from_whole(number)
    with code.when(power.differs(0)):
        size.set(_scaled(size, power))
    return is_negative.choose(doubles.negate(size), size)


@routine(I64, gives=I64)
def text_to_any_number(code: Code, text: Value) -> Value:
    """Where the type doesn't matter, so that the integers of "" and of "&H1F" can be doubles too."""
    size, first = length(text), start(text)
    code.give(0, when=size.equals(0))
    with code.when((size < 2) | (code.load(SHORT, 0, first) | _LOWER_CASE << 8).differs(ord("&") | ord("h") << 8)):
        code.give(text_to_double(text))
    give_up(code, size > len("&HFFFF"))
    word, place = code.variable(0), first + 2
    with code.repeat() as done:
        code.jump(done, place.equals(first + size))
        byte = code.load(BYTE, 0, place)
        is_digit, letter = byte.within(ord("0"), ord("9")), (byte | _LOWER_CASE) - ord("a")
        give_up(code, ~is_digit & letter.not_below(6))
        word.set(word << 4 | is_digit.choose(byte - ord("0"), letter + 10))
        place.set(place + 1)
    return doubles.from_single(word.wrapped_to_16_bits().to_float())
