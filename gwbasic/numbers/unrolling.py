"""Straight-line Python for a formula in singles, over a narrow range of its argument.

Over a narrow range most steps have a known sign and exponent, so their last place is a known `unit`. Adding
1.5 * 2**52 * unit and taking it away again then rounds to that unit, and neighbouring constants merge. A step of a
polynomial shrinks from two calls to six float operations. Any other step stays a call, so no result ever changes.
"""

from collections.abc import Callable
from math import copysign, frexp, fsum, ldexp
from typing import Any, NamedTuple

from gwbasic.numbers import single

Function = Callable[[float], float]
# Takes something with add, multiply and divide (the module `single`, or a `_Writer`), and the argument.
Formula = Callable[[Any, Any], Any]

WARM_UP = 40  # calls that together take about as long as unrolling does


def piecewise(formula: Formula, cells_per_unit: float, limit: float) -> list[Function]:
    """The formula for 0 <= x <= limit, as a function for each value of floor(x * cells_per_unit)."""
    calls = [0] * (int(limit * cells_per_unit) + 1)
    compiled: dict[str, Function] = {}

    def step_by_step(x: float) -> float:
        cell = int(x * cells_per_unit)
        calls[cell] += 1
        if calls[cell] > WARM_UP:
            source = unroll(formula, cell / cells_per_unit, (cell + 1) / cells_per_unit * (1 - 2.0**-24))
            cells[cell] = compiled[source] = compiled.get(source) or _compile(source)
        result: float = formula(single, x)
        return result

    cells: list[Function] = [step_by_step] * len(calls)
    return cells


def unroll(formula: Formula, low: float, high: float) -> str:
    """The source of a function that is right for singles from low to high."""
    writer = _Writer()
    result = formula(writer, _Term("x", 0.0, low, high))
    return "\n    ".join(["def unrolled(x):", *writer.statements, f"return {result.code}"])


def _compile(source: str) -> Function:
    namespace: dict[str, Any] = {"add": single.add, "multiply": single.multiply}
    exec(source, namespace)
    function: Function = namespace["unrolled"]
    return function


class _Term(NamedTuple):
    """A value between low and high, which is `expression` plus `offset`, with no rounding in that sum."""

    expression: str
    offset: float
    low: float
    high: float

    @property
    def code(self) -> str:
        if not self.expression:
            return repr(self.offset)
        return f"({self.expression} + {self.offset!r})" if self.offset else self.expression

    @property
    def unit(self) -> float:
        """The last place of a single in this range, with the sign of the range; 0 unless both are the same all over."""
        exponent = frexp(self.low)[1]
        is_known = self.low * self.high > 0 and exponent == frexp(self.high)[1]
        return copysign(ldexp(1.0, exponent - 24), self.low) if is_known else 0.0

    def plus(self, constant: float) -> "_Term":
        """Add a constant, merged with the offset if that is exact."""
        merged = self.offset + constant
        if fsum((self.offset, constant, -merged)) == 0:
            return _Term(self.expression, merged, self.low, self.high)
        return _Term(self.code, constant, self.low, self.high)

    def nearest(self, unit: float) -> "_Term":
        big = 1.5 * 2.0**52 * abs(unit)
        return _Term(self.plus(big).code, -big, self.low, self.high)

    def cut_and_rounded(self) -> "_Term":
        """Cut to 27 bits, which is to round after taking off just under half a place; then round to 24."""
        return self.plus(-self.unit / 16 * (1 - 2.0**-22)).nearest(self.unit / 8).nearest(self.unit)


def _term(value: _Term | float) -> _Term:
    return value if isinstance(value, _Term) else _Term("", value, value, value)


def _bounds(*corners: float) -> tuple[float, float]:
    """The singles on either side of these exact results."""
    (low, low_exponent), (high, high_exponent) = frexp(min(corners)), frexp(max(corners))
    return ldexp(low * 2**24 // 1, low_exponent - 24), -ldexp(-high * 2**24 // 1, high_exponent - 24)


class _Writer:
    """Arithmetic on terms. It holds for results that neither overflow nor underflow."""

    def __init__(self) -> None:
        self.statements: list[str] = []

    def named(self, term: _Term) -> _Term:
        name = f"v{len(self.statements)}"
        self.statements.append(f"{name} = {term.code}")
        return _Term(name, 0.0, term.low, term.high)

    def multiply(self, left: _Term | float, right: _Term | float) -> _Term:
        a, b = _term(left), _term(right)
        bounds = _bounds(a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high)
        exact = _Term(f"{a.code} * {b.code}", 0.0, *bounds)
        product = exact.cut_and_rounded() if exact.unit else _Term(f"multiply({a.code}, {b.code})", 0.0, *bounds)
        return self.named(product) if left is right else product  # a square is used again

    def divide(self, a: _Term, b: _Term) -> _Term:
        """The divisor's range must not hold zero."""
        bounds = _bounds(a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high)
        return self._nearest(_Term(f"{a.code} / {b.code}", 0.0, *bounds))

    def add(self, a: _Term, constant: float) -> _Term:
        b = _term(constant)
        exact = _Term(a.expression, a.offset, *_bounds(a.low + constant, a.high + constant)).plus(constant)
        general = _Term(f"add({a.code}, {b.code})", 0.0, exact.low, exact.high)
        ratios = (a.low / -constant, a.high / -constant)
        if min(ratios) >= 1 / 8 and max(ratios) <= 8:  # the three guard bits lose nothing
            return self._nearest(exact)
        if not (a.unit and exact.unit):
            return general
        place = max(abs(a.unit), abs(b.unit))
        distance = abs(frexp(a.unit)[1] - frexp(b.unit)[1])
        if distance > 23:
            return general
        if a.unit * b.unit > 0:
            return exact.nearest(exact.unit) if abs(exact.unit) == place else exact.cut_and_rounded()
        if abs(exact.unit) == place and distance != 16:
            return self._with_false_ties(exact, f"{{0}} > {place / 4!r} and {{0}} != {place * 3 / 8!r}")
        if abs(exact.unit) == place / 2 and distance not in (8, 9, 16, 17):
            return self._with_false_ties(exact, f"{{0}} > 0.0 and {{0}} % {place / 16!r}")
        return general

    def _nearest(self, exact: _Term) -> _Term:
        if exact.unit:
            return exact.nearest(exact.unit)
        name = self.named(exact).code
        return _Term(f"((t := {name} * 536870913.0) - (t - {name}))", 0.0, exact.low, exact.high)

    def _with_false_ties(self, exact: _Term, looks_like_tie: str) -> _Term:
        """The nearest single; but the even one if the test holds for the amount by which its size was rounded up."""
        exact = self.named(exact)
        result = self.named(exact.nearest(exact.unit))
        excess = f"{result.code} - {exact.code}" if exact.unit > 0 else f"{exact.code} - {result.code}"
        even = exact.nearest(2 * exact.unit)
        self.statements.append(f"if {looks_like_tie.format(f'({excess})')}: {result.code} = {even.code}")
        return result
