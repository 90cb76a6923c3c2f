"""The original's arithmetic, one plain step at a time on exact fractions. The fast forms are held to it."""

from fractions import Fraction
from math import floor

from gwbasic.numbers import functions

SINGLE, DOUBLE = 24, 56


def split(x, bits):
    """The size of x as a mantissa of this many bits (a fraction, if x has more) and the value of its last place."""
    x = abs(Fraction(x))
    place = Fraction(2) ** (x.numerator.bit_length() - x.denominator.bit_length() - bits)
    if x / place >= 2**bits:
        place *= 2
    return x / place, place


def sign(x):
    return -1 if x < 0 else 1


def nearest(x, bits):
    mantissa, place = split(x, bits)
    return sign(x) * round(mantissa) * place


def add(a, b, bits=SINGLE):
    a, b = sorted((Fraction(a), Fraction(b)), key=abs, reverse=True)
    if not b:
        return a
    (large, place), (small, small_place) = split(a, bits), split(b, bits)
    distance = int(place / small_place).bit_length() - 1
    if distance > bits:
        return a
    small = int(small) << 8
    for _ in range(distance // 8):
        small = small >> 8 | (32 if small & (0x1FFF if bits == SINGLE else 32) else 0)
    for _ in range(distance % 8):
        small >>= 1
        small |= 32 if small & 16 else 0
    total = (int(large) << 8) + sign(a * b) * small
    if not total:
        return Fraction(0)
    mantissa, unit = split(total, bits + 8)
    kept = floor(mantissa) & ~31 if bits == SINGLE else floor(mantissa)
    return sign(a) * nearest(kept * unit * place / 256, bits)


def multiply(a, b):
    product = Fraction(a) * Fraction(b)
    mantissa, place = split(product, 27)
    return sign(product) * nearest(floor(mantissa) * place, SINGLE)


def divide(a, b):
    return nearest(Fraction(a) / Fraction(b), SINGLE)


def polynomial(coefficients, x):
    y = coefficients[0]
    for coefficient in coefficients[1:]:
        y = add(multiply(y, x), coefficient)
    return y


def odd(coefficients, x):
    return multiply(polynomial(coefficients, multiply(x, x)), x)


def wave(turns):
    quadrant, rest = divmod(turns % 1, Fraction(1, 4))
    mantissa, place = split(Fraction(1, 4) - rest if quadrant % 2 else rest, SINGLE)
    u = floor(mantissa + Fraction(1, 2)) * place
    y = multiply(u, functions.TWO_PI) if u < 2**-13 else odd(functions.SINE, u)
    return -y if quadrant >= 2 else y


def turns_of(x):
    return nearest(abs(Fraction(x)) * Fraction(functions.TURNS_PER_RADIAN, 2**184), DOUBLE) % 1


def sin(x):
    return x if abs(x) < 2**-10 else sign(x) * wave(turns_of(x))


def cos(x):
    return wave(add(turns_of(x), 0.25, DOUBLE))


def atn(x):
    def up_to_one(z):
        if z < functions.TAN_15:
            return odd(functions.ARCTANGENT, z)
        z = divide(add(multiply(z, functions.ROOT_3), -1), add(z, functions.ROOT_3))
        return add(functions.SIXTH_PI, odd(functions.ARCTANGENT, z))

    return sign(x) * (up_to_one(abs(x)) if abs(x) < 1 else add(functions.HALF_PI, -up_to_one(divide(1, abs(x)))))


def exp(x):
    y = multiply(x, functions.LOG2_E)
    return 1 if abs(y) < 2**-25 else polynomial(functions.POWER_OF_TWO, add(y, -floor(y))) * Fraction(2) ** floor(y)


def log(x):
    mantissa, place = split(x, SINGLE)
    m, scale = mantissa / 2**SINGLE, place * 2**SINGLE
    exponent = scale.numerator.bit_length() - scale.denominator.bit_length()
    ratio = divide(polynomial(functions.LOG_TOP, m), polynomial(functions.LOG_BOTTOM, m))
    return 0 if x == 1 else multiply(add(ratio, exponent), functions.LN_2)
