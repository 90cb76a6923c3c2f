"""Where compiled code keeps variables.

A lone statement works on their cells. A hot region keeps them in locals, and bets on what they hold: the bets are
checked on entry, and are only made where no assignment in the region can break them.
"""

from math import inf
from typing import Any

from gwbasic.compiler.python.operands import ANY, INTEGERS, Facts, Operand, Range, outside, overlap
from gwbasic.compiler.python.writer import Writer, python_name
from gwbasic.numbers.double import ONE, SCALE
from gwbasic.numbers.types import Type
from gwbasic.runtime.variables import TYPES, Array, Variables


class Cells:
    def __init__(self, writer: Writer, variables: Variables) -> None:
        self.writer = writer
        self.variables = variables
        self.facts: Facts = {}

    def _contents(self, name: str) -> str:
        return self.writer.name(self.variables.cell(name), python_name(name) + "_cell") + ".cell_contents"

    def load(self, name: str) -> Operand:
        kind = TYPES[name[-1]]
        return Operand(self._contents(name), kind, INTEGERS if kind is Type.INTEGER else None)

    def store(self, name: str, value: Operand) -> None:
        self.writer.write(f"{self._contents(name)} = {value.bare}")

    def narrow(self, value: Operand, known: Range) -> None:
        """From here on, the value is known to be in this range."""

    def array(self, name: str) -> str:
        return self.writer.name(self.variables.array(name), python_name(name) + "_array")

    def index(self, name: str, subscripts: list[Operand]) -> str:
        if len(subscripts) > 1:
            return self.writer.keep(self._locate(name, subscripts))
        index, array = self.writer.keep(subscripts[0].code), self.array(name)
        self.writer.write(f"if not 0 <= {index} < {array}.reach: {index} = {array}.locate({index})")
        return index

    def _locate(self, name: str, subscripts: list[Operand]) -> str:
        return f"{self.array(name)}.locate({', '.join(subscript.code for subscript in subscripts)})"

    def element(self, name: str, index: str) -> Operand:
        array = self.variables.array(name)
        items = self.writer.name(array.items, python_name(name) + "_items")
        return Operand(f"{items}[{index}]", array.type, INTEGERS if array.type is Type.INTEGER else None)

    def store_element(self, name: str, index: str, value: Operand) -> None:
        self.writer.write(f"{self.element(name, index).code} = {value.bare}")

    def make_room(self, text: Operand) -> None:
        """For a string that is about to go into an array."""
        variables = self.writer.name(self.variables, "variables")
        self.writer.write(f"{variables}.headroom -= len({text.code})")
        self.writer.write(f"if {variables}.headroom < 0: {variables}.fit_string({text.code})")


class Bets:
    """The bets that have been lost, for one entry to a region. They are never taken up again."""

    def __init__(self) -> None:
        self.not_whole: set[str] = set()
        self.negative: set[str] = set()
        self.fractional: set[str] = set()  # only a hint; arrays are named with "()"

    def __len__(self) -> int:
        return len(self.not_whole) + len(self.negative) + len(self.fractional)


def _is_whole(value: Any, kind: Type) -> bool:
    return value.is_integer() if kind is Type.SINGLE else kind is Type.INTEGER or not value % ONE


class Locals(Cells):
    def __init__(self, writer: Writer, variables: Variables, bets: Bets, exact_zeros: bool) -> None:
        super().__init__(writer, variables)
        self.bets = bets
        self._exact_zeros = exact_zeros
        self._used: dict[str, None] = {}
        self._stored: dict[str, None] = {}
        self._arrays: dict[str, Array] = {}

    def _use(self, name: str) -> Range | None:
        """The range that the variable is in throughout the region, if it is whole."""
        kind, bets = TYPES[name[-1]], self.bets
        if name not in self._used and kind is not Type.STRING:
            value = self.variables.cell(name).cell_contents
            if value < 0:
                bets.negative.add(name)
            if not _is_whole(value, kind):
                bets.fractional.add(name)
            if name in bets.fractional or (self._exact_zeros and kind is not Type.INTEGER):
                bets.not_whole.add(name)
        self._used[name] = None
        if kind is Type.STRING or name in bets.not_whole:
            return None
        widest = INTEGERS if kind is Type.INTEGER else ANY
        return widest if name in bets.negative else overlap(widest, (0, inf))

    def load(self, name: str) -> Operand:
        local, widest = python_name(name), self._use(name)
        known = widest and overlap(self.facts.get(local, widest), widest)
        return Operand(local, TYPES[name[-1]], known, name in self.bets.fractional)

    def store(self, name: str, value: Operand) -> None:
        local, whole = python_name(name), self._use(name)
        self._stored[name] = None
        if value.fractional:
            self.bets.fractional.add(name)
        if whole and value.range:
            self.facts[local] = value.range
            if value.range[0] < 0:
                self.bets.negative.add(name)
        elif whole:
            self.bets.not_whole.add(name)
        self.writer.write(f"{local} = {value.code if whole else value.bare}")

    def narrow(self, value: Operand, known: Range) -> None:
        if value.range and value.code.isidentifier() and value.code[0].isupper():
            self.facts[value.code] = overlap(value.range, known)

    def index(self, name: str, subscripts: list[Operand]) -> str:
        array = self.variables.array(name)
        if len(array.bounds) != len(subscripts):
            return super().index(name, subscripts)
        if name not in self._arrays and array.type is Type.SINGLE and not all(map(float.is_integer, array.items)):
            self.bets.fractional.add(name + "()")
        self._arrays[name] = array
        subscripts = [
            value if value.is_simple else value._replace(code=self.writer.keep(value.code)) for value in subscripts
        ]
        pairs = list(zip(subscripts, array.bounds, strict=True))
        tests = [test for value, bound in pairs if (test := outside(value.code, value.range or ANY, array.base, bound))]
        if tests:
            self.writer.write(f"if {' or '.join(tests)}: {self._locate(name, subscripts)}")
        terms, stride, shift = [], 1, 0
        for value, bound in pairs:
            self.narrow(value, (array.base, bound))
            terms.append(value.code if stride == 1 else f"{value.code} * {stride}")
            shift += array.base * stride
            stride *= bound + 1 - array.base
        return " + ".join(terms) + (f" - {shift}" if shift else "")

    def element(self, name: str, index: str) -> Operand:
        return super().element(name, index)._replace(fractional=name + "()" in self.bets.fractional)

    def store_element(self, name: str, index: str, value: Operand) -> None:
        if value.fractional:
            self.bets.fractional.add(name + "()")
        super().store_element(name, index, value)

    def write_entry(self, on_lost_bet: str) -> None:
        """Load the variables and check the bets. Call it when the region's body has been written."""
        write = self.writer.write
        for name, array in self._arrays.items():
            shape = f"{self.array(name)}.bounds != {array.bounds} or {self.array(name)}.base != {array.base}"
            write(f"if {shape}: {on_lost_bet}")
        for name in self._used:
            local, kind, whole = python_name(name), TYPES[name[-1]], self._use(name)
            write(f"{local} = {self._contents(name)}")
            if whole and kind is not Type.INTEGER:
                write(f"if {local} % {1.0 if kind is Type.SINGLE else self.writer.name(ONE, 'one')}: {on_lost_bet}")
                write(f"{local} = int({local})" if kind is Type.SINGLE else f"{local} >>= {SCALE}")
            if whole and whole[0] == 0:
                write(f"if {local} < 0: {on_lost_bet}")

    def write_exit(self) -> None:
        for name in self._stored:
            super().store(name, self.load(name))
