"""Code for the built-ins whose declarations name a primitive."""

from collections.abc import Callable

from gwbasic.compiler import ops
from gwbasic.compiler.ops import Relation
from gwbasic.compiler.wasm import conversions, devices, doubles, functions, singles, strings
from gwbasic.compiler.wasm.attempt import Attempt
from gwbasic.compiler.wasm.builder import FLOAT, LONG, QUAD, SHORT
from gwbasic.compiler.wasm.layout import DATUM, SEED, TIME
from gwbasic.compiler.wasm.operands import Operand, compare
from gwbasic.compiler.wasm.values import Value
from gwbasic.numbers import rnd
from gwbasic.numbers.types import Type
from gwbasic.runtime.catalogue import Primitive

Function = Callable[..., Value]

_OF_SINGLES: dict[Primitive, Function] = {
    Primitive.FLOOR: singles.floor,
    Primitive.TRUNCATE: singles.truncate,
    Primitive.ABSOLUTE: abs,
    Primitive.SQUARE_ROOT: functions.sqr,
    Primitive.SINE: functions.sin,
    Primitive.COSINE: functions.cos,
    Primitive.TANGENT: functions.tan,
    Primitive.ARCTANGENT: functions.atn,
    Primitive.EXPONENTIAL: functions.exp,
    Primitive.LOGARITHM: functions.log,
    Primitive.PIXEL: devices.colour_at,
    Primitive.SINGLE_BYTES: conversions.single_to_bytes,
}
_OF_DOUBLES: dict[Primitive, Function] = {
    Primitive.FLOOR: doubles.floor,
    Primitive.TRUNCATE: doubles.truncate,
    Primitive.ABSOLUTE: doubles.absolute,
}
_OF_WHOLES: dict[Primitive, Function] = {
    Primitive.FLOOR: lambda x: x,
    Primitive.TRUNCATE: lambda x: x,
    Primitive.ABSOLUTE: lambda x: (x < 0).choose(-x, x),
}
_OF_OTHERS: dict[Primitive, Function] = {
    Primitive.LENGTH: strings.length,
    Primitive.CODE: strings.first_byte,
    Primitive.CHARACTER: strings.character,
    Primitive.LEFT: strings.left,
    Primitive.RIGHT: strings.right,
    Primitive.MIDDLE: strings.middle,
    Primitive.BLANKS: lambda count: strings.repeated(count, ord(" ")),
    Primitive.HEXADECIMAL: conversions.hexadecimal,
    Primitive.OCTAL: conversions.octal,
    Primitive.INTEGER_BYTES: lambda x: conversions.to_bytes(SHORT, x),
    Primitive.DOUBLE_BYTES: lambda x: conversions.to_bytes(QUAD, x),
    Primitive.BYTES_INTEGER: conversions.integer_from_bytes,
    Primitive.BYTES_SINGLE: conversions.single_from_bytes,
    Primitive.BYTES_DOUBLE: conversions.double_from_bytes,
    Primitive.LOAD_BYTE: devices.peek,
    Primitive.STORE_BYTE: devices.poke,
}


def is_written_out(call: ops.Invoke) -> bool:
    given = [item.operand if isinstance(item, ops.Boxed) else item for item in call.arguments]
    types = [getattr(item, "type", None) for item in given]
    match call.builtin.primitive:
        case None | Primitive.CONVERT:
            return False
        case Primitive.PLOT:
            return isinstance(given[0], ops.Coordinates) and not given[0].relative
        case Primitive.OVERWRITE:
            return given[-1] == ops.Verbatim(False)
        case Primitive.PIXEL:
            return None not in types
        case Primitive.RESTART_DATA:
            return isinstance(given[0], ops.Verbatim)
        case Primitive.FIND:
            return types in ([Type.STRING, Type.STRING, None], [Type.INTEGER, Type.STRING, Type.STRING])
        case primitive if primitive in _OF_SINGLES:
            return Type.STRING not in types and (Type.DOUBLE not in types or primitive in _OF_DOUBLES)
    return True


def intrinsic(attempt: Attempt, call: ops.Invoke, given: list[Operand], is_boxed: bool) -> Value:
    """The result `is_boxed` if what takes it goes by its type."""
    primitive, code = call.builtin.primitive, attempt.code
    assert primitive
    values = [operand.value for operand in given]
    if primitive in _OF_WHOLES and given[0].is_whole:
        return _OF_WHOLES[primitive](*values)
    if primitive in _OF_DOUBLES and given[0].type is Type.DOUBLE:
        return _OF_DOUBLES[primitive](*values)
    if primitive in _OF_SINGLES:
        return _OF_SINGLES[primitive](*[operand.single() for operand in given])
    match primitive:
        case Primitive.SIGN:
            zero = Operand(code.constant(0), Type.INTEGER)
            return compare(Relation.MORE, given[0], zero).count() - compare(Relation.LESS, given[0], zero).count()
        case Primitive.RANDOM:
            return _random(attempt, given[0].single())
        case Primitive.FIND:
            return strings.find(*values) if len(values) == 3 else strings.find(1, *values)
        case Primitive.REPEAT:
            return strings.repeated(values[0], _byte(attempt, given[1]))
        case Primitive.TEXT:
            return _text(given[0])
        case Primitive.NUMBER:
            return (conversions.text_to_double if is_boxed else conversions.text_to_any_number)(*values)
        case Primitive.PLOT:
            colour = values[2] if len(values) > 2 else devices.NO_COLOUR
            return devices.plot(given[0].single(), given[1].single(), colour)
        case Primitive.DATUM:
            item = devices.datum(attempt.get(DATUM), call.type)
            attempt.check()
            attempt.set(DATUM, code.load(LONG, 4, item))
            return code.load(FLOAT if call.type is Type.SINGLE else QUAD, 8, item)
        case Primitive.CLOCK:
            return TIME.get(code)
        case Primitive.AROUND_DATUM | Primitive.KEY:  # a statement that looks for a key runs only while there is none
            return code.constant(0)
    return _OF_OTHERS[primitive](*values)


def _random(attempt: Attempt, x: Value) -> Value:
    before = attempt.get(SEED)
    is_plain = x.constant is not None and x.constant > 0
    start = before if is_plain else (x > 0.0).choose(before, singles.mantissa(x.bits()))
    seed = start * rnd.MULTIPLIER + rnd.INCREMENT & 0xFFFFFF
    if not is_plain:
        seed = singles.is_zero(x).choose(before, seed)
    attempt.set(SEED, seed)
    return seed.to_float() * 2.0**-24


def _byte(attempt: Attempt, character: Operand) -> Value:
    if character.type is Type.STRING:
        return strings.first_byte(character.value)
    number = character.rounded()
    attempt.give_up(~number.within(0, 255))
    return number


def _text(x: Operand) -> Value:
    if x.type is Type.INTEGER:
        return conversions.whole_to_text(x.value)
    return conversions.double_to_text(x.value) if x.type is Type.DOUBLE else conversions.single_to_text(x.single())
