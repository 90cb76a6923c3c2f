"""Variables and arrays. Names are in upper case and always end in their type's suffix.

A value is stored bare: an int, a float, a scaled int for a double, or bytes. Compiled code holds
a scalar's cell, an array's `items` and the strings' addresses directly, so none is ever replaced, only changed.
"""

import struct
from collections.abc import Iterator
from math import prod
from types import CellType
from typing import Any, NamedTuple

from gwbasic.errors import BasicError, Code, illegal
from gwbasic.numbers.types import Double, Type, Value, convert, from_bytes, mismatch, to_bytes
from gwbasic.runtime.strings import Descriptors, Literal, StringSpace

TYPES = {kind.suffix: kind for kind in Type}
EMPTY: dict[Type, Value] = {Type.INTEGER: 0, Type.SINGLE: 0.0, Type.DOUBLE: 0, Type.STRING: b""}


def marked(value: Any, kind: Type) -> Value:
    """A bare value as one that shows its type."""
    return Double(value) if kind is Type.DOUBLE else value


def function_variable(name: str) -> str:
    """The original keeps a function among the variables, with the top bit of its first letter set."""
    return chr(ord(name[0]) | 0x80) + name[1:]


def header_size(name: str) -> int:
    """Bytes before a variable's value: its type, two letters, a count and the other letters."""
    return 4 + max(0, len(name) - 3)


