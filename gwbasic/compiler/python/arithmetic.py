"""Code for arithmetic, exact to the last bit.

Whole numbers use Python's ints while the result is small enough to be exact. In a hot region, singles use inline
forms that prove the common case. Whatever is left goes to the full functions of `gwbasic.numbers`.
"""

from collections.abc import Callable
from math import frexp, inf
from typing import Any

from gwbasic.compiler.python.operands import ANY, INTEGERS, Operand, Range, constant, outside, overlap
from gwbasic.compiler.python.writer import Writer
from gwbasic.errors import BasicError, Code, SoftError
from gwbasic.numbers import double, functions, integer, single
from gwbasic.numbers.types import Type

INTEGER, SINGLE, DOUBLE = Type.INTEGER, Type.SINGLE, Type.DOUBLE
_EXACT = {SINGLE: 2**24, DOUBLE: 2**55}  # whole results up to here need no rounding
_FULL: dict[Type, dict[str, Callable[..., Any]]] = {
    SINGLE: {"+": single.add, "-": single.subtract, "*": single.multiply, "/": single.divide, "^": functions.power},
    DOUBLE: {"+": double.add, "-": double.subtract, "*": double.multiply, "/": double.divide},
}
_ROUND_24 = "{0} * 536870913.0"  # with `c` this, c - (c - x) is x rounded to 24 bits
_ROUND_23 = "{0} * 1073741825.0"
_OUT_OF_RANGE = f"not {2.0**-256!r} <= {{0}} * {{0}} < {2.0**254!r}"


def subtraction_overflow() -> BasicError:
    return BasicError(Code.OVERFLOW, "the original can't subtract the integer -32768 from one that is 0 or more")


def _result_range(operator: str, one: Range, other: Range) -> Range:
    if operator == "+":
        return one[0] + other[0], one[1] + other[1]
    if operator == "-":
        return one[0] - other[1], one[1] - other[0]
    products = [a * b if a and b else 0 for a in one for b in other]
    return min(products), max(products)


