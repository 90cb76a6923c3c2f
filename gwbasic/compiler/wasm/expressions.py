"""Code for expressions and actions. Whatever would fail, even softly, gives up the attempt instead."""

import operator
from collections.abc import Callable
from math import inf

from gwbasic.compiler import ops
from gwbasic.compiler.analysis import blocks
from gwbasic.compiler.analysis.facts import EXACT, INTEGERS, is_square
from gwbasic.compiler.analysis.inference import Known, Round, is_boolean
from gwbasic.compiler.ops import Connective, Operator
from gwbasic.compiler.wasm import doubles, functions, singles, strings
from gwbasic.compiler.wasm.attempt import Attempt
from gwbasic.compiler.wasm.builder import LONG
from gwbasic.compiler.wasm.frames import Frames
from gwbasic.compiler.wasm.intrinsics import intrinsic
from gwbasic.compiler.wasm.layout import DATA, DATUM, DATUM_SIZE, NO_LINE, Layout
from gwbasic.compiler.wasm.operands import Operand, compare
from gwbasic.compiler.wasm.storage import Place, Storage
from gwbasic.compiler.wasm.string_space import StringSpace
from gwbasic.compiler.wasm.values import F64, Value
from gwbasic.numbers.types import Type
from gwbasic.runtime.catalogue import Primitive

INTEGER, STRING, SINGLE, DOUBLE = Type.INTEGER, Type.STRING, Type.SINGLE, Type.DOUBLE
Binary = Callable[[Value, Value], Value]

_OF_WHOLES: dict[Operator, Binary] = {
    Operator.ADD: operator.add,
    Operator.SUBTRACT: operator.sub,
    Operator.MULTIPLY: operator.mul,
}
_OF_SINGLES: dict[Operator, Binary] = {
    Operator.ADD: singles.add,
    Operator.SUBTRACT: singles.subtract,
    Operator.MULTIPLY: singles.multiply,
    Operator.DIVIDE: singles.divide,
    Operator.POWER: functions.power,
}
_OF_DOUBLES: dict[Operator, Binary] = {
    Operator.ADD: doubles.add,
    Operator.SUBTRACT: doubles.subtract,
    Operator.MULTIPLY: doubles.multiply,
    Operator.DIVIDE: doubles.divide,
}
_IN_PLACE = Primitive.OVERWRITE, Primitive.FIT_LEFT, Primitive.FIT_RIGHT
_LOGIC: dict[Connective, Binary] = {
    Connective.AND: operator.and_,
    Connective.OR: operator.or_,
    Connective.XOR: operator.xor,
}


