"""What all graphics statements share: the viewport, the coordinates, the last point and the colours.

`last` and `view` are in pixels of the whole screen, and fit 16 bits. `last` is a new tuple whenever a statement
names a point. In a text mode `view` is empty, so that no fast path needs to ask about the mode.
"""

from functools import lru_cache
from math import floor

from gwbasic.errors import illegal
from gwbasic.machine.computer import Machine
from gwbasic.numbers.single import add, cint
from gwbasic.runtime.graphics import raster
from gwbasic.runtime.graphics.raster import SOLID, Box
from gwbasic.runtime.graphics.window import Axis, WorldWindow

_NOWHERE = Box(0, 0, -1, -1)
# A pixel's width in 256ths of its height, as the original has it.
_ASPECTS = {(160, 200): 427, (320, 200): 213, (640, 200): 107, (640, 350): 187, (640, 400): 213, (640, 480): 256}
# Milliseconds on a 4.77 MHz PC.
_STROKE_COST = 1.0
_LINE_PIXEL_COST = 0.12
_FILL_ROW_COST = 0.5


def wrapped(number: int) -> int:
    """As a 16-bit register holds it."""
    return (number + 0x8000 & 0xFFFF) - 0x8000


@lru_cache(maxsize=16)  # a program may clip each shape with a VIEW of its own
def _axes(frame: Box, window: WorldWindow | None) -> tuple[Axis, Axis]:
    across, down = frame.right - frame.left, frame.bottom - frame.top
    shown = window or WorldWindow(0.0, 0.0, float(across), float(down))
    return Axis(shown.left, shown.right, across), Axis(shown.top, shown.bottom, down)


class Canvas:
    def __init__(self, machine: Machine) -> None:
        self.video = video = machine.video
        self.activity = machine.activity
        self.poll = machine.poll  # lets Break into a long statement
        self.last = 0, 0
        self.last_in_window = 0.0, 0.0
        self._mode_changed()
        video.mode_watchers.append(self._mode_changed)

    def _mode_changed(self) -> None:
        self.mode = mode = self.video.mode
        self.width = mode.width
        self.aspect = _ASPECTS.get((mode.width, mode.height), 256)
        self.screen = _NOWHERE if mode.is_text else Box(0, 0, mode.width - 1, mode.height - 1)
        self.foreground = self.video.first_attribute
        self.top_colour = mode.colours - 1
        self.reset()

    def reset(self) -> None:
        self.window: WorldWindow | None = None
        self.colour = self.foreground  # the last one drawn in, which DRAW goes on with
        self.set_view(None)

    def require_graphics(self) -> None:
        if self.screen is _NOWHERE:
            raise illegal("the screen is in text mode; choose a graphics mode first, with SCREEN 1 or the like")

    # ---- Coordinates

    def set_view(self, box: Box | None, is_relative: bool = False) -> None:
        """Draw only in the box, and count from its corner if it is relative."""
        self.has_view = box is not None
        self.view = box or self.screen
        self.frame = self.view if is_relative else self.screen  # what coordinates are counted in
        self.extent = self.frame  # what WINDOW is fitted to, and what has the centre
        self.recentre()

    def begin_view(self, box: Box, is_relative: bool) -> None:
        """As far as a VIEW gets that fails in its colours: drawing is clipped and moved, but nothing else knows."""
        self.view, self.frame = box, box if is_relative else self.screen
        self.is_plain &= not is_relative

    def recentre(self) -> None:
        left, top, right, bottom = self.extent
        self.draw_scale, self.draw_angle = 4, 0
        if self.screen is not _NOWHERE:
            self.last = (left + right + 1) // 2, (top + bottom + 1) // 2
        self.set_window(self.window)

    def set_window(self, window: WorldWindow | None) -> None:
        left, top, _, _ = self.frame
        self.axes = axes = _axes(self.extent, window)
        self.window = window
        self.is_plain = not (window or left or top or self.screen is _NOWHERE)  # coordinates are pixels of the screen
        if window:
            self.last_in_window = axes[0].from_pixel(self.last[0] - left), axes[1].from_pixel(self.last[1] - top)

    def move_to(self, point: tuple[bool, float, float]) -> tuple[int, int]:
        """Make this the last point, and give its pixel."""
        step, x, y = point
        if self.is_plain:
            if type(x) is int and type(y) is int:
                if -32768 <= x <= 32767 and -32768 <= y <= 32767:
                    self.last = last = (wrapped(self.last[0] + x), wrapped(self.last[1] + y)) if step else (x, y)
                    return last
            elif not step and 0 <= x < 32767 and 0 <= y < 32767:
                self.last = last = floor(x + 0.5), floor(y + 0.5)
                return last
        self.require_graphics()
        if self.window:
            x, y = float(x), float(y)
            if step:
                x, y = add(x, self.last_in_window[0]), add(y, self.last_in_window[1])
            self.last_in_window = x, y
            self.last = self.pixel_of(x, y)
            return self.last
        from_x, from_y = self.last if step else self.frame[:2]
        self.last = wrapped(from_x + cint(x)), wrapped(from_y + cint(y))
        return self.last

    def pixel_of(self, x: float, y: float) -> tuple[int, int]:
        column, row = (self.axes[0].to_pixel(x), self.axes[1].to_pixel(y)) if self.window else (cint(x), cint(y))
        return wrapped(column + self.frame.left), wrapped(row + self.frame.top)

    def in_view(self, x: int, y: int) -> bool:
        left, top, right, bottom = self.view
        return left <= x <= right and top <= y <= bottom

    # ---- Drawing

    def choose(self, colour: int | None) -> int:
        """Draw in this colour: the foreground if there is none, and the highest if it is too high."""
        self.colour = self.foreground if colour is None else colour if colour < self.top_colour else self.top_colour
        return self.colour

    def line(self, x1: int, y1: int, x2: int, y2: int, style: int = SOLID) -> int:
        """Returns the style as it goes on."""
        left, top, right, bottom = self.view
        if not (left <= x1 <= right and left <= x2 <= right and top <= y1 <= bottom and top <= y2 <= bottom):
            is_beside = (x1 < left and x2 < left) or (x1 > right and x2 > right)
            ends = None if is_beside else raster.clip(self.view, x1, y1, x2, y2)
            if ends is None:
                return style
            x1, y1, x2, y2 = ends
        self.activity.drawing += _STROKE_COST + _LINE_PIXEL_COST * (abs(x2 - x1) + abs(y2 - y1))
        return raster.line(self.video.active.pixels, self.width, x1, y1, x2, y2, self.colour, style)

    def outline(self, x1: int, y1: int, x2: int, y2: int, style: int = SOLID) -> None:
        for side in (x1, y2, x2, y2), (x1, y1, x2, y1), (x2, y1, x2, y2), (x1, y1, x1, y2):
            style = self.line(*side, style)

    def fill(self, x1: int, y1: int, x2: int, y2: int) -> None:
        left, top, right, bottom = self.view
        if x1 > x2:
            x1, x2 = x2, x1
        if y1 > y2:
            y1, y2 = y2, y1
        if x1 < left or x2 > right or y1 < top or y2 > bottom:
            x1, y1, x2, y2 = max(x1, left), max(y1, top), min(x2, right), min(y2, bottom)
        if x1 <= x2 and y1 <= y2:
            self.activity.drawing += _FILL_ROW_COST * (y2 - y1 + 1)
            raster.fill(self.video.active.pixels, self.width, (x1, y1, x2, y2), self.colour)

    def clear_view(self) -> None:
        raster.fill(self.video.active.pixels, self.width, self.view, 0)
        self.colour = self.foreground
        self.recentre()
