import pytest

from gwbasic.errors import BasicError, Code, SoftError
from gwbasic.numbers import double, functions, integer, single
from gwbasic.numbers.reading import TextOverflow, read_number
from gwbasic.numbers.rnd import Generator
from gwbasic.numbers.types import Double, Type, convert, from_bytes, to_bytes, to_word, type_of
from gwbasic.numbers.writing import number_text

BIG = single.LARGEST


@pytest.mark.parametrize(
    ("operation", "arguments", "code", "goes_on_with"),
    [
        (single.add, (-BIG, -BIG), 6, b" 1.701412E+38"),
        (single.multiply, (-BIG, 2.0), 6, b"-1.701412E+38"),
        (single.divide, (-1.0, 0.0), 11, b"-1.701412E+38"),
        (single.divide, (0.0, 0.0), 11, b" 1.701412E+38"),
        (double.add, (-double.LARGEST, -double.LARGEST), 6, b"-1.701411834604692D+38"),
        (double.divide, (double.ONE, double.negate(0)), 11, b"-1.701411834604692D+38"),
        (double.to_single, (-double.LARGEST,), 6, b"-1.701412E+38"),
        (integer.divide, (5, 0), 11, b" 1.701412E+38"),
        (integer.modulo, (-5, 0), 11, b"-1.701412E+38"),
        (functions.power, (-2.0, 201.0), 6, b"-1.701412E+38"),
        (functions.power, (-2.0, -201.0), 6, b"-5.877472E-39"),
        (functions.power, (2.0**-66, BIG), 6, b" 0"),
        (functions.power, (2.0**-66, -BIG), 6, b" 1.701412E+38"),
        (functions.power, (0.0, -1.0), 11, b" 1.701412E+38"),
        (functions.exp, (-BIG,), 6, b" 0"),
        (functions.exp, (89.0,), 6, b" 1.701412E+38"),
    ],
)
def test_soft_errors(operation, arguments, code, goes_on_with):
    with pytest.raises(SoftError) as caught:
        operation(*arguments)
    assert (caught.value.code, number_text(caught.value.value)) == (code, goes_on_with)


@pytest.mark.parametrize(
    ("text", "kind", "shown", "end"),
    [
        (b"32767", Type.INTEGER, b" 32767", 5),
        (b"32768", Type.SINGLE, b" 32768", 5),
        (b" - 1 2,3", Type.INTEGER, b"-12", 6),
        (b"12345678", Type.DOUBLE, b" 12345678", 8),
        (b"12345678!", Type.SINGLE, b" 1.234568E+07", 9),
        (b"1d-3x", Type.DOUBLE, b" .001", 4),
        (b"1ELSE", Type.INTEGER, b" 1", 1),
        (b"1.2.3", Type.SINGLE, b" 1.2", 3),
        (b"&HFFFFG", Type.INTEGER, b"-1", 6),
        (b"&17", Type.INTEGER, b" 15", 3),
        (b"X", Type.INTEGER, b" 0", 0),
    ],
)
def test_reading(text, kind, shown, end):
    number, stop = read_number(text)
    assert (type_of(number), number_text(number), stop) == (kind, shown, end)


def test_overflowing_text_tells_where_it_ends():
    with pytest.raises(TextOverflow) as caught:
        read_number(b"-1E39,2")
    assert (caught.value.value, caught.value.end) == (-BIG, 5)


@pytest.mark.parametrize("data", [b"\x34\x92", b"AB\xc8\0", b"\0\0\x80\0", b"\1\2\3\x81", b"ABCDEF\x80\0", b"12345678"])
def test_bytes_survive_even_in_a_zero(data):
    assert to_bytes(convert(from_bytes(data), Type(len(data)))) == data


@pytest.mark.parametrize(
    ("value", "to", "code"),
    [(b"1", Type.SINGLE, 13), (1, Type.STRING, 13), (32767.5, Type.INTEGER, 6), (Double(-1 << 200), Type.INTEGER, 6)],
)
def test_conversions_that_fail(value, to, code):
    with pytest.raises(BasicError) as caught:
        convert(value, to)
    assert caught.value.code == code and not isinstance(caught.value, SoftError)


def test_words():
    assert [to_word(x) for x in (-1, 65535.25, 65535.75, 40000.5, 2.5)] == [65535, 65535, 0, 40000, 3]
    with pytest.raises(BasicError) as caught:
        to_word(65536.0)
    assert caught.value.code == Code.OVERFLOW


def test_integer_division_cuts_toward_zero():
    assert [(integer.divide(a, b), integer.modulo(a, b)) for a, b in [(7, 2), (-7, 2), (7, -2), (-7, -2)]] == [
        (3, 1),
        (-3, -1),
        (-3, 1),
        (3, -1),
    ]
    assert type_of(integer.divide(-32768, -1)) is Type.SINGLE


def test_random_numbers():
    generator = Generator()
    assert [number_text(generator.next(x)) for x in (1.0, 0.0, 1.0)] == [b" .1213501", b" .1213501", b" .651861"]
    generator.reset()
    assert number_text(generator.next()) == b" .1213501"
