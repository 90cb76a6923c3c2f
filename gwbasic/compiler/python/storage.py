"""Where compiled code keeps variables: a lone statement works on their cells, and a hot region on locals."""

from gwbasic.compiler import ops
from gwbasic.compiler.analysis.dataflow import Analysis
from gwbasic.compiler.analysis.speculation import Guard, Property, Shape
from gwbasic.compiler.python.conversions import Conversions
from gwbasic.compiler.python.operands import Operand
from gwbasic.compiler.python.strings import LocalStrings, Strings
from gwbasic.compiler.python.writer import python_name
from gwbasic.numbers import double, single
from gwbasic.numbers.types import Type
from gwbasic.runtime.catalogue import Effect
from gwbasic.runtime.variables import TYPES, Variables


class Cells:
    def __init__(self, conversions: Conversions, variables: Variables) -> None:
        self.conversions = conversions
        self.writer = conversions.writer
        self.variables = variables
        self.strings = Strings(self.writer, variables.strings)

    def scalar(self, name: str) -> str:
        return self.writer.name(self.variables.cell(name), python_name(name) + "_cell") + ".cell_contents"

    def store(self, name: str, value: Operand) -> None:
        self.writer.write(f"{self.scalar(name)} = {self.conversions.stored(value, TYPES[name[-1]])}")

    def array(self, name: str) -> str:
        return self.writer.name(self.variables.array(name), python_name(name) + "_array")

    def index(self, name: str, subscripts: list[Operand]) -> str:
        if len(subscripts) > 1:
            return self.writer.keep(self._locate(name, subscripts))
        index, array = self.writer.keep(subscripts[0].code), self.array(name)
        self.writer.write(f"if not 0 <= {index} < {array}.reach: {index} = {array}.locate({index})")
        return index

    def _locate(self, name: str, subscripts: list[Operand]) -> str:
        method = "locate_pair" if len(subscripts) == 2 else "locate"
        return f"{self.array(name)}.{method}({', '.join(subscript.code for subscript in subscripts)})"

    def element(self, name: str, index: str) -> str:
        items = self.writer.name(self.variables.array(name).items, python_name(name) + "_items")
        return f"{self.strings.often_used(items) if name[-1] == '$' else items}[{index}]"

    def store_element(self, name: str, index: str, value: Operand) -> None:
        self.writer.write(f"{self.element(name, index)} = {self.conversions.stored(value, TYPES[name[-1]])}")

    def address(self, name: str, index: str) -> str:
        """Of the text of a string, which is a scalar if `index` is empty."""
        addresses = self.variables.array(name).addresses if index else self.variables.address(name)
        table = self.writer.name(addresses, python_name(name) + "_addresses")
        return f"{self.strings.often_used(table)}[{index or 0}]"


class Locals(Cells):
    """A string is always in its cell too, for the collector. Where printing may change a FIELD, it is only there."""

    def __init__(self, conversions: Conversions, variables: Variables, analysis: Analysis) -> None:
        super().__init__(conversions, variables)
        self._analysis = analysis
        self._cells = Cells(conversions, variables)
        prints = any(_prints_to_file(action) for plan in analysis.graph.plans.values() for action in plan.actions)
        self._locals = {name: python_name(name) for name in analysis.scalars if not (prints and name[-1] == "$")}
        if not analysis.may_dimension:
            self.strings = LocalStrings(self.writer, variables.strings)

    def scalar(self, name: str) -> str:
        return self._locals.get(name) or super().scalar(name)

    def store(self, name: str, value: Operand) -> None:
        if self._analysis.scalars[name].range:
            self.writer.write(f"{self.scalar(name)} = {value.code}")
        elif value.type is Type.STRING and name in self._locals:
            self.writer.write(f"{self.scalar(name)} = {self._cells.scalar(name)} = {value.code}")
        else:
            super().store(name, value)

    def index(self, name: str, subscripts: list[Operand]) -> str:
        shape = self._analysis.shapes.get(name)
        if shape is None or len(shape.bounds) != len(subscripts):
            return super().index(name, subscripts)
        subscripts = [self.conversions.simple(value) for value in subscripts]
        pairs = list(zip(subscripts, shape.bounds, strict=True))
        if tests := [test for value, bound in pairs for test in value.outside(shape.base, bound)]:
            self.writer.write(f"if {' or '.join(tests)}: {self._locate(name, subscripts)}")
        terms, stride, shift = [], 1, 0
        for value, bound in pairs:
            terms.append(value.code if stride == 1 else f"{value.code} * {stride}")
            shift += shape.base * stride
            stride *= bound + 1 - shape.base
        return " + ".join(terms) + (f" - {shift}" if shift else "")

    def write_entry(self, deoptimise: str) -> None:
        """Load the variables, and check the guards."""
        write, analysis = self.writer.write, self._analysis
        for name, local in self._locals.items():
            write(f"{local} = {self._cells.scalar(name)}")
        self.strings.write_entry()
        for guard in analysis.guards:
            write(f"if {self._fails(guard)}: {deoptimise}")
        for name, local in self._locals.items():
            kind, fact = TYPES[name[-1]], analysis.scalars[name]
            if fact.range and kind is not Type.INTEGER:
                write(f"{local} = {self.conversions.as_int(local, kind, fact.zero_bits)}")

    def _fails(self, guard: Guard) -> str:
        if isinstance(guard.expected, Shape):
            array = self.array(guard.name)
            return f"{array}.bounds != {guard.expected.bounds} or {array}.base != {guard.expected.base}"
        local, is_double = self.scalar(guard.name), TYPES[guard.name[-1]] is Type.DOUBLE
        match guard.expected:
            case Property.WHOLE:
                return f"{local} % {self.writer.name(double.ONE, 'one') if is_double else 1.0}"
            case Property.NOT_NEGATIVE:
                return f"{local} < 0"
            case Property.NO_ZERO_BITS:
                has_bits = double.has_bits if is_double else single.has_bits
                return f"not {local} and {self.conversions.call(has_bits, local)}"

    def write_exit(self) -> None:
        self.strings.write_exit()
        for name in self._analysis.assigned:
            if name[-1] != "$":
                self._cells.store(name, Operand(self.scalar(name), TYPES[name[-1]], self._analysis.scalars[name]))


def _prints_to_file(action: ops.Action) -> bool:
    if not isinstance(action, ops.Invoke) or Effect.WRITES_RECORD not in action.builtin.effects:
        return False
    return not isinstance(action.arguments[0], ops.Verbatim)