class Expressions:
    """For one statement."""

    def __init__(self, attempt: Attempt, layout: Layout, frames: Frames) -> None:
        self._attempt = attempt
        self._code = attempt.code
        self._storage = Storage(attempt, layout)
        self._space = StringSpace(attempt)
        self._layout, self._frames = layout, frames
        self._slots: dict[int, Operand] = {}

    def act(self, action: Known) -> None:
        match action.op:
            case ops.Assign(target):
                place, value = self._place(action.parts[0]), self.value(action.parts[1]).stored(target.type)
                address = None
                if target.type is STRING:
                    address = strings.is_literal(value).choose(place.load_address(), self._space.assign(value))
                self._attempt.check()
                place.store(value, address)
            case ops.Swap():
                one, other = map(self._place, action.parts)
                first, second = [place.contents() for place in (one, other)]
                self._attempt.check()
                one.store(*second)
                other.store(*first)
            case ops.Invoke(builtin=builtin) if builtin.primitive in _IN_PLACE:
                self._overwrite(action)
            case ops.Invoke(builtin=builtin, arguments=[ops.Verbatim(int() | None as line)]) if (
                builtin.primitive is Primitive.RESTART_DATA
            ):
                self._restart_data(line)
            case blocks.Let(slot):
                self._slots[slot] = self.value(action.parts[0])
            case _:
                self.value(action)

    def _place(self, variable: Known) -> Place:
        if not variable.parts:
            return self._storage.scalar(variable.op.name)
        return self._storage.element(variable.op.name, [self.value(part).rounded() for part in variable.parts])

    def value(self, known: Known) -> Operand:
        op, parts, _ = known
        match op:
            case ops.Boxed(inner) if isinstance(parts[0].op, ops.Invoke):
                return Operand(self._call(parts[0], is_boxed=True), inner.type)
            case ops.Boxed():
                return self.value(parts[0])
            case ops.Slot(_, slot):
                return self._slots[slot]
            case ops.Bind(_, values):
                for (slot, _), part in zip(values, parts, strict=False):
                    self._slots[slot] = self.value(part)
                    if self._slots[slot].type is STRING:
                        self._space.assign(self._slots[slot].value)
                return self.value(parts[-1])
            case ops.Address():
                return Operand(self._address(self.value(parts[0])), INTEGER)
        return Operand(self._value(known), op.type)

    def _value(self, known: Known) -> Value:
        op, parts, _ = known
        match op:
            case ops.Const():
                return self._constant(known)
            case ops.Load() | ops.Element():
                return self._place(known).load()
            case ops.Arithmetic():
                return self._arithmetic(known)
            case ops.Mixed():  # what WebAssembly reads from a text is always a double
                return _OF_DOUBLES[op.operator](*[self.value(part).double() for part in parts])
            case Round():
                operand = self.value(parts[0])
                number = operand.rounded()
                if operand.type is DOUBLE:  # whose rounding includes this check
                    self._attempt.give_up(~number.within(*map(int, INTEGERS)))
                return number
            case ops.Convert(Type.INTEGER):
                return self._checked(parts[0], *INTEGERS)
            case ops.Checked(_, _, within):
                return self._checked(parts[0], *within)
            case ops.Convert(kind):
                operand = self.value(parts[0])
                return operand.double() if kind is DOUBLE else operand.value if operand.is_whole else operand.single()
            case ops.Logic(_, connective) if not is_boolean(known):
                return _LOGIC[connective](*[self.value(part).rounded() for part in parts])
            case ops.Compare() | ops.Logic():
                return -self.test(known).count()
            case ops.Negate(kind, _, integral):
                operand = self.value(parts[0])
                if kind is DOUBLE:
                    return doubles.negate(operand.value)
                return 0 - operand.value if integral else -operand.single()
            case ops.Join() | ops.Invoke():
                return self._call(known)
            case blocks.Limit(kind):
                return self._frames.limit(kind)
            case blocks.Step(kind):
                return self._frames.step(kind)
        raise AssertionError(f"{op} is not covered")

    def _constant(self, known: Known) -> Value:
        kind, value = known.op
        if kind is STRING:
            return self._storage.text(value)
        if kind is DOUBLE:
            return self._code.constant(doubles.pattern(value))
        if known.fact.within(-EXACT[SINGLE], EXACT[SINGLE]) and not known.fact.zero_bits:
            return self._code.constant(int(value))
        return self._code.constant(value, F64)

    def _checked(self, known: Known, low: float, high: float) -> Value:
        number = self.value(known).rounded()
        if not known.fact.within(low, high):
            self._attempt.give_up(~number.within(int(low), int(high)))
        return number

    def _address(self, x: Operand) -> Value:
        """From 32767.5 up to 32768 is an overflow, and a higher one is rounded as a negative number is."""
        number = x.rounded()
        self._attempt.give_up(~number.within(-32768, 65535))
        if not x.is_whole:
            self._attempt.give_up((number > 32767) & number.to_float().differs(x.value))
        return number & 0xFFFF

    def _arithmetic(self, known: Known) -> Value:
        op, (left, right), fact = known
        a, b = self.value(left), self.value(right)
        if op.type is DOUBLE:
            return _OF_DOUBLES[op.operator](a.value, b.value)
        if op.operator in (Operator.QUOTIENT, Operator.REMAINDER):
            if right.fact.may_be_zero:
                self._attempt.give_up(b.value.equals(0))
            return a.value // b.value if op.operator is Operator.QUOTIENT else a.value % b.value
        if op.operator is Operator.SUBTRACT and a.type is b.type is INTEGER and not right.fact.within(-32767, inf):
            self._attempt.give_up(b.value.equals(-32768))
        if op.operator in _OF_WHOLES and a.is_whole and b.is_whole and fact.within(-EXACT[SINGLE], EXACT[SINGLE]):
            return _OF_WHOLES[op.operator](a.value, b.value)
        if is_square(op.operator, right.fact):
            return functions.square(a.single())
        return _OF_SINGLES[op.operator](a.single(), b.single())

    def test(self, known: Known) -> Value:
        """The condition that the value is not zero."""
        if is_boolean(known):
            return _LOGIC[known.op.operator](*map(self.test, known.parts))
        if isinstance(known.op, ops.Compare):
            return self._call(known)
        return self.value(known).is_true()

    def _call(self, known: Known, is_boxed: bool = False) -> Value:
        """Or a Join, or a comparison, which gives a condition."""
        op = known.op
        with self._space.operands_of(known):
            given = [operand for part in known.parts for operand in self._argument(part, known)]
            if isinstance(op, ops.Compare):
                return compare(op.operator, *given)
            is_join = isinstance(op, ops.Join)
            if is_join:
                result = strings.join(given[0].value, given[1].value)
            else:
                result = intrinsic(self._attempt, op, given, is_boxed)
            if op.type is STRING:
                self._space.made(result, is_join)
            return result

    def _argument(self, part: Known, whole: Known) -> list[Operand]:
        """One that was left out is given only if its default is a number."""
        match part.op:
            case ops.Coordinates():
                return list(map(self.value, part.parts))
            case ops.Verbatim(default):
                return [Operand(self._code.constant(int(default)), INTEGER)] if isinstance(default, int | float) else []
        operand = self.value(part)
        self._space.hold(part, whole, operand.value)
        return [operand]

    def _restart_data(self, line: int | None) -> None:
        index = len(self._layout.restarts)
        self._layout.restarts.append(line)
        self._attempt.give_up(self._code.load(LONG, DATA.start + DATUM_SIZE * index).equals(NO_LINE))
        self._attempt.set(DATUM, self._code.constant(index))

    def _overwrite(self, call: Known) -> None:
        """A Literal is copied first; any other text keeps its address. One in a record is left to the built-in."""
        primitive, (variable, *others) = call.op.builtin.primitive, call.parts
        place = self._place(variable.parts[0])
        *span, part = [operand.value for each in others[:3] for operand in self._argument(each, call)]
        old, address = place.load(), place.load_address()
        self._attempt.give_up(~strings.is_literal(old) & (address < 0))
        if primitive is Primitive.OVERWRITE:
            start, *most = span
            new = strings.overwritten(old, start, strings.left(part, *most) if most else part)
        else:
            new = strings.fitted(old, part, primitive is Primitive.FIT_RIGHT)
        is_copied = strings.is_literal(old)
        address = is_copied.choose(self._space.allocate(is_copied.choose(strings.length(new), 0)), address)
        self._attempt.check()
        place.store(new, address)
