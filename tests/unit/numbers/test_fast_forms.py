"""Seeded comparisons with the step-by-step reference. PYBASIC_TRIALS=100 makes them that many times longer."""

import os
import random
from fractions import Fraction
from math import ldexp

import pytest

from gwbasic.numbers import double, functions, single, unrolling
from gwbasic.numbers.writing import number_text, spread_single
from tests.unit.numbers import reference

TRIALS = int(os.environ.get("PYBASIC_TRIALS", "1"))


def mantissa(rng, bits):
    """Random, but often with long runs of ones or zeros, where the rounding rules differ."""
    m = rng.choice([rng.getrandbits(bits), rng.getrandbits(3), ~rng.getrandbits(3), rng.getrandbits(bits)])
    m &= -1 << rng.choice([0, 0, rng.randrange(bits)])
    return rng.choice([-1, 1]) * (m & 2**bits - 1 | 2 ** (bits - 1))


def test_single_arithmetic():
    rng = random.Random(1)
    for _ in range(3000 * TRIALS):
        a, b = ldexp(mantissa(rng, 24), -20), ldexp(mantissa(rng, 24), -20 + rng.randint(-26, 26))
        assert single.add(a, b) == reference.add(a, b), (a, b)
        assert single.multiply(a, b) == reference.multiply(a, b), (a, b)
        assert single.divide(a, b) == reference.divide(a, b), (a, b)


def test_double_arithmetic():
    rng = random.Random(2)
    for _ in range(2000 * TRIALS):
        a, b = mantissa(rng, 56) << 128, mantissa(rng, 56) << 128 + rng.randint(-58, 58)
        assert double.add(a, b) == reference.add(a, b, 56), (a, b)
        assert double.multiply(a, b) == reference.nearest(Fraction(a * b, double.ONE), 56), (a, b)
        assert double.divide(a, b) == reference.nearest(Fraction(a * double.ONE, b), 56), (a, b)


@pytest.mark.parametrize("name", ["sin", "cos", "atn", "exp", "log"])
def test_functions_once_unrolled(name, monkeypatch):
    monkeypatch.setattr(unrolling, "WARM_UP", 0)
    rng = random.Random(3)
    fast, plain = getattr(functions, name), getattr(reference, name)
    for _ in range(400 * TRIALS):
        x = ldexp(mantissa(rng, 24), rng.choice([rng.randint(-38, -18), -24, -23, -22]))
        x = abs(x) if name == "log" else x
        assert fast(x) == fast(x) == plain(x), x


def test_a_step_of_a_polynomial_needs_no_call():
    source = unrolling.unroll(lambda using, x: using.add(using.multiply(x, 0.75), 8.0), 1.5, 1.75)
    assert "add" not in source and "multiply" not in source


def test_whole_singles_print_as_the_long_way_would():
    rng = random.Random(4)
    for whole in [1, 999999, 8388607, 8388609, 9999999] + [rng.randrange(1, 10**7) for _ in range(500 * TRIALS)]:
        v, exponent = spread_single(float(whole))
        assert Fraction(reference.add(v, 0.5) if v % 1 else v) // 1 * Fraction(10) ** exponent == whole
        assert number_text(float(whole)) == b" %d" % whole