class Array:
    """An array, which exists once `bounds` is not empty. The first subscript varies fastest."""

    def __init__(self, name: str, owner: "Variables") -> None:
        self.name = name
        self.type = TYPES[name[-1]]
        self.bounds: tuple[int, ...] = ()
        self.base = 0
        self.items: list[Any] = []
        self.addresses: list[int] = []  # of a string array's texts
        self.reach = 0  # a lone subscript below this is its own index
        self._rows = self._columns = 0  # if it has two subscripts
        self._has_dim = False
        self._owner = owner

    @property
    def size(self) -> int:
        """Bytes that its elements take."""
        return len(self.items) * self.type

    @property
    def header_size(self) -> int:
        return header_size(self.name) + 3 + 2 * len(self.bounds)

    def dimension(self, bounds: tuple[int, ...]) -> None:
        owner = self._owner
        if self.bounds:
            raise BasicError(Code.DUPLICATE_DEFINITION, f"{self.name}() already has its size")
        base = owner.base or 0
        if min(bounds) < base:
            raise self._bad_subscript(min(bounds), f"the bound of {self.name}() is {min(bounds)}, below {base}")
        count = prod(bound + 1 - base for bound in bounds)
        if count * self.type > 0xFFFF:
            raise BasicError(Code.OUT_OF_MEMORY, f"{self.name}() would take {count * self.type} bytes")
        owner.grow(count * self.type + header_size(self.name) + 3 + 2 * len(bounds), f"{self.name}()")
        self.bounds, self.base, self._has_dim = bounds, base, True
        self.items[:] = [EMPTY[self.type]] * count
        if self.type is Type.STRING:
            self.addresses[:] = [0] * count
        self.reach = count if len(bounds) == 1 and not base else 0
        self._rows, self._columns = (bound + 1 - base for bound in bounds) if len(bounds) == 2 else (0, 0)
        owner.arrays[self.name] = self

    def erase(self) -> None:
        self._owner.shrink(self.header_size + self.size)
        self.bounds, self.reach, self._rows = (), 0, 0
        self.items.clear()
        self.addresses.clear()
        del self._owner.arrays[self.name]

    def reference(self, index: int) -> "Reference":
        return Reference(self._owner, self.name, self, index)

    def locate_pair(self, row: int, column: int) -> int:
        """As `locate`, in a fifth of the time."""
        down, across = row - self.base, column - self.base
        if 0 <= down < self._rows and 0 <= across < self._columns:
            return down + across * self._rows
        return self.locate(row, column)

    def locate(self, *subscripts: int) -> int:
        """An element's index in `items`. An array used before DIM gets the bound 10."""
        if len(subscripts) != len(self.bounds):
            if self.bounds:
                reason = f"the number of subscripts of {self.name}() is {len(self.bounds)}, not {len(subscripts)}"
                raise BasicError(Code.SUBSCRIPT_OUT_OF_RANGE, reason)
            if min(subscripts) < 0:
                raise self._bad_subscript(min(subscripts), f"a subscript of {self.name}() is negative")
            if len(subscripts) > 4:
                raise BasicError(Code.SUBSCRIPT_OUT_OF_RANGE, f"{self.name}() is too large to do without a DIM")
            if self._owner.base and min(subscripts) == 0:
                raise BasicError(Code.SUBSCRIPT_OUT_OF_RANGE, f"with OPTION BASE 1, {self.name}() has no element 0")
            self.dimension((10,) * len(subscripts))
            self._has_dim = False
        index, stride, base = 0, 1, self.base
        for subscript, bound in zip(subscripts, self.bounds, strict=False):
            if not base <= subscript <= bound:
                shown = f"in {self.name}({','.join(map(str, subscripts))}) the subscript"
                # The original reads every subscript before it compares any with its bound.
                for other in subscripts:
                    if not 0 <= other <= 32767:
                        raise self._bad_subscript(other, f"{shown} {other} is negative, or too large for any array")
                reason = f"{shown} {subscript} is outside {base} to {bound}"
                raise self._bad_subscript(subscript, reason if self._has_dim else f"{reason}, since it has no DIM")
            index += (subscript - base) * stride
            stride *= bound + 1 - base
        return index

    @staticmethod
    def _bad_subscript(subscript: int, reason: str) -> BasicError:
        if not -32768 <= subscript <= 32767:
            return BasicError(Code.OVERFLOW, reason)
        return illegal(reason) if subscript < 0 else BasicError(Code.SUBSCRIPT_OUT_OF_RANGE, reason)

    def read_bytes(self, start: int, count: int) -> bytes:
        """Up to `count` bytes of a numeric array's memory, from byte `start`."""
        first, skip = divmod(start, self.type)
        items = self.items[first : -(-(start + count) // self.type)]
        if self.type is Type.INTEGER:
            data = struct.pack(f"<{len(items)}h", *items)
        else:
            data = b"".join([to_bytes(Double(item) if self.type is Type.DOUBLE else item) for item in items])
        return data[skip : skip + count]

    def write_bytes(self, start: int, data: bytes) -> None:
        """Change a numeric array's memory from byte `start`; `data` must fit."""
        size = int(self.type)
        first, skip = divmod(start, size)
        end = start + len(data)
        data = self.read_bytes(start - skip, skip) + data + self.read_bytes(end, -end % size)
        count = len(data) // size
        if self.type is Type.INTEGER:
            self.items[first : first + count] = struct.unpack(f"<{count}h", data)
        else:
            self.items[first : first + count] = [from_bytes(data[at : at + size]) for at in range(0, len(data), size)]


class Reference:
    """A scalar, or element `index` of `array`. Two references to one place are equal."""

    def __init__(self, owner: "Variables", name: str, array: Array | None = None, index: int = 0) -> None:
        self.owner = owner
        self.name = name
        self.type = TYPES[name[-1]]
        self.array = array
        self.index = index
        self._cell = None if array else owner.cell(name)
        self._addresses = array.addresses if array else owner.address(name)

    def get(self) -> Value:
        if self._cell is not None:
            return marked(self._cell.cell_contents, self.type)
        assert self.array is not None
        items = self.array.items
        return marked(items[self.index] if self.index < len(items) else EMPTY[self.type], self.type)

    def set(self, value: Value) -> None:
        """Assign, converting as LET does. An element whose array has been erased is left alone."""
        value = convert(value, self.type)
        if isinstance(value, bytes) and not isinstance(value, Literal):
            self.point(value, self.owner.strings.allocate(value))
        else:
            self._store(value)

    def with_own_text(self) -> "Reference":
        """Itself, once a literal that it holds has been copied to string space."""
        if isinstance(text := self.get(), Literal) and text:
            self.set(bytes(text))
        return self

    @property
    def address(self) -> int:
        """Of a string's text."""
        return self._addresses[self.index] if self.index < len(self._addresses) else 0

    def point(self, text: bytes, address: int) -> None:
        """Give a string variable a text that already has its place."""
        self._store(text)
        if self.index < len(self._addresses):
            self._addresses[self.index] = address

    def _store(self, value: Value) -> None:
        if self._cell is not None:
            self._cell.cell_contents = value
        elif self.array is not None and self.index < len(self.array.items):
            self.array.items[self.index] = value

    def _place(self) -> tuple[str, bool, int]:
        return self.name, self.array is None, self.index

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Reference) and self._place() == other._place()

    def __hash__(self) -> int:
        return hash(self._place())


def text_of(variable: Reference) -> bytes:
    text = variable.get()
    if not isinstance(text, bytes):
        raise mismatch(Type.STRING)
    return text


class Definition(NamedTuple):
    """What DEF FN keeps. The formula is `body` from `start` on, and is not read before the function is called."""

    parameters: tuple[str, ...]
    body: bytes
    start: int
    line: int  # an index into the program's lines


class Variables:
    """`scalars` and `arrays` hold those that exist, in the order in which the original lays them out."""

    def __init__(self) -> None:
        self.scalars: dict[str, CellType] = {}
        self.arrays: dict[str, Array] = {}
        self.default_types = [Type.SINGLE] * 26
        self.functions: dict[str, Definition] = {}
        self.clearings = 0
        self.revision = 0  # moves on whenever names may have changed their meaning
        self.layout_version = 0  # moves on whenever a variable comes or goes
        self.base: int | None = None  # as set by OPTION BASE
        self.base_is_final = False
        self.strings = StringSpace(lambda: (descriptors for _, _, descriptors in self.string_variables()))
        self._taken = 0  # bytes, by the scalars and arrays
        self._addresses: dict[str, list[int]] = {}
        self._cells: dict[str, CellType] = {}
        self._arrays: dict[str, Array] = {}
        self.lay_out(0, 60300)

    def lay_out(self, start: int, top: int) -> None:
        """The variables begin at `start`, and string space, which is now empty, has its highest byte at `top`."""
        self.strings.top = self.strings.bottom = top + 1
        self.strings.set_floor(start + self._taken + 1)

    def full_name(self, name: str) -> str:
        """A name with its suffix."""
        if name[-1] in TYPES:
            return str(name)
        return name + self.default_types[(ord(name[0]) - ord("A")) % 26].suffix

    def set_default_type(self, first: str, last: str, kind: Type) -> None:
        """For the names that start with these letters, or one between."""
        self.revision += 1
        for letter in range(ord(first), ord(last) + 1):
            self.default_types[letter - ord("A")] = kind

    def cell(self, name: str) -> CellType:
        """Where a scalar's value is. Reading one does not make it exist."""
        if name not in self._cells:
            self._cells[name] = CellType(EMPTY[TYPES[name[-1]]])
        return self._cells[name]

    def address(self, name: str) -> list[int]:
        """Where the address of a scalar's text is, as a list of one."""
        return self._addresses.setdefault(name, [0])

    def create(self, name: str) -> CellType:
        if name not in self.scalars:
            self.grow(header_size(name) + TYPES[name[-1]], name)
            self.scalars[name] = self.cell(name)
        return self.scalars[name]

    def array(self, name: str) -> Array:
        if name not in self._arrays:
            self._arrays[name] = Array(name, self)
        return self._arrays[name]

    def reference(self, name: str, *subscripts: int) -> Reference:
        name = self.full_name(name)
        if not subscripts:
            return Reference(self, name)
        array = self.array(name)
        return array.reference(array.locate(*subscripts))

    def string_variables(self) -> Iterator[tuple[str, Array | None, Descriptors]]:
        """Each string scalar, and each string array."""
        for name, cell in self.scalars.items():
            if name[-1] == "$":
                yield name, None, ((cell.cell_contents,), self.address(name))
        for name, array in self.arrays.items():
            if array.addresses:
                yield name, array, (array.items, array.addresses)

    @property
    def scalar_bytes(self) -> int:
        return sum(header_size(name) + TYPES[name[-1]] for name in self.scalars)

    @property
    def room(self) -> int:
        """The bytes that are free, as FRE counts them."""
        return max(self.strings.free, 0)

    def grow(self, size: int, what: str) -> None:
        """Take this many bytes for a new variable."""
        if size > self.room:
            self.strings.collect()
        if size > self.room:
            raise BasicError(Code.OUT_OF_MEMORY, f"{what} needs {size} bytes, and {self.room} are free")
        self.shrink(-size)

    def shrink(self, size: int) -> None:
        self._taken -= size
        self.strings.set_floor(self.strings.floor - size)
        self.layout_version += 1

    def clear(self) -> None:
        for name, cell in self._cells.items():
            cell.cell_contents = EMPTY[TYPES[name[-1]]]
        for array in list(self.arrays.values()):
            array.erase()
        for address in self._addresses.values():
            address[0] = 0
        self.shrink(self._taken)
        self.strings.bottom = self.strings.top
        self.scalars.clear()
        self.functions.clear()
        self.default_types = [Type.SINGLE] * 26
        self.base, self.base_is_final = None, False
        self.clearings += 1
        self.revision += 1
