"""Arithmetic on a number whose type is known only at run time: VAL gives a double, but not for "" or "&H1"."""

from gwbasic.numbers import double, single
from gwbasic.numbers.types import Double, to_double, to_single
from gwbasic.runtime.declare import Number, function

_NAMES = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide"}


class Mixed:
    @function("MIXED ARITHMETIC", soft=True, cost=0)
    def calculate(self, operator: str, a: Number, b: Number) -> Number:
        if isinstance(a, Double) or isinstance(b, Double):
            return double.marked(getattr(double, _NAMES[operator])(to_double(a), to_double(b)))
        result: float = getattr(single, _NAMES[operator])(to_single(a), to_single(b))
        stays_integer = isinstance(a, int) and isinstance(b, int) and operator != "/" and -32768 <= result <= 32767
        return int(result) if stays_integer else result
