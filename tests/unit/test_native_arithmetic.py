"""WebAssembly's arithmetic must give the very bits of `gwbasic.numbers` on hard operands, or give up where that fails.

PYBASIC_OPERANDS=10000000 puts that many through each operation.
"""

import os
import random
from contextlib import contextmanager
from functools import cache
from itertools import product
from math import ldexp

import pytest

from gwbasic.compiler.wasm import doubles, functions, singles
from gwbasic.compiler.wasm.builder import QUAD, Code
from gwbasic.compiler.wasm.layout import DETAIL, REASON, WIDTHS, ZERO_BITS
from gwbasic.engine.native.codecs import codecs_for, write
from gwbasic.engine.native.webassembly import instantiate
from gwbasic.errors import BasicError, SoftError
from gwbasic.numbers import double, single
from gwbasic.numbers import functions as reference
from gwbasic.numbers.types import Type
from tests.unit.test_emitted_arithmetic import FRACTIONS, WHOLE, signed

pytest.importorskip("wasmtime")

OPERANDS = int(os.environ.get("PYBASIC_OPERANDS", 4000))
BATCH = min(OPERANDS, 50000)
S, D = Type.SINGLE, Type.DOUBLE
FAILED = -12345.0  # no result of these operands


def checked(number):
    code = number.sink
    with code.when(~number.within(-32768, 32767)):
        REASON.set(code, 1)
    return number.to_float()


# The code, the reference, the types of the operands, and the type of the result.
OPERATIONS = {
    "single +": (singles.add, single.add, [S, S], S),
    "single -": (singles.subtract, single.subtract, [S, S], S),
    "single *": (singles.multiply, single.multiply, [S, S], S),
    "single /": (singles.divide, single.divide, [S, S], S),
    "single INT": (singles.floor, single.floor, [S], S),
    "single CINT": (lambda x: checked(singles.rounded(x)), lambda x: float(single.cint(x)), [S], S),
    "CDBL": (doubles.from_single, double.from_single, [S], D),
    "double +": (doubles.add, double.add, [D, D], D),
    "double -": (doubles.subtract, double.subtract, [D, D], D),
    "double *": (doubles.multiply, double.multiply, [D, D], D),
    "double /": (doubles.divide, double.divide, [D, D], D),
    "double INT": (doubles.floor, double.floor, [D], D),
    "double FIX": (doubles.truncate, double.truncate, [D], D),
    "double CINT": (lambda x: checked(doubles.rounded(x)), lambda x: float(double.cint(x)), [D], S),
    "CSNG": (doubles.to_single, double.to_single, [D], S),
    "^": (functions.power, reference.power, [S, S], S),
    **{
        name.upper(): (getattr(functions, name), getattr(reference, name), [S], S)
        for name in "sqr sin cos tan atn exp log".split()
    },
}
SPAN = 8 * (BATCH + 4000)
FIRST, SECOND, RESULTS = range(4096, 4096 + 3 * SPAN, SPAN)


@contextmanager
def each_operand(code):
    """A loop through DETAIL bytes of operands, which gives the offset of each."""
    offset = code.variable(0)
    with code.repeat() as done:
        code.jump(done, offset.equals(DETAIL.get(code)))
        REASON.set(code, 0)
        yield offset
        offset.set(offset + 8)


@cache
def instance_for(name):
    operation, _, kinds, result_kind = OPERATIONS[name]
    code = Code("run")
    with each_operand(code) as offset:
        operands = [code.load(WIDTHS[kind], at, offset) for kind, at in zip(kinds, (FIRST, SECOND), strict=False)]
        code.store(WIDTHS[result_kind], RESULTS, operation(*operands), offset)
        with code.when(REASON.get(code).differs(0)):
            failed = code.constant(doubles.pattern(double.from_single(FAILED)))
            code.store(QUAD, RESULTS, failed if result_kind is D else doubles.to_single(failed).bits(), offset)
    return instantiate(code.module(RESULTS + SPAN))


