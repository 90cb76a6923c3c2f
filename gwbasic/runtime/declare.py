"""How a built-in is declared: a method whose annotations tell the compiler what to pass it.

    @function("LEFT$")
    def left(self, text: String, count: Byte) -> String: ...

Arguments are evaluated, converted and checked from left to right before the call. One that is
left out takes its default. A plain `bool`, `str` or `int` parameter takes a piece of syntax as
the grammar gives it: a flag, a word or a line number.
"""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import Annotated, Any, NamedTuple, TypeVar

from gwbasic.numbers import types
from gwbasic.runtime import variables


class Form(Enum):
    """What an argument is turned into, or what a function gives."""

    INTEGER = auto()
    WORD = auto()
    SINGLE = auto()
    DOUBLE = auto()
    STRING = auto()
    NUMBER = auto()
    VALUE = auto()
    POINT = auto()
    VARIABLE = auto()
    ARRAY = auto()
    LIKE_ARGUMENT = auto()
    SYNTAX = auto()


class Within(NamedTuple):
    """An integer's range: an argument outside it is an Illegal function call; a result keeps to it."""

    low: int
    high: int


Integer = Annotated[int, Form.INTEGER]
Byte = Annotated[Integer, Within(0, 255)]
Word = Annotated[int, Form.WORD]  # -32768 to 65535, passed as 0 to 65535
Single = Annotated[float, Form.SINGLE]
ScaledDouble = Annotated[int, Form.DOUBLE]
String = Annotated[bytes, Form.STRING]
Number = Annotated[types.Number, Form.NUMBER]  # unconverted: an int, a float or a Double
Value = Annotated[types.Value, Form.VALUE]  # a Number or a String
LikeArgument = Annotated[types.Number, Form.LIKE_ARGUMENT]  # a result of its first argument's type
Point = Annotated[tuple[bool, float, float], Form.POINT]  # STEP, x, y; a whole coordinate may come as an int
Variable = Annotated[variables.Reference, Form.VARIABLE]
Array = Annotated[variables.Array, Form.ARRAY]


class Declaration(NamedTuple):
    name: str
    is_function: bool
    soft: bool
    alone: bool
    cost: float


class Builtin(NamedTuple):
    declaration: Declaration
    run: Callable[..., Any]


Method = TypeVar("Method", bound=Callable[..., Any])


def _declaring(declaration: Declaration) -> Callable[[Method], Method]:
    def mark(method: Method) -> Method:
        vars(method)["declaration"] = declaration
        return method

    return mark


def statement(name: str, *, alone: bool = False, cost: float = 1.0) -> Callable[[Method], Method]:
    """Declare a statement, by its keyword or by its rule in the grammar.

    `alone` is for a built-in that may wait, sense the keyboard or the clock, or reach variables
    other than through an `Array` argument: hot loops keep variables in locals, so it is run outside
    them. A `Variable` argument implies it. `cost` is its milliseconds on a 4.77 MHz PC.
    """
    return _declaring(Declaration(name, False, False, alone, cost))


def function(name: str, *, soft: bool = False, alone: bool = False, cost: float = 0.5) -> Callable[[Method], Method]:
    """Declare a function. `soft` says that it may raise SoftError; the rest is as for `statement`."""
    return _declaring(Declaration(name, True, soft, alone, cost))


def builtins_of(subjects: Iterable[object]) -> dict[tuple[str, bool], Builtin]:
    """The declared methods of these objects, by name and by whether they are functions."""
    return {
        (declaration.name, declaration.is_function): Builtin(declaration, getattr(subject, name))
        for subject in subjects
        for owner in reversed(type(subject).__mro__)
        for name, member in vars(owner).items()
        if isinstance(declaration := getattr(member, "declaration", None), Declaration)
    }
