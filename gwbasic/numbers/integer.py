"""Integer division and MOD. Operands are ints from -32768 to 32767."""

from gwbasic.numbers.single import division_by_zero


def divide(a: int, b: int) -> int | float:
    """The quotient, cut toward zero. Only -32768 \\ -1 does not fit an integer, and is a single."""
    if not b:
        raise division_by_zero(a)
    quotient = a // b if (a < 0) == (b < 0) else -(-a // b)
    return quotient if quotient < 32768 else 32768.0


def modulo(a: int, b: int) -> int:
    """The remainder, with the sign of the dividend. The original doesn't look at the divisor of 0."""
    if not a:
        return 0
    if not b:
        raise division_by_zero(a)
    return a % abs(b) if a >= 0 else -(-a % abs(b))
