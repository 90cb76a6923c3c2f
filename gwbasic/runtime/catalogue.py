"""All that is known about the built-ins, with no Session. Other layers ask here, and never spell a built-in's name.

A built-in's name is its keyword, in capitals, or else its rule in the grammar, in small letters.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import Enum, Flag, auto
from functools import cache
from typing import Any, NamedTuple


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
    TARGET = auto()
    TARGETS = auto()
    LIKE_ARGUMENT = auto()
    SYNTAX = auto()
    NOTHING = auto()


class Within(NamedTuple):
    """An integer's range: an argument outside it is an Illegal function call; a result keeps to it."""

    low: int
    high: int


class Effect(Flag):
    """What a built-in may do, besides failing and assigning to the variables that it is given."""

    PURE = 0  # nothing: it works on its arguments alone
    STATE = auto()  # reads or changes the screen, a file, or other state that is not a variable
    WAITS = auto()  # lets time pass
    SENSES = auto()  # looks at the keyboard, the clock or a port
    VARIABLES = auto()  # reaches variables that it was not given, or changes the shape of an array
    CONTROL = auto()  # reads or changes where the program is, its text, its traps, or what names mean
    ERASES = auto()  # takes a picture off the screen
    PRINTS = auto()  # writes out the items that follow it, if there are any
    PROMPT = auto()  # returns to the prompt, dropping the rest of a direct line
    LEAVES = auto()  # the next statement never follows it, not even after CONT
    FINDS_LINE = auto()  # the line whose number it is given must exist
    MERGES = auto()  # adds lines to the program
    WRITES_RECORD = auto()  # given a file number, may write in its record, and so in those variables

    # Hot regions keep variables in locals and can't be paused, so they stop short of these.
    BARRIER = WAITS | SENSES | VARIABLES | CONTROL


class Quirk(Flag):
    """How the original's reading of one built-in departs from the usual, which shows when the call is wrong.

    The usual: each argument is evaluated, converted and checked in turn. A statement that has its last argument acts
    before it finds that something follows it, and one that could take another does not.
    """

    NONE = 0
    CHECKS_END_FIRST = auto()  # does not act if something follows it
    IGNORES_THE_REST = auto()  # never looks at what follows it
    ANYTHING_IS_LINE_ZERO = auto()  # reads whatever stands in place of its line number as 0
    MAY_END_IN_COMMA = auto()
    COMMA_NEEDS_A_VALUE = auto()  # ending in a comma is a Syntax error, not a Missing operand
    LOOSE_LIST = auto()  # after a number, ")" does for a comma, and anything else is an Illegal function call
    READS_NUMBER_AGAIN = auto()  # a first argument that starts with a number counts only from its last number on
    NO_OPENING_BRACKET = auto()  # with a bracket first, it is another statement
    ZERO_IS_NO_LINE = auto()  # given line 0, it looks for no line
    MARKS_JUMP = auto()  # swaps its line number for an address, as GOTO does
    NO_ROOM_LOSES_STACK = auto()  # after its Out of memory, no loop or subroutine is running
    PASSES_STRINGS = auto()  # gives a string back as it is
    COPIES_LITERAL_FIRST = auto()  # takes its variable's text out of the program before it reads on
    COMMA_BEFORE_TYPE = auto()  # misses its second argument before it looks at the type of its first
    BRACKET_BEFORE_RANGE = auto()  # misses the ")" after its number before its `so_far` is given that
    TYPE_BEFORE_BRACKET = auto()  # converts its one argument before it misses its ")"


class Primitive(Enum):
    """A built-in whose meaning the compiler knows, so that a back end may write it out instead of calling it."""

    CONVERT = auto()  # its argument, converted as its parameter says
    FLOOR = auto()  # the largest whole number that is not above x
    TRUNCATE = auto()  # x without its fraction
    ABSOLUTE = auto()  # x without its sign
    SIGN = auto()  # -1, 0 or 1
    LENGTH = auto()  # of a string
    CHARACTER = auto()  # the string of one byte with this code
    LEFT = auto()  # text[:count]
    MIDDLE = auto()  # text[start - 1 :][:count]
    RIGHT = auto()  # the last `count` bytes
    CODE = auto()  # text[0]
    FIND = auto()  # where a part is in a text, counting from 1, and looking from a position if that comes first; or 0
    BLANKS = auto()  # so many spaces
    REPEAT = auto()  # so many of a byte, which is given by its code or as the first of a text
    OVERWRITE = auto()  # part of a string variable, from `start` and for at most `count`; not by its `own` text
    FIT_LEFT = auto()  # all of a string variable, by a text that is cut or padded with spaces on its right
    FIT_RIGHT = auto()  # or padded on its left
    INTEGER_BYTES = auto()  # the two of an integer, lowest first
    SINGLE_BYTES = auto()
    DOUBLE_BYTES = auto()
    BYTES_INTEGER = auto()  # the integer in the first two bytes
    BYTES_SINGLE = auto()
    BYTES_DOUBLE = auto()
    KEY = auto()  # the next key, or "" if none is waiting
    CLOCK = auto()  # the seconds since midnight, which move only in ticks
    TEXT = auto()  # `writing.number_text`
    HEXADECIMAL = auto()  # the digits of a word
    OCTAL = auto()
    NUMBER = auto()  # the double that a text starts with
    # As in `numbers/functions.py` and `numbers/rnd.py`.
    SQUARE_ROOT = auto()
    SINE = auto()
    COSINE = auto()
    TANGENT = auto()
    ARCTANGENT = auto()
    EXPONENTIAL = auto()
    LOGARITHM = auto()
    RANDOM = auto()
    DATUM = auto()  # the next item of DATA; its `then` moves the pointer on
    AROUND_DATUM = auto()  # does nothing else that shows, so long as each DATUM succeeds
    RESTART_DATA = auto()  # moves the pointer to a line, or to the first
    PLOT = auto()  # moves the canvas to a point, chooses a colour, and sets that pixel if it is in view
    PIXEL = auto()  # the colour at x and y, or -1 out of view
    LOAD_BYTE = auto()  # from an offset in the chosen segment
    STORE_BYTE = auto()


