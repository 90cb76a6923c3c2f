"""Typed operations: what a statement does, with every name, type, conversion and jump resolved.

Operands are evaluated from left to right. `at` is the offset in the line that an error points to. A position is a
statement's, as in `runtime/positions.py`. Arithmetic is that of `numbers/`. A soft error, overflow or division by
zero, is an ordinary one under ON ERROR; otherwise its message is printed and the largest number is used.

An operation is `integral` when the original would work it out on integers: its type is single, and it counts as an
integer wherever it fits one.

A string that a Join or an Invoke makes must fit in string space. It gives its space back at once, unless it is assigned
or a string that is not empty is made from it. Assigning any other string takes space for a copy, unless it stands in
the program. A Bind assigns its strings.
"""

from collections.abc import Callable, Iterator
from enum import Enum
from typing import Any, NamedTuple, TypeVar, cast

from gwbasic.numbers.types import Type
from gwbasic.runtime.catalogue import Declaration, Form, Within


class _Spelt(str, Enum):
    def __str__(self) -> str:
        return str(self.value)


class Operator(_Spelt):
    ADD, SUBTRACT, MULTIPLY, DIVIDE, POWER, QUOTIENT, REMAINDER = "+", "-", "*", "/", "^", "\\", "MOD"


class Relation(_Spelt):
    LESS, EQUAL, AT_MOST, MORE, UNEQUAL, AT_LEAST, ALWAYS = "<", "=", "<=", ">", "<>", ">=", "<=>"


class Connective(_Spelt):
    AND, OR, XOR = "AND", "OR", "XOR"


# ---- Expressions


class Const(NamedTuple):
    """This value. A double's is scaled, as in `numbers/double.py`."""

    type: Type
    value: int | float | bytes


class Load(NamedTuple):
    """The value of a scalar. Reading it does not make it exist."""

    type: Type
    name: str


class Element(NamedTuple):
    """The value of an array's element. An array with no DIM is made; a subscript out of bounds fails."""

    type: Type
    name: str
    subscripts: tuple["Expression", ...]
    at: int


class Slot(NamedTuple):
    """The value that an enclosing Bind gave to this slot."""

    type: Type
    slot: int


class Bind(NamedTuple):
    """Evaluate the values into their slots, and then give the body's."""

    type: Type
    values: tuple[tuple[int, "Argument"], ...]
    body: "Expression"


class Convert(NamedTuple):
    """The closest number of another type. Too large for an integer fails; for a single, it is a soft error."""

    type: Type
    operand: "Expression"
    at: int


class Arithmetic(NamedTuple):
    """The operator on two numbers of this type, or on two integral ones. It may give a soft error."""

    type: Type
    operator: Operator
    left: "Expression"
    right: "Expression"
    integral: bool
    at: int


class Mixed(NamedTuple):
    """+ - * or / in the wider of the types that its operands turn out to have: `numbers/mixed.py`."""

    type: Type
    operator: Operator
    left: "Boxed"
    right: "Boxed"
    at: int


class Negate(NamedTuple):
    """The number with the other sign."""

    type: Type
    operand: "Expression"
    integral: bool


class Compare(NamedTuple):
    """-1 if the relation holds between two strings, or two numbers of one type; otherwise 0."""

    type: Type
    operator: Relation
    left: "Expression"
    right: "Expression"


class Logic(NamedTuple):
    """Two integers combined bit by bit. Both are always evaluated. NOT, EQV and IMP are made of these."""

    type: Type
    operator: Connective
    left: "Expression"
    right: "Expression"


class Join(NamedTuple):
    """One string after another. Over 255 characters fails."""

    type: Type
    left: "Expression"
    right: "Expression"
    at: int


class Checked(NamedTuple):
    """An integer, which outside this range is an Illegal function call that names `what`."""

    type: Type
    operand: "Expression"
    within: Within
    what: str
    at: int


class Invoke(NamedTuple):
    """What a built-in gives. If its declaration has a `primitive`, a back end may write that out instead.

    The result is `unboxed` if it is known to come as `type`. Otherwise it comes boxed, and is converted to `type`.
    """

    type: Type
    builtin: Declaration
    arguments: tuple["Argument", ...]
    unboxed: bool
    integral: bool
    at: int


class Fail(NamedTuple):
    """Raise this error."""

    type: Type
    code: int
    reason: str
    at: int
    line: int | None = None  # if the error is another line's


Expression = (
    Const
    | Load
    | Element
    | Slot
    | Bind
    | Convert
    | Arithmetic
    | Mixed
    | Negate
    | Compare
    | Logic
    | Join
    | Checked
    | Invoke
    | Fail
)


def is_integral(expression: Expression) -> bool:
    return expression.type is Type.INTEGER or getattr(expression, "integral", False)


def is_mixed(expression: Expression) -> bool:
    """Whether its type is only the widest that it may have."""
    if not isinstance(expression, Invoke):
        return isinstance(expression, Mixed)
    result = expression.builtin.result
    is_any_value = result is Form.VALUE and expression.builtin.is_function and expression.type is not Type.STRING
    return result is Form.NUMBER or is_any_value


