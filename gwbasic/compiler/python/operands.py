"""What is known, while compiling, about a value that the code will have.

A number of any type that is known to be whole is held as a plain int. Otherwise a single is a float, and a double
is a scaled int.
"""

from math import inf
from typing import NamedTuple

from gwbasic.numbers.double import SCALE
from gwbasic.numbers.types import Type

Range = tuple[float, float]
Facts = dict[str, Range]  # ranges that whole variables are known to be in, by their names in Python

ANY: Range = (-inf, inf)
INTEGERS: Range = (-32768, 32767)


class Operand(NamedTuple):
    code: str  # an expression that has no effects and can't fail
    type: Type
    range: Range | None = None  # given if, and only if, it is held as a plain int
    fractional: bool = False  # a hint: it is seldom whole
    constant: float | None = None

    @property
    def is_simple(self) -> bool:
        return self.constant is not None or self.code.isidentifier()

    def within(self, low: float, high: float) -> bool:
        return self.range is not None and low <= self.range[0] and self.range[1] <= high

    @property
    def bare(self) -> str:
        """Code for the value as variables and built-ins hold it."""
        if self.range is None or self.type is Type.INTEGER:
            return self.code
        if self.type is Type.DOUBLE:
            return f"({self.code} << {SCALE})"
        return f"({self.code} + 0.0)" if self.constant is None else _literal(float(self.constant))

    @property
    def real(self) -> str:
        """Code for a single that is to meet a float, which an int may do as it is."""
        return self.code if self.constant is None else _literal(float(self.constant))


def _literal(number: float) -> str:
    return f"({number!r})" if repr(number).startswith("-") else repr(number)


def constant(number: float, kind: Type) -> Operand:
    """`number` is a plain int, or a single."""
    if number == int(number):
        return Operand(_literal(int(number)), kind, (int(number), int(number)), False, int(number))
    return Operand(_literal(number), kind, None, True, number)


def outside(code: str, known: Range, low: float, high: float) -> str:
    """A test for a value being outside low to high, without the halves that can't be true."""
    return " or ".join([f"{code} < {low}"] * (known[0] < low) + [f"{code} > {high}"] * (known[1] > high))


def overlap(one: Range, other: Range) -> Range:
    low, high = max(one[0], other[0]), min(one[1], other[1])
    return (low, high) if low <= high else other  # such code is never reached


def common(one: Facts, other: Facts) -> Facts:
    """What holds whichever way the code was reached."""
    return {
        name: (min(low, other[name][0]), max(high, other[name][1]))
        for name, (low, high) in one.items()
        if name in other
    }
