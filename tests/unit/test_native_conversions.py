"""WebAssembly must write and read numbers just as `gwbasic.numbers` does. PYBASIC_OPERANDS says how many to try."""

import random
import struct
from functools import cache

import pytest

from gwbasic.compiler.wasm import conversions
from gwbasic.compiler.wasm.builder import QUAD, Code
from gwbasic.compiler.wasm.layout import DETAIL, REASON, TEXTS, WIDTHS
from gwbasic.engine.native.codecs import Texts, codecs_for, write
from gwbasic.engine.native.webassembly import instantiate
from gwbasic.numbers import double, single
from gwbasic.numbers.reading import TENS, read_number, scale
from gwbasic.numbers.types import Type, to_double
from gwbasic.numbers.writing import number_text
from tests.unit.test_native_arithmetic import BATCH, OPERANDS, each_operand, edge_operands, hard_operands

S, D, TEXT = Type.SINGLE, Type.DOUBLE, Type.STRING
AT_ONCE = 4000  # whose texts fit in memory
GIVEN, RESULTS, REASONS = range(TEXTS.stop, TEXTS.stop + 24 * AT_ONCE, 8 * AT_ONCE)


@cache
def instance_for(conversion, source, target):
    code = Code("run")
    with each_operand(code) as offset:
        code.store(WIDTHS[target], RESULTS, conversion(code.load(WIDTHS[source], GIVEN, offset)), offset)
        code.store(QUAD, REASONS, REASON.get(code), offset)
    return instantiate(code.module(REASONS + 8 * AT_ONCE))


def converted(conversion, source, target, values):
    """The result for each, or None where it gives up."""
    run, memory = instance_for(conversion, source, target)
    codecs = codecs_for(memory, texts := Texts(memory, []))
    for first in range(0, len(values), AT_ONCE):
        texts.restart()
        data = codecs[source].encode(values[first : first + AT_ONCE])
        memory[GIVEN : GIVEN + len(data)] = data
        write(memory, DETAIL, len(data))
        run()
        results = codecs[target].decode(bytes(memory[RESULTS : RESULTS + len(data)]))
        reasons = struct.iter_unpack("<q", bytes(memory[REASONS : REASONS + len(data)]))
        yield from (None if reason else result for result, (reason,) in zip(results, reasons, strict=True))


def near_powers_of_ten():
    """Where the count of digits changes, or the layout."""
    tens = [scale(digits * TENS[0], power) for digits in (1, 12, 1234567) for power in range(-38, 32)]
    return {
        kind: [
            module.from_bytes((int.from_bytes(module.to_bytes(ten), "little") + step).to_bytes(kind, "little"))
            for ten in numbers
            for step in range(-12, 13)
        ]
        for kind, module, numbers in ((S, single, map(double.to_single, tens)), (D, double, tens))
    }


def batches(kind):
    yield near_powers_of_ten()[kind] + list(edge_operands()[kind][1][:200])
    for seed in range(OPERANDS // BATCH):
        yield hard_operands(seed)[kind][0]


@pytest.mark.parametrize(
    ("kind", "conversion", "reference"),
    [
        (S, conversions.single_to_text, number_text),
        (D, conversions.double_to_text, lambda x: number_text(double.marked(x))),
        (S, conversions.single_to_bytes, single.to_bytes),
    ],
    ids=["STR$ of a single", "STR$ of a double", "MKS$"],
)
def test_writing(kind, conversion, reference):
    for numbers in batches(kind):
        assert list(converted(conversion, kind, TEXT, numbers)) == list(map(reference, numbers))


def test_any_four_bytes_are_a_single():
    pick = random.Random(1)
    texts = [pick.randbytes(3) + bytes([exponent]) + pick.randbytes(exponent % 3) for exponent in [0, *range(256)] * 9]
    results = converted(conversions.single_from_bytes, TEXT, S, texts)
    assert [single.to_bytes(x) for x in results] == [text[:4] for text in texts]


def read(texts):
    """How many were not given up. Those must be right."""
    results = converted(conversions.text_to_double, TEXT, D, texts)
    found = {text: double.to_bytes(x) for text, x in zip(texts, results, strict=True) if x is not None}
    wanted = {text: read_number(text, D)[0] for text in found}
    assert all(isinstance(x, double.Double) for x in wanted.values())
    assert found == {text: double.to_bytes(x) for text, x in wanted.items()}
    return len(found)


def test_reading_what_was_written():
    for singles, doubles in zip(batches(S), batches(D), strict=True):
        texts = list({number_text(x) for x in (*singles, *map(double.marked, doubles))})
        assert read(texts) > 0.9 * len(texts)


def test_reading_where_the_type_does_not_matter():
    pick = random.Random(1)
    texts = [
        pick.choice([b"&H", b"&h", b"&", b""]) + bytes(pick.choices(b"019AFaf" * 4 + b"/:@G`g &H", k=count % 6))
        for count in range(3000)
    ]
    results = converted(conversions.text_to_any_number, TEXT, D, texts)
    found = {text: x for text, x in zip(texts, results, strict=True) if x is not None}
    assert found == {text: to_double(read_number(text, D)[0]) for text in found}
    assert {b"", b"&H", b"&hf"} < found.keys() and min(found.values()) < 0


def test_what_reading_leaves_to_python():
    assert read([b"%d" % (2**56 - 1)]) and not read([b"", b"%d" % 2**56, b"1E39", b"1E-39"])


def test_reading_odd_text():
    parts = [*"0123456789.. --+EeDd#%!&HLQ,\t", "00", "999999", "E-3"]
    for seed in range(OPERANDS // BATCH):
        pick = random.Random(seed)
        texts = list({"".join(pick.choices(parts, k=pick.randrange(1, 9))).encode() for _ in range(BATCH)})
        assert 0.6 * len(texts) < read(texts) < len(texts)
