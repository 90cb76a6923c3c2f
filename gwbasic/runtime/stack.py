"""The control stack, on which FOR, WHILE and GOSUB nest in any order, as in the original.

It is a chain of tuples, since compiled code builds and reads those fastest:

    FOR     (parent, key, depth, limit, step, name)
    WHILE   (parent, key, depth)
    GOSUB   (parent, key, depth)
    event   (parent, EVENT, depth, position to return to, what to call on returning)

A loop's key is 0 or more and names its NEXT or WEND. A GOSUB's is negative and names where it returns to.
A whole limit or step may be an int, whatever the counter's type. Only this module and compiled code
know that layout; `view` shows it to others.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from gwbasic.errors import BasicError, Code

Frame = tuple[Any, ...]

EMPTY: Frame = (None, -1, 0)
EVENT = -2
DEEPEST = 10000


class ForFrame(NamedTuple):
    closer: int  # the position of its NEXT
    limit: float
    step: float
    counter: str


class WhileFrame(NamedTuple):
    closer: int  # the position of its WEND


class CallFrame(NamedTuple):
    back: int  # the position that RETURN goes to
    is_event: bool  # an event's trap made the call, not a GOSUB


def loop_key(closer: int, integer_counter: bool = False) -> int:
    return closer * 2 + integer_counter


def call_key(back: int) -> int:
    return -3 - back


def too_deep() -> BasicError:
    return BasicError(Code.OUT_OF_MEMORY, f"GOSUBs and loops are {DEEPEST} deep: is a RETURN missing?")


def without_loop(top: Frame, key: int) -> Frame:
    """Starting a loop again forgets its earlier run, and all that began inside that."""
    frame = top
    while frame[1] >= 0:
        if frame[1] == key:
            return frame[0]  # type: ignore[no-any-return]
        frame = frame[0]
    return top


def simplest(number: float) -> float:
    return int(number) if number.is_integer() else number


def find_for(top: Frame, key: int, name: str | None) -> Frame:
    """NEXT takes the latest FOR, or the latest with the variable it names, and that must be its own."""
    while top[1] >= 0:
        if len(top) > 3 and name in (None, top[5]):
            if top[1] == key:
                return top
            raise BasicError(Code.NEXT_WITHOUT_FOR, f"the loop over {top[5]} that is running ends at another NEXT")
        top = top[0]
    raise BasicError(Code.NEXT_WITHOUT_FOR, "the FOR of this NEXT is not running")


def latest_for(top: Frame) -> Frame:
    """The frame that a bare NEXT takes, or EMPTY."""
    while top[1] >= 0:
        if len(top) > 3:
            return top
        top = top[0]
    return EMPTY


def find_while(top: Frame, key: int) -> Frame:
    while top[1] >= 0:
        if top[1] == key:
            return top
        top = top[0]
    raise BasicError(Code.WEND_WITHOUT_WHILE, "the WHILE of this WEND is not running")


def enter_while(top: Frame, key: int) -> Frame:
    parent = without_loop(top, key)
    return parent, key, parent[2] + 1


def find_call(top: Frame) -> Frame:
    while top[1] >= 0:
        top = top[0]
    return top


def returned(top: Frame) -> tuple[Frame, int]:
    """The stack after RETURN, and where the program goes on."""
    frame = find_call(top)
    if frame is EMPTY:
        raise BasicError(Code.RETURN_WITHOUT_GOSUB, "no GOSUB is running: did the program fall into a subroutine?")
    if frame[1] == EVENT:
        frame[4]()
        return frame[0], frame[3]
    return frame[0], -3 - frame[1]


def depth(top: Frame) -> int:
    count: int = top[2]
    return count


def innermost(top: Frame) -> int:
    """The key of the latest loop or GOSUB."""
    key: int = top[1]
    return key


def return_points(top: Frame, most: int) -> list[int]:
    """Of the latest GOSUBs, as far as any event's frame."""
    backs: list[int] = []
    while len(backs) < most and (top := find_call(top))[1] < EVENT:
        backs.append(-3 - top[1])
        top = top[0]
    return backs


def below(top: Frame) -> Frame:
    parent: Frame = top[0]
    return parent


def for_values(top: Frame) -> tuple[float, float, str] | None:
    """The limit, step and counter of a FOR's frame. It must not be an event's."""
    return top[3:] or None


def pushed(top: Frame, key: int, values: tuple[float, float, str] | None) -> Frame:
    return top, key, depth(top) + 1, *(values or ())


def enter_event(top: Frame, back: int, on_return: Callable[[], None]) -> Frame:
    if depth(top) > DEEPEST:
        raise too_deep()
    return top, EVENT, depth(top) + 1, back, on_return


def fractional_counters(top: Frame) -> list[str]:
    """The variables of the running FORs whose steps are not whole."""
    return [entry.counter for entry in view(top) if isinstance(entry, ForFrame) and isinstance(entry.step, float)]


def view(top: Frame) -> list[ForFrame | WhileFrame | CallFrame]:
    """The stack with names for its fields, innermost first."""
    return [readable(frame) for frame in frames(top)]


def readable(frame: Frame) -> ForFrame | WhileFrame | CallFrame:
    _parent, key, _depth, *rest = frame
    if key == EVENT:
        return CallFrame(rest[0], is_event=True)
    if key < 0:
        return CallFrame(-3 - key, is_event=False)
    return ForFrame(key // 2, *rest) if rest else WhileFrame(key // 2)


def frames(top: Frame) -> list[Frame]:
    found = []
    while top is not EMPTY:
        found.append(top)
        top = top[0]
    return found
