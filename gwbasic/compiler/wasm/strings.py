"""Strings, by their descriptors, which `layout.py` describes. A new text goes at TEXT_END, and is never freed."""

from gwbasic.compiler.wasm.builder import BYTE, QUAD, Code, routine
from gwbasic.compiler.wasm.layout import CHARACTERS, TEXT_END, TEXTS, Reason, give_up
from gwbasic.compiler.wasm.values import I64, Value

_LONGEST = 255
_SLACK = 8  # texts are read and written eight bytes at a time


def length(text: Value) -> Value:
    return text & 255


def start(text: Value) -> Value:
    return text >> 8 & 0xFFFFFF


def is_literal(text: Value) -> Value:
    return text.not_below(1 << 32)


def descriptor(place: Value, count: Value | int) -> Value:
    return place << 8 | count


def _least(a: Value, b: Value) -> Value:
    return (a < b).choose(a, b)


def character(number: Value) -> Value:
    return descriptor(number + CHARACTERS, 1)


def left(text: Value, count: Value) -> Value:
    return descriptor(start(text), _least(count, length(text)))


def right(text: Value, count: Value) -> Value:
    count = _least(count, length(text))
    return descriptor(start(text) + length(text) - count, count)


def middle(text: Value, first: Value, count: Value) -> Value:
    skipped = _least(first - 1, length(text))
    return descriptor(start(text) + skipped, _least(count, length(text) - skipped))


def new_text(code: Code, count: Value | int) -> Value:
    place = TEXT_END.get(code)
    give_up(code, place + count > TEXTS.stop - _SLACK, Reason.FULL)
    TEXT_END.set(code, place + count)
    return place


def _copy(code: Code, target: Value, text: Value) -> None:
    """To the newest text, so it does no harm to write a little too much."""
    source, done = start(text), code.variable(0)
    with code.repeat() as end:
        code.store(QUAD, 0, code.load(QUAD, 0, source + done), target + done)
        done.set(done + 8)
        code.jump(end, done >= length(text))


@routine(I64, I64, gives=I64)
def join(code: Code, a: Value, b: Value) -> Value:
    """A text that is the newest grows where it is."""
    total, place = length(a) + length(b), start(a)
    give_up(code, total > _LONGEST)
    with code.when((place + length(a)).differs(TEXT_END.get(code))):
        place.set(new_text(code, length(a)))
        _copy(code, place, a)
    _copy(code, new_text(code, length(b)), b)
    return descriptor(place, total)


@routine(I64, I64, I64, gives=I64)
def overwritten(code: Code, text: Value, first: Value, part: Value) -> Value:
    """A text as long as this one, with as much of the part as fits from `first` on."""
    give_up(code, first > length(text))
    code.give(descriptor(start(text), length(text)), when=length(part).equals(0))
    place = new_text(code, length(text))
    _copy(code, place, text)
    source, target, count = start(part), place + first - 1, _least(length(part), length(text) - first + 1)
    with code.repeat() as end:
        count.set(count - 1)
        code.store(BYTE, 0, code.load(BYTE, 0, source + count), target + count)
        code.jump(end, count.equals(0))
    return descriptor(place, length(text))


@routine(I64, I64, gives=I64)
def repeated(code: Code, count: Value, byte: Value) -> Value:
    place = new_text(code, count)
    code.fill(place, byte, count)
    return descriptor(place, count)


def fitted(old: Value, text: Value, is_right: bool) -> Value:
    """The text, cut or padded to the old one's length."""
    size = length(old)
    first = _least(size - _least(length(text), size) + 1, size) if is_right else 1
    return overwritten(repeated(size, ord(" ")), first, text)


@routine(I64, gives=I64)
def first_byte(code: Code, text: Value) -> Value:
    give_up(code, length(text).equals(0))
    return code.load(BYTE, 0, start(text))


@routine(I64, I64, gives=I64)
def compare(code: Code, a: Value, b: Value) -> Value:
    """Negative, zero or positive."""
    one, other, count, index = start(a), start(b), _least(length(a), length(b)), code.variable(0)
    with code.repeat() as end:
        code.jump(end, index.equals(count))
        difference = code.load(BYTE, 0, one + index) - code.load(BYTE, 0, other + index)
        code.give(difference, when=difference.differs(0))
        index.set(index + 1)
    return length(a) - length(b)


@routine(I64, I64, I64, gives=I64)
def find(code: Code, first: Value, text: Value, part: Value) -> Value:
    """Where the part is, from `first` on and counting from 1; or 0."""
    code.give((first <= length(text)).choose(first, 0), when=length(part).equals(0))
    opening = code.load(BYTE, 0, start(part))
    with code.repeat() as end:
        code.jump(end, first + length(part) - 1 > length(text))
        place = start(text) + first - 1
        with code.when(code.load(BYTE, 0, place).equals(opening)):
            code.give(first, when=compare(descriptor(place, length(part)), part).equals(0))
        first.set(first + 1)
    return code.constant(0)
