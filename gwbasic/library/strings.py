"""The string functions, and the conversions between strings and numbers. Positions count from 1."""

from typing import Annotated

from gwbasic.errors import BasicError, Code, illegal, in_range
from gwbasic.numbers import double, single, types
from gwbasic.numbers.reading import read_number
from gwbasic.numbers.types import Type
from gwbasic.numbers.writing import number_text
from gwbasic.runtime.declare import (
    PURE,
    Byte,
    Integer,
    Number,
    Primitive,
    Quirk,
    Role,
    ScaledDouble,
    Single,
    String,
    Value,
    Within,
    Word,
    function,
    part,
)

Position = Annotated[Integer, Within(1, 255)]

CHARACTERS = [bytes((code,)) for code in range(256)]


def _first_bytes(name: str, data: bytes, count: int) -> bytes:
    if len(data) < count:
        raise illegal(f"{name} was given a string of length {len(data)}, but needs {count} or more")
    return data[:count]


class Strings:
    @function("LEN", PURE, cost=1, primitive=Primitive.LENGTH)
    def length(self, text: String) -> Byte:
        """LEN(text$)

        The number of characters in a string, from 0 to 255.

        > PRINT LEN("GW-BASIC")
         8
        """
        return len(text)

    @function("ASC", PURE, cost=1, primitive=Primitive.CODE)
    def code(self, text: String) -> Byte:
        """ASC(text$)

        The code of the first character. An empty string is an Illegal function call.

        > PRINT ASC("APPLE")
         65
        """
        if not text:
            raise illegal("ASC needs a character, but the string is empty")
        return text[0]

    @function("CHR$", PURE, cost=1.2, primitive=Primitive.CHARACTER, role=Role.RUN)
    def character(self, code: Byte) -> String:
        """CHR$(code)

        The character with this code, from 0 to 255, in the code page: 437, unless --codepage gives another.

        > PRINT CHR$(34); "HI"; CHR$(34)
        "HI"
        """
        return CHARACTERS[code]

    @function("LEFT$", PURE, cost=2, primitive=Primitive.LEFT, quirks=Quirk.COMMA_BEFORE_TYPE)
    def left(self, text: String, count: Byte) -> String:
        """LEFT$(text$, count)

        The first `count` characters of a string, or all of it if it is shorter.

        > PRINT LEFT$("BASIC", 3)
        BAS
        """
        return text[:count]

    @function("RIGHT$", PURE, cost=2, quirks=Quirk.COMMA_BEFORE_TYPE, primitive=Primitive.RIGHT)
    def right(self, text: String, count: Byte) -> String:
        """RIGHT$(text$, count)

        The last `count` characters of a string, or all of it if it is shorter.

        > PRINT RIGHT$("BASIC", 3)
        SIC
        """
        return text[-count:] if count else b""

    @function("MID$", PURE, cost=2.5, primitive=Primitive.MIDDLE, quirks=Quirk.COMMA_BEFORE_TYPE)
    def middle(self, text: String, start: Position, count: Byte = 255) -> String:
        """MID$(text$, start[, count])

        Up to `count` characters from position `start` on; without `count`, the rest of the string.

        > PRINT MID$("LUMPIES", 4, 3); " "; MID$("LUMPIES", 2)
        PIE UMPIES
        """
        return text[start - 1 : start - 1 + count]

    @part(PURE)
    def find_so_far(self, first: Value | None = None, second: String | None = None) -> None:
        if isinstance(first, bytes) and second is not None:
            raise BasicError(Code.SYNTAX_ERROR, "INSTR ends after its second string")

    @function("INSTR", PURE, cost=2, so_far=find_so_far, primitive=Primitive.FIND)
    def find(
        self, first: Annotated[Value, Within(1, 255)], second: String | None = None, third: String | None = None
    ) -> Byte:
        """INSTR([start,] text$, part$)

        The position of the first `part$` in `text$`, looking from `start` on; 0 if there is none.

        > PRINT INSTR("BANANA", "AN"); INSTR(3, "BANANA", "AN"); INSTR("BANANA", "X")
         2  4  0
        """
        if isinstance(first, bytes):
            if second is None or third is not None:
                raise BasicError(Code.SYNTAX_ERROR, "INSTR needs two strings, or a position and two strings")
            return first.find(second) + 1 if first else 0
        start = types.to_integer(first)
        if second is None or third is None:
            raise BasicError(Code.SYNTAX_ERROR, "INSTR needs two strings after the position to start at")
        return second.find(third, start - 1) + 1 if start <= len(second) else 0

    @function("SPACE$", PURE, cost=1.5, role=Role.RUN, primitive=Primitive.BLANKS)
    def spaces(self, count: Byte) -> String:
        """SPACE$(count)

        A string of `count` spaces.

        > PRINT "["; SPACE$(3); "]"
        [   ]
        """
        return b" " * count

    @function("STRING$", PURE, cost=2, role=Role.RUN, primitive=Primitive.REPEAT)
    def repeated(self, count: Byte, character: Value) -> String:
        """STRING$(count, code)
        STRING$(count, text$)

        One character `count` times: the one with this code, or the first of `text$`.

        > PRINT STRING$(3, 42); STRING$(4, "-=")
        ***----
        """
        if not isinstance(character, bytes):
            return CHARACTERS[in_range("STRING$'s code", types.to_integer(character), 0, 255)] * count
        return _first_bytes("STRING$", character, 1) * count

    @function("STR$", PURE, cost=4.5, primitive=Primitive.TEXT)
    def text_of(self, x: Number) -> String:
        """STR$(x)

        The number as PRINT shows it: it starts with a space or a minus sign.

        > PRINT "["; STR$(42); "]["; STR$(-.5); "]"
        [ 42][-.5]
        """
        return number_text(x)

    @function("VAL", PURE, soft=True, cost=6, primitive=Primitive.NUMBER)
    def value_of(self, text: String) -> Number:
        """VAL(text$)

        The number that a string starts with, or 0 if there is none. Spaces are skipped, and `&H` and `&O` work.

        > PRINT VAL(" 12.5 KG"); VAL("&HFF"); VAL("NONE")
         12.5  255  0
        """
        number, end = read_number(text, Type.DOUBLE)
        # The original takes these three codes for the start of a constant in a program, and loses the number.
        return number if text and not text.startswith((b"\x1c", b"\x1d", b"\x1f"), end) else 0

    @function("HEX$", PURE, cost=2, primitive=Primitive.HEXADECIMAL)
    def hexadecimal(self, x: Word) -> String:
        """HEX$(x)

        A whole number from -32768 to 65535 in hexadecimal. A negative one is in two's complement.

        > PRINT HEX$(255); " "; HEX$(-1)
        FF FFFF
        """
        return b"%X" % x

    @function("OCT$", PURE, cost=2, primitive=Primitive.OCTAL)
    def octal(self, x: Word) -> String:
        """OCT$(x)

        A whole number from -32768 to 65535 in octal.

        > PRINT OCT$(64)
        100
        """
        return b"%o" % x

    @function("MKI$", PURE, primitive=Primitive.INTEGER_BYTES)
    def integer_bytes(self, x: Integer) -> String:
        """MKI$(x)

        An integer as the 2 bytes that hold it, lowest first, for a field of a random file. CVI reverses it.

        > PRINT MKI$(&H4948)
        HI
        """
        return types.to_bytes(x)

    @function("MKS$", PURE, primitive=Primitive.SINGLE_BYTES)
    def single_bytes(self, x: Single) -> String:
        """MKS$(x)

        A single-precision number as its 4 bytes, in Microsoft Binary Format. CVS reverses it.

        > PRINT LEN(MKS$(1)); ASC(RIGHT$(MKS$(1), 1))
         4  129
        """
        return single.to_bytes(x)

    @function("MKD$", PURE, primitive=Primitive.DOUBLE_BYTES)
    def double_bytes(self, x: ScaledDouble) -> String:
        """MKD$(x)

        A double-precision number as its 8 bytes, in Microsoft Binary Format. CVD reverses it.

        > PRINT LEN(MKD$(1))
         8
        """
        return double.to_bytes(x)

    @function("CVI", PURE, primitive=Primitive.BYTES_INTEGER)
    def integer_from(self, data: String) -> Integer:
        """CVI(bytes$)

        The integer held in the first 2 bytes of a string.

        > PRINT CVI(MKI$(-300))
        -300
        """
        return int.from_bytes(_first_bytes("CVI", data, 2), "little", signed=True)

    @function("CVS", PURE, primitive=Primitive.BYTES_SINGLE)
    def single_from(self, data: String) -> Single:
        """CVS(bytes$)

        The single-precision number held in the first 4 bytes of a string.

        > PRINT CVS(MKS$(2.5))
         2.5
        """
        return single.from_bytes(_first_bytes("CVS", data, 4))

    @function("CVD", PURE, primitive=Primitive.BYTES_DOUBLE)
    def double_from(self, data: String) -> ScaledDouble:
        """CVD(bytes$)

        The double-precision number held in the first 8 bytes of a string.

        > PRINT CVD(MKD$(1# / 3))
         .3333333333333333
        """
        return double.from_bytes(_first_bytes("CVD", data, 8))