# ---- What else a built-in can be given


class Boxed(NamedTuple):
    """A value that shows its type at run time."""

    operand: Expression


class Address(NamedTuple):
    """A single from -32768 to 65535 as a whole number from 0 to 65535. Any other fails."""

    operand: Expression
    at: int


class Coordinates(NamedTuple):
    """A point: whether it has STEP, and two singles."""

    relative: bool
    x: Expression
    y: Expression


class ByReference(NamedTuple):
    """The variable itself, and not its value. If it `copies_literal`, one that it holds is moved to string space."""

    variable: Load | Element
    copies_literal: bool = False


class WholeArray(NamedTuple):
    """The array itself, whether or not it exists."""

    name: str


Syntax = None | int | float | str | bytes | tuple["Syntax", ...]


class Verbatim(NamedTuple):
    """A piece of syntax, a variable's type, or the default of an argument that was left out."""

    value: Syntax


Argument = Expression | Boxed | Address | Coordinates | ByReference | WholeArray | Verbatim

# ---- Actions. An expression is one too: it is evaluated, and its value dropped.


class Assign(NamedTuple):
    """Find the target, evaluate the value, which has the target's type, and store it."""

    target: Load | Element
    value: Expression


class Swap(NamedTuple):
    """Find two variables of one type, and exchange their values."""

    left: Load | Element
    right: Load | Element


Action = Assign | Swap | Expression

# ---- Terminators, one of which ends each statement. Frames are those of `runtime/stack.py`.


class Jump(NamedTuple):
    """Go to this position."""

    target: int


class Call(NamedTuple):
    """Push a frame that returns to `back`, and go to the target. Too deep a stack fails."""

    target: int
    back: int


class Return(NamedTuple):
    """Pop the latest call's frame, with any loops above it, and go back there, or else do `instead`."""

    instead: Jump | Fail | None


class Branch(NamedTuple):
    """Go to `yes` if the number is not zero, and otherwise to `no`."""

    condition: Expression
    yes: int
    no: int


class Switch(NamedTuple):
    """Take the case that the integer names, counting from 1."""

    value: Expression
    cases: tuple[Jump | Call | Fail, ...]
    otherwise: Jump | Fail


class Loop(NamedTuple):
    """What a FOR and its NEXT both know. The limit and step are given where they are constant.

    Its test: with the counter past the limit in the step's direction, pop the frame and take `exit`; otherwise go to
    `body`. With a step of zero it is never past.
    """

    key: int
    counter: Load
    limit: float | None
    step: float | None
    body: int
    exit: Jump | Fail


class For(NamedTuple):
    """Evaluate all three, set the counter, drop any earlier run of this loop, push its frame, and test."""

    loop: Loop
    start: Expression
    limit: Expression
    step: Expression


class Next(NamedTuple):
    """Pop down to this loop's frame, or fail; add the step to the counter, and test."""

    loop: Loop
    named: bool


class While(NamedTuple):
    """Drop any earlier run of this loop. If the number is not zero, push its frame and take `body`; else `exit`."""

    key: int
    condition: Expression
    body: Jump | Fail
    exit: int


class Wend(NamedTuple):
    """Pop down to this loop's frame, or fail; and go back to its WHILE."""

    key: int
    start: int


Terminator = Jump | Call | Return | Branch | Switch | For | Next | While | Wend | Fail


class Plan(NamedTuple):
    """One statement: its actions in order, and then its terminator."""

    position: int
    following: int
    at: int
    actions: tuple[Action, ...]
    terminator: Terminator
    barrier: bool  # never part of a hot region
    cost: float  # milliseconds on a 4.77 MHz PC
    assigned: tuple[str, ...]  # the scalars that it sets, or makes exist


Operation = Argument | Action | Terminator | Loop | Plan
Op = TypeVar("Op", bound=Operation)
_LEAVES = (Const, Load, Verbatim)


def children(op: Operation) -> Iterator[Operation]:
    """The operations directly inside this one, in order."""
    return iter(()) if isinstance(op, _LEAVES) else _operations_in(op)


def _operations_in(fields: tuple[Any, ...]) -> Iterator[Any]:
    for field in fields:
        if type(field) is tuple:
            yield from _operations_in(field)
        elif isinstance(field, tuple) and not isinstance(field, Within):
            yield field


def walk(op: Operation) -> Iterator[Operation]:
    """This operation and all that are inside it, each before its operands."""
    yield op
    for child in children(op):
        yield from walk(child)


def with_children(op: Op, change: Callable[[Any], Operation]) -> Op:
    """The operation with each child replaced."""

    def changed(field: Any) -> Any:
        if type(field) is tuple:
            return tuple(map(changed, field))
        return change(field) if isinstance(field, tuple) and not isinstance(field, Within) else field

    return op if isinstance(op, _LEAVES) else cast(Op, tuple.__new__(type(op), map(changed, op)))