class Arithmetic:
    def __init__(self, writer: Writer, soften: Callable[[SoftError], Any], inline: bool) -> None:
        self.writer = writer
        self.inline = inline  # this loses the sign of a zero, and other bits that only MKS$ or PEEK can see
        self._soften = soften

    def simple(self, value: Operand) -> Operand:
        """The value as a name or a number, so that its code may stand twice."""
        return value if value.is_simple else value._replace(code=self.writer.keep(value.code))

    def call_softly(self, result: str, function: str, *arguments: str) -> None:
        write = self.writer.write
        write(f"try: {result} = {function}({', '.join(arguments)})")
        write(f"except {self.writer.name(SoftError)} as e: {result} = {self.writer.name(self._soften, 'soften')}(e)")

    def _function(self, function: Callable[..., Any]) -> str:
        return self.writer.name(function, f"{function.__module__.rpartition('.')[2]}_{function.__name__}")

    def _full(self, result: str, kind: Type, operator: str, a: Operand, b: Operand) -> None:
        operands = a._replace(type=kind).bare, b._replace(type=kind).bare
        self.call_softly(result, self._function(_FULL[kind][operator]), *operands)

    def binary(self, kind: Type, operator: str, a: Operand, b: Operand) -> Operand:
        if operator in ("\\", "MOD"):
            return self._integer_division(operator, a, b)
        if operator == "^" and b.constant == 2 and self.inline:
            a = b = self.simple(a)
            operator = "*"
        if a.range and b.range and operator not in "/^":
            return self._whole(kind, operator, a, b, _result_range(operator, a.range, b.range))
        result = self.writer.temporary()
        fractional = a.fractional or b.fractional or operator == "/"
        if kind is DOUBLE or operator == "^" or not self.inline:
            self._full(result, kind, operator, a, b)
            return Operand(result, kind, None, fractional)
        a, b = self.simple(a), self.simple(b)
        if operator == "/":
            self._divide(result, a, b)
        elif not fractional:
            self.writer.write(f"{result} = {a.real} {operator} {b.real}")
            with self.writer.block(f"if not {result}.is_integer() or {outside(result, ANY, -(2.0**24), 2.0**24)}"):
                self._full(result, kind, operator, a, b)
        elif operator == "*":
            self._multiply(result, a, b)
        else:
            self._add(result, operator, a, b)
        return Operand(result, kind, None, fractional)

    def _whole(self, kind: Type, operator: str, a: Operand, b: Operand, known: Range) -> Operand:
        if operator == "-" and a.type is b.type is INTEGER and not b.within(-32767, inf) and not a.within(-inf, -1):
            a, b = self.simple(a), self.simple(b)
            self.writer.write(
                f"if {b.code} == -32768 and {a.code} >= 0: raise {self.writer.name(subtraction_overflow)}()"
            )
        limit = _EXACT[kind]
        if -limit <= known[0] and known[1] <= limit:
            if known[0] == known[1]:
                return constant(known[0], kind)
            return Operand(f"({a.code} {operator} {b.code})", kind, known)
        a, b = self.simple(a), self.simple(b)
        result = self.writer.keep(f"{a.code} {operator} {b.code}")
        with self.writer.block(f"if {outside(result, known, -limit, limit)}"):
            self._full(result, kind, operator, a, b)
            self.writer.write(f"{result} = int({result})" if kind is SINGLE else f"{result} >>= {double.SCALE}")
        return Operand(result, kind, (min(known[0], limit) if known[0] >= -limit else -inf, inf))

    def _add(self, result: str, operator: str, a: Operand, b: Operand) -> None:
        write = self.writer.write
        write(f"x = {a.real} {operator} {b.real}; c = {_ROUND_24.format('x')}; {result} = c - (c - x)")
        with self.writer.block(f"if {result} != x"):
            write(f"c = {_ROUND_23.format('x')}; c -= c - x")
            signed = b.real if operator == "+" else f"-{b.real}"
            doubt = f"{result} != c and ({result} * {result} > x * x or c == {a.real} or c == {signed})"
            write(f"if {doubt}: {result} = 1e99")
        with self.writer.block(f"if {_OUT_OF_RANGE.format(result)}"):
            self._full(result, SINGLE, operator, a, b)

    def _multiply(self, result: str, a: Operand, b: Operand) -> None:
        product = f"{a.real} * {b.real}"
        if any(value.constant and abs(frexp(value.constant)[0]) == 0.5 for value in (a, b)):
            self.writer.write(f"{result} = {product}")
        else:
            cut = "x - (x - x * 0.9999999999999999) * 33554431.0"
            self.writer.write(f"x = {product}; {result} = {cut} + x * 67108864.0 + x * 469762048.0 - x * 536870912.0")
        with self.writer.block(f"if {_OUT_OF_RANGE.format(result)}"):
            self._full(result, SINGLE, "*", a, b)

    def _divide(self, result: str, a: Operand, b: Operand) -> None:
        quotient = f"{a.code} / {b.code}" if a.range and b.range else f"{a.real} / {b.real}"
        if not b.constant:
            quotient += f" if {b.code} else 0.0"
        self.writer.write(f"x = {quotient}; c = {_ROUND_24.format('x')}; {result} = c - (c - x)")
        if not (a.range and b.range and b.constant):
            with self.writer.block(f"if {_OUT_OF_RANGE.format(result)}"):
                self._full(result, SINGLE, "/", a, b)

    def floor_quotient(self, a: Operand, b: Operand) -> Operand:
        """INT(a/b) of whole singles. Below 2**24, rounding the quotient never carries it to the next whole number."""
        assert a.range and b.range
        a, b, result = self.simple(a), self.simple(b), self.writer.temporary()
        assert a.range
        unsafe = [outside(a.code, a.range, 1 - 2**24, 2**24 - 1), "" if b.constant else f"not {b.code}"]
        with self.writer.block(f"if {' or '.join(filter(None, unsafe)) or False}"):
            self._full(result, SINGLE, "/", a, b)
            self.writer.write(f"{result} = int({result} // 1.0)")
        self.writer.write(f"else: {result} = {a.code} // {b.code}")
        return Operand(result, SINGLE, (0, inf) if a.within(0, inf) and b.within(0, inf) else ANY)

    def _integer_division(self, operator: str, a: Operand, b: Operand) -> Operand:
        sign = "%" if operator == "MOD" else "//"
        if b.within(1, inf):
            assert a.range and b.range
            low, high = a.range
            most = b.range[1] - 1 if operator == "MOD" else max(-low, high) // b.range[0]
            if low >= 0:
                return Operand(f"({a.code} {sign} {b.code})", SINGLE, (0, most))
            a, b = self.simple(a), self.simple(b)
            code = f"({a.code} {sign} {b.code} if {a.code} >= 0 else -(-{a.code} {sign} {b.code}))"
            return Operand(code, SINGLE, (-most, most))
        a, b, result = self.simple(a), self.simple(b), self.writer.temporary()
        self.writer.write(f"if {a.code} >= 0 and {b.code} > 0: {result} = {a.code} {sign} {b.code}")
        with self.writer.block("else"):
            self.call_softly(result, self._function(integer.modulo if sign == "%" else integer.divide), a.code, b.code)
            self.writer.write(f"{result} = int({result})")
        return Operand(result, SINGLE, (0, inf) if a.within(0, inf) and (sign == "%" or b.within(0, inf)) else ANY)

    def negate(self, value: Operand, kind: Type, integral: bool) -> Operand:
        if value.range and (integral or (self.inline and kind is SINGLE)):
            return Operand(f"(-{value.code})", kind, (-value.range[1], -value.range[0]))
        if kind is SINGLE:
            code = f"(-{value.code})" if self.inline else f"{self._function(single.negate)}({value.bare})"
            return Operand(code, kind, None, value.fractional)
        return Operand(f"{self._function(double.negate)}({value.bare})", kind, None, value.fractional)

    def convert(self, value: Operand, kind: Type) -> Operand:
        if kind is INTEGER:
            whole = self.simple(self.rounded(value))
            assert whole.range
            if test := outside(whole.code, whole.range, *INTEGERS):
                self.writer.write(f"if {test}: {self._function(single.cint)}({whole.code} + 0.0)")
            return whole._replace(type=INTEGER, range=overlap(whole.range, INTEGERS))
        if value.range and (kind is DOUBLE or value.type is not DOUBLE or value.within(-(2**24), 2**24)):
            return value._replace(type=kind)
        if value.type is kind:
            return value
        if kind is DOUBLE:
            return Operand(f"{self._function(double.from_single)}({value.code})", kind, None, value.fractional)
        result = self.writer.temporary()
        self.call_softly(result, self._function(double.to_single), value.bare)
        return Operand(result, kind, None, value.fractional)

    def rounded(self, value: Operand) -> Operand:
        """The closest whole number, with ties away from zero, however large."""
        if value.range:
            return value
        if value.type is DOUBLE:
            return Operand(self.writer.keep(f"{self._function(double.cint)}({value.code})"), INTEGER, INTEGERS)
        x = self.simple(value).code
        return Operand(f"(int({x} + 0.5) if {x} >= 0.0 else int({x} - 0.5))", SINGLE, ANY)