class Role(Enum):
    """The part that a built-in plays in the loops by which programs pass time. Most have none."""

    SHAPE = auto()  # draws, or with a `colour` of 0 erases; shapes with the same parameters are the same figure
    FIGURE = auto()  # draws or fills a figure of any form
    WIPE = auto()  # may clear the whole screen
    CURSOR = auto()  # moves the text cursor
    PRINT = auto()  # begins a statement that prints its items on the screen
    INCIDENTAL = auto()  # is often done while waiting for a key, and never for its own sake
    KEY = auto()  # gives the next key, or "" at once
    TIMER = auto()  # gives a number that moves steadily with time
    PORT = auto()  # reads a port, which may show the retrace
    RUN = auto()  # gives `count` (or one) of the character that its other parameter names (or of a blank)


class Parameter(NamedTuple):
    name: str
    form: Form
    within: Within | None
    optional: bool
    default: Any
    repeats: bool
    assigned: bool  # the variable or array may be given a value
    holds: Form | None  # STRING or NUMBER, if the variable must be of that kind


class Signature(NamedTuple):
    parameters: tuple[Parameter, ...]
    result: Form
    within: Within | None


class Declaration:
    """One built-in, or one part of one. `declare.py` says what each field means."""

    def __init__(
        self,
        name: str,
        method: Callable[..., Any],
        signature: Signature,
        is_function: bool,
        effects: Effect,
        *,
        cost: float,
        soft: bool = False,
        quirks: Quirk = Quirk.NONE,
        primitive: Primitive | None = None,
        role: Role | None = None,
        so_far: "Declaration | None" = None,
        for_string: "Declaration | None" = None,
        each: "Declaration | None" = None,
        then: "Declaration | None" = None,
    ) -> None:
        self.name, self.method, self.is_function = name, method, is_function
        self.parameters, self.result, self.within = signature
        self.effects, self.cost, self.soft, self.primitive = effects, cost, soft, primitive
        self.quirks, self.role = quirks, role
        self.so_far, self.for_string, self.each, self.then = so_far, for_string, each, then
        self.repeats = any(parameter.repeats for parameter in self.parameters)
        self.is_barrier = bool(effects & Effect.BARRIER) or any(
            parameter.form is Form.VARIABLE for parameter in self.parameters
        )

    @property
    def title(self) -> str:
        """What a message calls it."""
        return self.name.replace("_", " ").upper()

    @property
    def too_many(self) -> str:
        """What a message says of an argument too many."""
        most = len(self.parameters)
        return f"{self.title} takes at most {most} argument{'' if most == 1 else 's'}"

    def __repr__(self) -> str:
        return self.name


Bound = Mapping[Declaration, Callable[..., Any]]  # each declaration's method, on one session's subjects


class Catalogue:
    def __init__(self) -> None:
        self._statements: dict[str, Declaration] = {}
        self._functions: dict[str, Declaration] = {}
        self.for_doubles: dict[str, Declaration] = {}  # under /D, what stands in for a function or an operator

    def add(self, declaration: Declaration) -> None:
        table = self._functions if declaration.is_function else self._statements
        if (earlier := table.setdefault(declaration.name, declaration)) is not declaration:
            raise TypeError(f"{declaration.name} is declared twice: first as {earlier.method.__qualname__}")

    def __iter__(self) -> Iterator[Declaration]:
        return iter((*self._statements.values(), *self._functions.values()))

    def statement(self, name: str) -> Declaration | None:
        """By its keyword, or by its rule, which may be its keyword in small letters."""
        return self._statements.get(name) or self._statements.get(name.upper())

    def function(self, name: str) -> Declaration | None:
        return self._functions.get(name)

    def keywords_with(self, effect: Effect) -> frozenset[str]:
        return frozenset(declaration.name for declaration in self if declaration.effects & effect)


CATALOGUE = Catalogue()  # filled by importing gwbasic.library


def bind(subjects: Iterable[object]) -> Bound:
    """The declared methods of these objects."""
    bound: dict[Declaration, Callable[..., Any]] = {}
    for subject in subjects:
        kind: type = type(subject)
        bound |= {declaration: getattr(subject, name) for name, declaration in _declared(kind)}
    return bound


@cache
def _declared(subject: type) -> list[tuple[str, Declaration]]:
    return [
        (name, member.declaration)
        for owner in reversed(subject.__mro__)
        for name, member in vars(owner).items()
        if isinstance(getattr(member, "declaration", None), Declaration)
    ]
