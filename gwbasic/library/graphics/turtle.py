"""DRAW.

The pen keeps 256ths of a pixel, so that turned lines don't drift. They last for as long as the canvas's last point
is the very one that DRAW left. A string that names no variable is read only once.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import floor

from gwbasic.library.graphics.paint import flood_with_colour
from gwbasic.library.graphics.views import Views
from gwbasic.library.macro import Macro
from gwbasic.machine.computer import Machine
from gwbasic.numbers.functions import cos, sin
from gwbasic.numbers.single import add, divide, multiply
from gwbasic.runtime.declare import STATE, VARIABLES, Role, String, statement
from gwbasic.runtime.graphics.canvas import Canvas, wrapped
from gwbasic.runtime.memory.layout import VariableLayout
from gwbasic.runtime.variables import Variables

Command = tuple[str, int, int]  # "+" is any relative move, and "T" any angle

_STRAIGHT = {"U": (0, -1), "D": (0, 1), "L": (-1, 0), "R": (1, 0)}
_DIRECTIONS = _STRAIGHT | {"E": (1, -1), "F": (1, 1), "G": (-1, 1), "H": (-1, -1)}
_RADIANS_IN_A_DEGREE = 0x8EFA35 / 2**29
_MIDDLE = 128  # of a pixel
_MOST_KEPT = 512  # strings
_LARGEST_WRITTEN = 9999  # the original reads a fifth digit only at the end of the string
# Milliseconds on a 4.77 MHz PC. A line's cost is the canvas's, and an angle takes a sine and a cosine.
_COMMAND_COST, _ANGLE_COST, _TURNED_MOVE_COST, _FLOOD_COST = 1.0, 30.0, 3.6, 80.0


def _number(macro: Macro, what: str, low: int = -0x8000, high: int = 0x7FFF) -> int:
    is_written_out = macro.peek().isdigit()
    number = macro.required(what, low, high)
    if is_written_out and not 0 <= number <= _LARGEST_WRITTEN and macro.peek():
        raise macro.error(f"{what} is over {_LARGEST_WRITTEN}")
    return number


def _pair(macro: Macro, letter: str) -> tuple[int, int]:
    first = _number(macro, letter)
    if not macro.accept(","):
        raise macro.error(f"{letter} needs two numbers, with a comma between")
    return first, _number(macro, letter)


def _commands(macro: Macro) -> Iterator[Command]:
    while letter := macro.command():
        if letter in _DIRECTIONS:
            distance = _number(macro, letter) if macro.peek() and not macro.peek().isalpha() else 1
            across, down = _DIRECTIONS[letter]
            yield "+", across * distance, down * distance
        elif letter == "M":
            yield "+" if macro.peek() in ("+", "-") else "M", *_pair(macro, letter)
        elif letter in "BN":
            yield letter, 0, 0
        elif letter == "P":
            yield letter, *_pair(macro, letter)
        elif letter == "C":
            yield letter, _number(macro, "the colour C"), 0
        elif letter == "S":
            yield letter, _number(macro, "the scale S", 1, 255), 0
        elif letter == "A":
            yield "T", 90 * _number(macro, "the angle A", 0, 3), 0
        elif letter == "T" and macro.accept("A"):
            angle = _number(macro, "the angle TA", -360, 360)
            yield "T", angle + 360 if angle < 0 else angle, 0
        else:
            raise macro.error(f"{letter} is not one of DRAW's commands")


@lru_cache(maxsize=1024)
def _turning(degrees: int, aspect: int) -> tuple[float, float, float]:
    """What a move keeps of itself, what its x adds to y, and what its y adds to x."""
    angle = multiply(_RADIANS_IN_A_DEGREE, float(degrees))
    sine = sin(angle)
    return cos(angle), -multiply(aspect / 256, sine), divide(sine, aspect / 256)


def _in_256ths(length: float) -> int:
    return floor(add(0.5, 256 * length))


class Turtle:
    def __init__(self, canvas: Canvas, variables: Variables, layout: VariableLayout, machine: Machine) -> None:
        self._canvas = canvas
        self._machine = machine
        self._variables = variables
        self._layout = layout
        self._known: dict[bytes, list[Command]] = {}
        self._left_at: tuple[int, int] | None = None
        self._fractions = _MIDDLE, _MIDDLE

    @statement("DRAW", STATE | VARIABLES, cost=0.3, role=Role.FIGURE, so_far=Views.need_graphics)
    def draw(self, text: String) -> None:
        """DRAW commands$

        Moves a pen from the last point. U, D, L, R, E, F, G and H go in eight directions by a number of pixels;
        M x,y goes to a point, or by that much if x has a sign. B before a move lifts the pen, and N returns after it.
        C n is the colour, S n the scale in quarters, A n the angle in right angles and TA n in degrees; P c,b paints.
        A number may be `=name;`, and `X name$;` draws another string.

        > SCREEN 1: DRAW "BM100,100 C2 R20 D20 L20 U20": PRINT POINT(120, 110)
         2
        """
        self._canvas.require_graphics()
        self._obey(iter(self._known[text]) if text in self._known else self._read(text))

    def _read(self, text: bytes) -> Iterator[Command]:
        is_fixed = b"=" not in text and b"X" not in text.upper()
        commands = []
        for command in _commands(Macro(text, self._variables, self._layout, self._machine)):
            yield command
            if is_fixed:
                commands.append(command)
        if is_fixed:
            if len(self._known) >= _MOST_KEPT:
                self._known.clear()
            self._known[text] = commands

    def _obey(self, commands: Iterator[Command]) -> None:
        canvas, activity = self._canvas, self._machine.activity
        lifted = returning = False
        for kind, a, b in commands:
            if kind in "+M":
                x, y = canvas.last
                end, fractions = self._step(a, b) if kind == "+" else ((a, b), (_MIDDLE, _MIDDLE))
                if lifted:
                    activity.drawing += _COMMAND_COST
                else:
                    canvas.line(end[0], end[1], x, y)
                if not returning:
                    canvas.last = self._left_at = end
                    self._fractions = fractions
                lifted = returning = False
            elif kind == "B":
                lifted = True
            elif kind == "N":
                returning = True
            elif kind == "C":
                canvas.choose(a & 0xFF)
                activity.drawing += _COMMAND_COST
            elif kind == "S":
                canvas.draw_scale = a
                activity.drawing += _COMMAND_COST
            elif kind == "T":
                canvas.draw_angle = a
                activity.drawing += _ANGLE_COST
            else:
                canvas.choose(a & 0xFF)
                flood_with_colour(canvas, *canvas.last, b & 0xFF)
                activity.drawing += _FLOOD_COST

    def _step(self, across: int, down: int) -> tuple[tuple[int, int], tuple[int, int]]:
        """Where a relative move ends: its pixel, and the 256ths."""
        canvas = self._canvas
        x, y = canvas.last
        fractions = self._fractions if canvas.last is self._left_at else (_MIDDLE, _MIDDLE)
        if canvas.draw_scale != 4:
            across, down = int(wrapped(across * canvas.draw_scale) / 4), int(wrapped(down * canvas.draw_scale) / 4)
        if canvas.draw_angle:
            canvas.activity.drawing += _TURNED_MOVE_COST
            kept, x_to_y, y_to_x = _turning(canvas.draw_angle, canvas.aspect)
            fine_x = _in_256ths(add(multiply(kept, float(across)), multiply(y_to_x, float(down)))) + fractions[0]
            fine_y = _in_256ths(add(multiply(kept, float(down)), multiply(x_to_y, float(across)))) + fractions[1]
            across, down, fractions = fine_x >> 8, fine_y >> 8, (fine_x & 0xFF, fine_y & 0xFF)
        return (wrapped(x + across), wrapped(y + down)), fractions
