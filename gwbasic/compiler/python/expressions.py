"""Code for expressions and actions.

Whatever can fail or has an effect is written as a Python statement, in order, and marked with its place in the line.
The rest is handed back as the code of an Operand.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from gwbasic.compiler import ops
from gwbasic.compiler.analysis import blocks
from gwbasic.compiler.analysis.inference import Intrinsic, Known, Round, is_boolean, whole_quotient
from gwbasic.compiler.analysis.temporaries import makes_string
from gwbasic.compiler.python.arithmetic import Arithmetic
from gwbasic.compiler.python.intrinsics import intrinsic
from gwbasic.compiler.python.operands import Operand, literal
from gwbasic.compiler.python.storage import Cells
from gwbasic.errors import BasicError, Code, out_of_range
from gwbasic.numbers import double, mixed, types
from gwbasic.numbers.types import Type
from gwbasic.runtime.catalogue import Bound, Declaration, Form, Primitive
from gwbasic.runtime.variables import Reference

INTEGER, STRING, SINGLE, DOUBLE = Type.INTEGER, Type.STRING, Type.SINGLE, Type.DOUBLE
_RELATIONS = {ops.Relation.EQUAL: "==", ops.Relation.UNEQUAL: "!="}  # the others are spelt as in BASIC
_BITWISE = {ops.Connective.AND: "&", ops.Connective.OR: "|", ops.Connective.XOR: "^"}
_BOOLEAN = {
    ops.Connective.AND: "({} and {})",
    ops.Connective.OR: "({} or {})",
    ops.Connective.XOR: "((not {}) != (not {}))",
}
_UNBOXERS = {INTEGER: types.to_integer, SINGLE: types.to_single, DOUBLE: types.to_double}
_LONGEST_CODE = 200  # Python's parser has a limit on nesting
_MOST_TRIES = 2  # one inside another; Python allows 20 nested blocks, and a region's loops take most


def too_long(length: int) -> BasicError:
    return BasicError(Code.STRING_TOO_LONG, f"the string would have {length} characters, and 255 is the most")


class Expressions:
    def __init__(self, storage: Cells, arithmetic: Arithmetic, builtins: Bound) -> None:
        self.conversions = storage.conversions
        self.writer = storage.writer
        self._storage = storage
        self._arithmetic = arithmetic
        self._builtins = builtins
        self._strings = storage.strings
        self._slots: dict[int, str] = {}
        self._open_tries = 0

    def act(self, action: Known) -> None:
        match action.op:
            case ops.Assign(target):
                index, value = self._index(action.parts[0]), self.value(action.parts[1])
                if target.type is STRING:
                    value = self.conversions.simple(value)
                    self._strings.assign(action.parts[1], value.code, self._storage.address(target.name, index))
                self._store(target, index, value)
            case ops.Swap(left, right):
                indexes = [index and self.writer.keep(index) for index in map(self._index, action.parts)]
                one, other = (
                    Operand(self.writer.keep(self._variable(part.op, index)), left.type, part.fact)
                    for part, index in zip(action.parts, indexes, strict=True)
                )
                self._store(left, indexes[0], other)
                self._store(right, indexes[1], one)
                if left.type is STRING:
                    a, b = map(self._storage.address, (left.name, right.name), indexes)
                    self.writer.write(f"{a}, {b} = {b}, {a}")
            case blocks.Let(slot):
                self._slots[slot] = self.conversions.kept(self.value(action.parts[0])).code
            case _:
                self.value(action)

    def _index(self, variable: Known) -> str:
        """Empty for a scalar."""
        if not variable.parts:
            return ""
        subscripts = self._values(variable)
        return self._storage.index(variable.op.name, subscripts)

    def _variable(self, variable: ops.Load | ops.Element, index: str) -> str:
        return self._storage.element(variable.name, index) if index else self._storage.scalar(variable.name)

    def _store(self, variable: ops.Load | ops.Element, index: str, value: Operand) -> None:
        if index:
            self._storage.store_element(variable.name, index, value)
        else:
            self._storage.store(variable.name, value)

    def value(self, known: Known) -> Operand:
        op, _, fact = known
        with self._strings.own_operands() as operands:
            code = self._code(known)
            if makes_string(known):
                code = self._strings.make_room(code)
                if not isinstance(op, ops.Join):
                    self._strings.release_if_empty(code, operands())
        if fact.constant is not None:
            code = literal(fact.constant)
        elif len(code) > _LONGEST_CODE or (fact.range and fact.zero_bits and not code.isidentifier()):
            code = self.writer.keep(code)  # storing what may be a `double.Zero` takes its code twice
        return Operand(code, op.type, fact)

    def _part(self, whole: Known, part: Known) -> Operand:
        operand = self.value(part)
        self._strings.hold(part, whole, operand.code)
        return operand

    def _values(self, known: Known) -> list[Operand]:
        """The operands, after which an error is the operation's own."""
        operands = [self._part(known, part) for part in known.parts]
        self.writer.point_at(known.op.at)
        return operands

    def _code(self, known: Known) -> str:
        op, parts, fact = known
        conversions, writer = self.conversions, self.writer
        match op:
            case ops.Const():
                return "" if fact.constant is not None else self._named_constant(op)
            case ops.Load() | ops.Element():
                return self._variable(op, self._index(known))
            case ops.Invoke():
                return self._unboxed(op, self._call(known))
            case ops.Arithmetic(kind, operator):
                a, b = self._values(known)
                return self._arithmetic.binary(kind, operator, a, b, fact)
            case Round():
                return conversions.rounded(*self._values(known))
            case ops.Convert(kind):
                (operand,) = self._values(known)
                return conversions.to_integer(operand) if kind is INTEGER else conversions.to_real(operand, kind, fact)
            case ops.Checked():
                return self._checked(op, *self._values(known))
            case ops.Logic(_, operator) if not is_boolean(known):
                return f"({self.value(parts[0]).code} {_BITWISE[operator]} {self.value(parts[1]).code})"
            case ops.Compare() | ops.Logic():
                return f"(-1 if {self.test(known)} else 0)"
            case ops.Negate():
                return self._arithmetic.negate(self.value(parts[0]), fact)
            case Intrinsic(_, primitive):
                if quotient := whole_quotient(op, parts):
                    a, b = self._values(quotient)
                    return self._arithmetic.floor_quotient(a, b, fact)
                return intrinsic(conversions, primitive, [self._part(known, part) for part in parts], fact)
            case ops.Join():
                a, b = self._values(known)
                joined = writer.keep(f"{a.code} + {b.code}")
                writer.write(f"if len({joined}) > 255: raise {writer.name(too_long)}(len({joined}))")
                return joined
        return self._rarer_code(known)

    def _rarer_code(self, known: Known) -> str:
        op, parts, fact = known
        writer = self.writer
        match op:
            case ops.Slot(_, slot):
                return self._slots[slot]
            case ops.Bind(_, values):
                for (slot, value), part in zip(values, parts, strict=False):
                    if isinstance(value, ops.Expression):
                        self._slots[slot] = self.conversions.simple(self.value(part)).code
                        if value.type is STRING:
                            self._strings.bind(part, self._slots[slot])
                    else:
                        self.argument(part)
                return self.value(parts[-1]).code
            case blocks.Limit():
                return "top[3]"
            case blocks.Step():
                return "top[4]" if fact.range else "(top[4] + 0.0)"
            case ops.Mixed():
                result = self._mixed(known)
                return self.conversions.softly(result, f"{writer.name(types.to_double)}({result})")
        assert isinstance(op, ops.Fail)
        writer.point_at(op.at)
        place = "" if op.line is None else f".in_line({op.line}, {op.at})"
        writer.write(f"raise {writer.name(BasicError)}({op.code:d}, {writer.name(op.reason, 'reason')}){place}")
        return "0.0"

    def _named_constant(self, op: ops.Const) -> str:
        if isinstance(op.value, bytes):
            return self.writer.name(op.value, "text")
        return self.writer.name(op.value if op.type is DOUBLE else double.from_single(op.value))

    def _checked(self, op: ops.Checked, value: Operand) -> str:
        low, high = op.within
        if value.fact.within(low, high):
            return value.code
        value, writer = self.conversions.simple(value), self.writer
        with writer.block(f"if {' or '.join(value.outside(low, high))}"):
            self.conversions.to_integer(value)
            error, subject = writer.name(out_of_range), writer.name(op.what, "what")
            writer.write(f"raise {error}({subject}, {value.code}, {low}, {high})")
        return value.code

    def test(self, known: Known) -> str:
        """Code that is true where the value is not zero."""
        if is_boolean(known):
            code = _BOOLEAN[known.op.operator].format(*map(self.test, known.parts))
            return self.writer.keep(code) if len(code) > _LONGEST_CODE else code
        if not isinstance(known.op, ops.Compare):
            return self.value(known).code
        with self._strings.own_operands():
            a, b = (self._part(known, part) for part in known.parts)
        if known.op.operator is ops.Relation.ALWAYS:
            return "True"
        if a.fact.range and b.fact.range:
            one, other = a.code, b.code
        elif a.type is DOUBLE:
            one, other = self.conversions.stored(a, DOUBLE), self.conversions.stored(b, DOUBLE)
        else:
            one, other = a.real, b.real
        return f"{one} {_RELATIONS.get(known.op.operator, known.op.operator)} {other}"

    def _mixed(self, known: Known) -> str:
        left, right = map(self.argument, known.parts)
        self.writer.point_at(known.op.at)
        call = f'{self.writer.name(mixed.calculate)}("{known.op.operator}", {left}, {right})'
        return self.conversions.softly(self.writer.temporary(), call)

    def _call(self, known: Known) -> str:
        writer, builtin = self.writer, known.op.builtin
        arguments: list[str] = []
        for part in known.parts:
            with self._after_reading(known.op, arguments):
                arguments.append(self._given(known, part))
        call = self._call_text(builtin, arguments)
        writer.point_at(known.op.at)
        if builtin.primitive is Primitive.CODE:  # it is called only to fail
            text = writer.keep(arguments[0])
            return writer.keep(f"{text}[0] if {text} else {self._call_text(builtin, [text])}")
        if builtin.soft:
            return self.conversions.softly(writer.temporary(), call)
        if builtin.result is not Form.NOTHING:
            return writer.keep(call)
        writer.write(call)
        return "0.0"

    def _call_text(self, builtin: Declaration, arguments: list[str]) -> str:
        return f"{self.writer.name(self._builtins[builtin], 'do_' + builtin.method.__name__)}({', '.join(arguments)})"

    @contextmanager
    def _after_reading(self, call: ops.Invoke, read: list[str]) -> Iterator[None]:
        """If the code written here fails, the built-in first does what it has to with the arguments read so far."""
        writer, so_far = self.writer, call.builtin.so_far
        if so_far is None or self._open_tries == _MOST_TRIES:
            yield
            return
        start, given = len(writer.lines), read[: None if so_far.repeats else len(so_far.parameters)]
        self._open_tries += 1
        with writer.block("try"):
            yield
            is_needed = len(writer.lines) > start + 1
        self._open_tries -= 1
        if not is_needed:
            del writer.lines[start:]
            return
        writer.point_at(call.at)
        with writer.block(f"except {writer.name(BasicError)}"):
            writer.write(f"{self._call_text(so_far, given)}; raise")

    def _given(self, call: Known, part: Known) -> str:
        code = self.argument(part)
        self._strings.hold(part, call, code)
        return code

    def _unboxed(self, op: ops.Invoke, result: str) -> str:
        if op.integral:
            return f"int({result})"
        if op.unboxed or op.type is STRING:
            return result
        return self.conversions.softly(result, f"{self.writer.name(_UNBOXERS[op.type])}({result})")

    def argument(self, known: Known) -> str:
        op, parts, _ = known
        conversions, storage, writer = self.conversions, self._storage, self.writer
        match op:
            case ops.Verbatim(given):
                return repr(given) if given is None or type(given) in (bool, int) else writer.name(given, "syntax")
            case ops.Boxed(inner) if ops.is_mixed(inner):
                return self._mixed(parts[0]) if isinstance(inner, ops.Mixed) else self._call(parts[0])
            case ops.Boxed(inner):
                return conversions.boxed(self.value(parts[0]), ops.is_integral(inner))
            case ops.Address():
                (value,) = self._values(known)
                if value.fact.within(-32768, 65535):
                    return f"{value.code} & 65535"
                return writer.keep(f"{writer.name(types.to_word)}({conversions.stored(value, SINGLE)})")
            case ops.Coordinates(relative):
                x, y = map(self.value, parts)
                return f"({relative}, {conversions.plain(x)}, {conversions.plain(y)})"
            case ops.ByReference(variable, copies_literal):
                if isinstance(variable, ops.Load):
                    reference = writer.name(Reference(storage.variables, variable.name), "reference")
                else:
                    reference = f"{storage.array(variable.name)}.reference({self._index(parts[0])})"
                return writer.keep(f"{reference}.with_own_text()") if copies_literal else reference
            case ops.WholeArray(name):
                return storage.array(name)
        return conversions.stored(self.value(known), op.type)
