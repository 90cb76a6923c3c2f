"""Typed operations: what a statement does, with every name, type, conversion and jump resolved.

Operands are evaluated from left to right. `at` is the offset in the line that an error points to.
"""

from typing import NamedTuple

from gwbasic.numbers.types import Type
from gwbasic.runtime.declare import Builtin, Within


class Const(NamedTuple):
    type: Type
    value: int | float | bytes


class Load(NamedTuple):
    type: Type
    name: str


class Element(NamedTuple):
    type: Type
    name: str
    subscripts: tuple["Expression", ...]
    at: int


class Parameter(NamedTuple):
    """The value that the nearest Bind gave to this slot."""

    type: Type
    slot: int


class Bind(NamedTuple):
    """Evaluate the values into their slots, and then the body."""

    type: Type
    values: tuple[tuple[int, "Argument"], ...]
    body: "Expression"


class Convert(NamedTuple):
    type: Type
    operand: "Expression"
    at: int


class Arithmetic(NamedTuple):
    """+ - * / ^ \\ or MOD. On integers it is `integral`: a single, which counts as an integer wherever it fits one."""

    type: Type
    operator: str
    left: "Expression"
    right: "Expression"
    integral: bool
    at: int


class Negate(NamedTuple):
    type: Type
    operand: "Expression"
    integral: bool


class Compare(NamedTuple):
    type: Type
    operator: str
    left: "Expression"
    right: "Expression"


class Logic(NamedTuple):
    """AND, OR or XOR; the others are made of these."""

    type: Type
    operator: str
    left: "Expression"
    right: "Expression"


class Join(NamedTuple):
    type: Type
    left: "Expression"
    right: "Expression"
    at: int


class Checked(NamedTuple):
    """An integer that must be in a range."""

    type: Type
    operand: "Expression"
    within: Within
    what: str
    at: int


class Invoke(NamedTuple):
    """A call of a built-in. The result is `bare` if it is known to come as `type`, and is converted otherwise."""

    type: Type
    builtin: Builtin
    arguments: tuple["Argument", ...]
    bare: bool
    within: Within | None
    integral: bool
    at: int


class Fail(NamedTuple):
    type: Type
    code: int
    reason: str
    at: int
    line: int | None = None  # if the error is another line's


Expression = (
    Const
    | Load
    | Element
    | Parameter
    | Bind
    | Convert
    | Arithmetic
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
    return isinstance(expression, Invoke) and expression.builtin.declaration.name in ("VAL", "MIXED ARITHMETIC")


class Marked(NamedTuple):
    """A value that shows its type at run time."""

    operand: Expression


class Address(NamedTuple):
    operand: Expression
    at: int


class Coordinates(NamedTuple):
    relative: bool
    x: Expression
    y: Expression


class Place(NamedTuple):
    """A reference to a variable."""

    variable: Load | Element


class WholeArray(NamedTuple):
    name: str


class Verbatim(NamedTuple):
    value: object


Argument = Expression | Marked | Address | Coordinates | Place | WholeArray | Verbatim


class Assign(NamedTuple):
    target: Load | Element
    value: Expression


class Swap(NamedTuple):
    left: Load | Element
    right: Load | Element


Action = Assign | Swap | Expression


class Jump(NamedTuple):
    target: int


class Call(NamedTuple):
    target: int
    back: int


class Return(NamedTuple):
    instead: Jump | Fail | None


class Branch(NamedTuple):
    condition: Expression
    yes: int
    no: int


class Switch(NamedTuple):
    value: Expression
    cases: tuple[Jump | Call | Fail, ...]
    otherwise: Jump | Fail


class Loop(NamedTuple):
    """What a FOR and its NEXT both know. The limit and step are given where they are constant."""

    key: int
    counter: Load
    limit: float | None
    step: float | None
    body: int
    exit: Jump | Fail


class For(NamedTuple):
    loop: Loop
    start: Expression
    limit: Expression
    step: Expression


class Next(NamedTuple):
    loop: Loop
    named: bool


class While(NamedTuple):
    key: int
    condition: Expression
    body: Jump | Fail
    exit: int


class Wend(NamedTuple):
    key: int
    start: int


Ending = Jump | Call | Return | Branch | Switch | For | Next | While | Wend | Fail


class Plan(NamedTuple):
    """One statement."""

    position: int
    following: int
    at: int
    actions: tuple[Action, ...]
    ending: Ending
    alone: bool  # never part of a hot region
    cost: float  # milliseconds on a 4.77 MHz PC
    assigned: tuple[str, ...]  # the scalars that it sets, or makes exist
