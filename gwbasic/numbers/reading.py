"""Text to number, for literals, VAL, READ and INPUT. Blanks are skipped everywhere, and every part is optional."""

import re

from gwbasic.errors import BasicError, Code, SoftError
from gwbasic.numbers import double, single
from gwbasic.numbers.types import Double, Number, Type

BLANKS = b" \t\n"
TENS = [double.from_whole(10**k) for k in range(39)]

_DECIMAL = re.compile(
    rb"[ \t\n]*([-+]?)([0-9 \t\n]*)(\.[0-9 \t\n]*)?"
    rb"(?:(D|E(?![ \t\n]*[LQ]))[ \t\n]*([-+]?)([0-9 \t\n]*)|([!#%])[ \t\n]*)?",
    re.IGNORECASE,
)
_PATTERN = re.compile(rb"[ \t\n]*&[ \t\n]*(?:H([0-9A-F]*)|O?([0-9 \t\n]*))", re.IGNORECASE)


class TextOverflow(SoftError):
    """The number is too large. It ends at `end`, and `value` stands in for it."""

    def __init__(self, value: Number, end: int) -> None:
        super().__init__(Code.OVERFLOW, value, "the number is beyond 1.701412E+38")
        self.end = end


def scale(x: int, k: int) -> int:
    """The double x times 10**k."""
    if not x or k < -76:
        return 0
    if k > 38:
        raise double.overflow(x)
    if k >= 0:
        return double.multiply(x, TENS[k])
    if k < -38:
        x, k = double.divide(x, TENS[-k - 38]), -38
    return double.divide(x, TENS[-k])


def read_number(text: bytes, wanted: Type = Type.SINGLE, start: int = 0) -> tuple[Number, int]:
    """The number at `start` (0 if there is none), and the place of the first character that is no part of it.

    The text decides the number's type, except that it is read in double precision if a double is `wanted`.
    """
    match = _DECIMAL.match(text, start)
    assert match
    end = match.end()
    if text[end : end + 1] == b"&" and (pattern := _PATTERN.match(text, start)):
        return _bit_pattern(*pattern.groups()), pattern.end()
    sign, digits, fraction, letter, exponent_sign, exponent, suffix = match.groups(b"")
    decimals = fraction[1:].translate(None, BLANKS)
    digits = digits.translate(None, BLANKS) + decimals
    whole = int(digits or b"0")
    is_double = suffix != b"!" and (wanted is Type.DOUBLE or suffix == b"#" or letter.upper() == b"D" or whole >= 10**7)
    if not (is_double or fraction or letter or suffix == b"!" or whole > 32767):
        return -whole if sign == b"-" else whole, end
    k = int(exponent_sign + b"0" + exponent.translate(None, BLANKS)) - len(decimals)
    try:
        size = whole << double.SCALE if whole < 1 << 56 else _accumulate(digits)
        if is_double:
            size = scale(size, k)
            return double.marked(double.negate(size) if sign == b"-" else size), end
        result = double.to_single(scale(double.from_single(double.to_single(size)), k))
    except SoftError:
        direction = -1 if sign == b"-" else 1
        largest = Double(direction * double.LARGEST) if is_double else direction * single.LARGEST
        raise TextOverflow(largest, end) from None
    return -result if sign == b"-" else result, end


def _accumulate(digits: bytes) -> int:
    size = 0
    for digit in digits:
        size = double.add(double.multiply(size, TENS[1]), digit - 48 << double.SCALE)
    return size


def _bit_pattern(hexadecimal: bytes | None, octal: bytes) -> int:
    if hexadecimal is not None:
        bits = int(b"0" + hexadecimal, 16) if len(hexadecimal) <= 4 else 0x10000
    else:
        digits = octal.translate(None, BLANKS)
        valid = re.split(rb"[89]", digits)[0]
        bits = int(b"0" + valid, 8)
        if valid != digits and bits <= 0xFFFF:
            raise BasicError(Code.SYNTAX_ERROR, "an octal number has only the digits 0 to 7")
    if bits > 0xFFFF:
        raise BasicError(Code.OVERFLOW, "a number that starts with & can be &HFFFF at most")
    return bits - 0x10000 if bits & 0x8000 else bits