def mantissas(pick, bits):
    """Often with a long run of zeros or ones, which puts results close to a tie."""
    top, found = 1 << bits - 1, []
    for _ in range(BATCH):
        noise = pick.getrandbits(bits + 16)
        shift, way = (noise & 255) % bits, noise >> 8 & 7
        mantissa = noise >> 16
        if way < 5:
            mantissa = (mantissa >> shift << shift) + (-1, 0, 1, noise >> 11 & 31, -(noise >> 11 & 31))[way]
        found.append(mantissa & top - 1 | top)
    return found


def hard_operands(seed):
    """For each type, two lists. Most exponents are near 1 and near each other; some are anywhere, or at the edges."""
    pick, operands = random.Random(seed), {}
    for kind, bits in (S, 24), (D, 56):
        usual = [*range(120, 137)] * 40 + [*range(100, 160)] * 3 + [*range(1, 256), *[1, 2, 64, 65, 192, 254, 255] * 5]
        near = [*range(-bits - 2, bits + 3), *[-2, -1, 0, 1, 2] * 8, *[-24, -17, -16, -9, -8, 8, 9, 16, 17, 24] * 2]
        firsts = pick.choices(usual, k=BATCH)
        seconds = [min(max(e + d, 1), 255) for e, d in zip(firsts, pick.choices(near, k=BATCH), strict=True)]
        operands[kind] = []
        for exponents in firsts, seconds:
            triples = zip(pick.choices((1, 1, -1), k=BATCH), mantissas(pick, bits), exponents, strict=True)
            operands[kind].append([s * m << e if kind is D else ldexp(s * m, e - 152) for s, m, e in triples])
    return operands


def edge_operands():
    edges = signed(WHOLE + FRACTIONS + [32767.5, 32768.5, 88.0, 88.5, 2.0**-10, 2.0**-11, reference.HALF_PI])
    wide = [*map(double.from_single, edges), double.LARGEST, double.Zero(b"\1\2\3\4\0\0\0\0")]
    return {kind: list(zip(*product(values, values), strict=True)) for kind, values in ((S, edges), (D, wide))}


def expected(function, failed, *operands):
    results = []
    for given in zip(*operands, strict=True):
        try:
            results.append(function(*given))
        except (BasicError, SoftError):
            results.append(failed)
    return results


def check(name, operands):
    _, function, kinds, result_kind = OPERATIONS[name]
    run, memory = instance_for(name)
    codecs, given = codecs_for(memory, None), operands[kinds[0]][: len(kinds)]
    size = 8 * len(given[0])
    for at, values in zip((FIRST, SECOND), given, strict=False):
        memory[at : at + size] = codecs[kinds[0]].encode(values)
    write(memory, DETAIL, size)
    write(memory, ZERO_BITS, 0)
    run()
    got = bytes(memory[RESULTS : RESULTS + size])
    codec, failed = codecs[result_kind], double.from_single(FAILED) if result_kind is D else FAILED
    decoded = codec.decode(got[:8000])
    wanted = codec.encode(expected(function, failed, *given))
    assert codec.encode(decoded) == got[:8000]
    if got != wanted:
        wrong = [at // 8 for at in range(0, size, 8) if got[at : at + 8] != wanted[at : at + 8]]
        # It may leave to the lone statement a power that overflows on its way to being 0.
        cases = [[values[index] for values in given] for index in wrong]
        wrong = [
            case
            for case, index in zip(cases, wrong, strict=True)
            if not (name == "^" and abs(case[1]) > 1e30 and codec.decode(got[8 * index :][:8])[0] == failed)
        ]
        assert not wrong, f"{name}: {len(wrong)} differ, first {wrong[:3]}"


@pytest.mark.parametrize("name", OPERATIONS)
def test_every_pair_of_edges(name):
    check(name, edge_operands())


def test_hard_operands():
    for seed in range(OPERANDS // BATCH):
        operands = hard_operands(seed)
        for name in OPERATIONS:
            check(name, operands)
