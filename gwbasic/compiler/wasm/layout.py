"""Where everything lies in a module's memory, which is all that its code and the engine share.

    an integer   16 bits; in a local, an I64
    a single     a float. A zero with bits left in it keeps them as a denormal float, so that it is tiny, but not 0.
    a double     its eight bytes, as the original has them
    a string     a descriptor: its length in 8 bits, its text's place in 24, and then the number of its Literal, if it
                 is one. Its address in string space is kept apart. A text never changes, so substrings share it.

Pages that are never touched take no real memory, so each part has room for its largest case.
"""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from gwbasic.compiler.wasm.builder import FLOAT, LONG, QUAD, SHORT, Code, Width
from gwbasic.compiler.wasm.values import Value
from gwbasic.numbers.types import Type
from gwbasic.runtime.catalogue import Primitive
from gwbasic.runtime.variables import TYPES

KB = 1024
WIDTHS = {Type.INTEGER: SHORT, Type.SINGLE: FLOAT, Type.DOUBLE: QUAD, Type.STRING: QUAD}


class Reason(IntEnum):
    """Why `run` returned. Except for LEFT, POINT then names a statement that has done nothing yet."""

    NONE = 0
    LEFT = 1  # the program has gone to the position in DETAIL, which is outside the region
    TURN = 2  # the fuel is used up
    EXCURSION = 3  # Python must do the statement's actions, and then `run` goes on at the next point
    MISS = 4  # what the flag at the address in DETAIL stands for must be fetched
    COLD = 5  # its gate is shut
    POLL = 6  # it looks for a key or at the clock, and has not been told that there is none, and the time
    FULL = 7  # the strings need collecting
    RARE = 8  # the lone statement must do it


class Register(NamedTuple):
    address: int
    width: Width = QUAD

    def get(self, code: Code) -> Value:
        return code.load(self.width, self.address)

    def set(self, code: Code, value: Value | float) -> None:
        code.store(self.width, self.address, value)


REASON, POINT, DETAIL, FUEL = (Register(8 * index) for index in range(4))
TOP, DEEPEST = Register(32), Register(40)  # the address of the top frame, and the highest from which GOSUB may go on
SEED, DATUM = Register(48), Register(56)  # of RND; the index of the DATA item that READ takes next
BOTTOM, FLOOR = Register(64), Register(72)  # of string space
TEXT_END = Register(80)  # where the next new text goes
ZERO_BITS = Register(88)  # set once any single may be a denormal
WANTED_TYPE = Register(96)  # by a READ that has missed
TIME = Register(104, FLOAT)  # as it was when a poll's gate was last opened


class Cache(NamedTuple):
    """A copy of some of the machine's bytes, which is fetched a chunk at a time. Each chunk has a byte as its flag."""

    flags: int
    start: int
    shift: int  # a chunk has 2**shift bytes


ABSENT, CLEAN, DIRTY = range(3)
CHUNKS = 256
PIXELS = Cache(512, 1024 * KB, 12)
SEGMENT = Cache(768, 64 * KB, 8)
CANVAS_FLAG = 255
CANVAS = 256  # as `devices.py` lays it out
CHARACTERS = 1 * KB  # the bytes from 0 to 255, as texts
TEXTS = range(128 * KB, 1024 * KB)
FRAME_SIZE = 32  # key, the counter's number, limit, step
FRAMES = range(2048 * KB, 3072 * KB)
DATUM_SIZE = 16  # the type that it was last read as, the index of the next item, and its value
NO_LINE = -1  # for the type, at the place of a RESTORE whose line is missing
DATA = range(3072 * KB, 4096 * KB)
DATA_TEXTS = range(4096 * KB, 4224 * KB)
_GATES = CHARACTERS + 256
_SCALARS = 2 * KB
_ARRAYS = DATA_TEXTS.stop + KB  # a text is read a little beyond its end
_ARRAY_SPAN = 321 * KB  # not a power of two, or like elements of all arrays would share a line of the processor's cache
_MOST_ARRAYS = 256
_EXTENTS_SIZE = 2 * KB
_ADDRESSES_OFFSET = 192 * KB


class TooLarge(Exception):
    """The region has more than there is room for."""


class Vector(NamedTuple):
    """Values of one type, side by side: an array, or all the scalars of that type."""

    type: Type
    start: int
    addresses: int  # of strings, in string space
    extents: int = 0  # of an array: how many values each subscript has, or zeros if it can't be used

    def item(self, index: int) -> int:
        return self.start + index * WIDTHS[self.type].size

    def address(self, index: int) -> int:
        return self.addresses + index * LONG.size


class Layout:
    """The part that is a region's own."""

    def __init__(
        self,
        scalars: Iterable[str],
        ranks: dict[str, int],
        base: int,
        cold: Iterable[int],
        polls: dict[int, set[Primitive]],
    ) -> None:
        # A byte for each statement that is cold, and for each that polls. 0 is shut.
        self.gates = {position: address for address, position in enumerate(cold, _GATES)}
        self.poll_gates = {position: address for address, position in enumerate(polls, _GATES + len(self.gates))}
        self.polls = polls  # what each looks at
        self.ranks = ranks  # how many subscripts each array is taken to have
        self.base = base  # the lowest subscript
        self.names: dict[Type, list[str]] = {}
        for name in scalars:
            self.names.setdefault(TYPES[name[-1]], []).append(name)
        self.indexes = {name: index for names in self.names.values() for index, name in enumerate(names)}
        self.scalars: dict[Type, Vector] = {}
        start = _SCALARS
        for kind, names in self.names.items():
            self.scalars[kind] = Vector(kind, start, start + 8 * len(names))
            start += 16 * len(names)
        if start > SEGMENT.start or len(ranks) > _MOST_ARRAYS:
            raise TooLarge
        starts = range(_ARRAYS, _ARRAYS + _ARRAY_SPAN * len(ranks), _ARRAY_SPAN)
        self.arrays = {
            name: Vector(TYPES[name[-1]], start + _EXTENTS_SIZE, start + _ADDRESSES_OFFSET, start)
            for name, start in zip(ranks, starts, strict=True)
        }
        self.size = starts.stop
        self.texts: list[bytes] = []  # the constants, which lie at the start of TEXTS
        self.restarts: list[int | None] = []  # the lines of its RESTOREs, whose places are the first items of DATA
        self.counters = [""]  # of the FORs, by their numbers in frames

    def counter(self, name: str) -> int:
        if name not in self.counters:
            self.counters.append(name)
        return self.counters.index(name)


def note(code: Code, reason: Reason, detail: Value | None = None) -> None:
    """Say why the statement can't go on, unless something has already: what follows that works on rubbish."""
    with code.when(REASON.get(code).equals(Reason.NONE)):
        REASON.set(code, reason)
        if detail is not None:
            DETAIL.set(code, detail)


def give_up(code: Code, when: Value, reason: Reason = Reason.RARE, detail: Value | None = None) -> None:
    """For a routine. It gives 0, and its statement looks at REASON before it changes anything."""
    code.gives_up = True
    with code.when(when):
        note(code, reason, detail)
        code.give(0)
