import random

import pytest

from gwbasic.errors import BasicError
from gwbasic.numbers.types import from_bytes
from gwbasic.numbers.using import Template
from tests.unit.numbers.test_fast_forms import TRIALS


def printed(text, *values):
    template = Template(text)
    return b"".join(template.lead() + template.format(value) for value in values)


@pytest.mark.parametrize(
    ("text", "values", "expected"),
    [
        (b"<##>", (1, 2, 300), b"< 1>< 2><%300>"),
        (b"A#B#C", (1,), b"A1B"),
        (b"!-\\  \\-&.", (b"XY", b"AB", b"ALL"), b"X-AB  -ALL."),
        (b"_##_", (5,), b"#5_"),
        (b"**$#,###.##-", (-1234.5,), b"**$1,234.50-"),
        (b"+.###^^^^", (1234,), b"+.123E+04"),
        (b"$$##.##", (-12345.671875,), b"%$12345.67"),
        (b"#", (2.0**60,), b"% 1.152922E+18"),
    ],
)
def test_fields(text, values, expected):
    assert printed(text, *values) == expected


@pytest.mark.parametrize(
    ("text", "value", "code"), [(b"", 1, 5), (b"NONE", 1, 5), (b"#" * 25, 1, 5), (b"#", b"A", 13), (b"&", 1, 13)]
)
def test_errors(text, value, code):
    with pytest.raises(BasicError) as caught:
        printed(text, value)
    assert caught.value.code == code


def test_literal_text_can_be_printed_before_its_value():
    template = Template(b"A#B")
    assert [template.lead(), template.format(1), template.lead(), template.format(2)] == [b"A", b"1B", b"A", b"2B"]


def test_any_template_gives_text_or_a_basic_error():
    rng = random.Random(5)
    parts = [b"^^^^", b"**", b"$$", b"#" * 11, *(bytes([code]) for code in b"###.,+-$*^_\\ !&\0\xff")]
    for _ in range(3000 * TRIALS):
        text = b"".join(rng.choices(parts, k=rng.randrange(8)))
        value = rng.choice([b"WORD", *(from_bytes(rng.randbytes(size)) for size in (2, 4, 8))])
        try:
            assert len(printed(text, value)) <= len(text) + 40
        except BasicError as error:
            assert error.code in (5, 13) and error.reason
