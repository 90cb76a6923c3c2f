"""Turns a view into escape sequences, sending only what has changed. Every character in a view is printable."""

import os
from functools import lru_cache
from typing import NamedTuple

import blessed

from gwbasic.machine.video import RGB

# The PC's 16 colours, in the order of ANSI's.
_SIXTEEN = [
    (170, 85, 0) if number == 3 else tuple(170 * (number >> bit & 1) + 85 * (number >> 3) for bit in range(3))
    for number in range(16)
]
_FOREGROUND, _BACKGROUND = 30, 40


class Spot(NamedTuple):
    character: str
    ink: RGB
    paper: RGB
    blinking: bool = False


class View(NamedTuple):
    rows: list[list[Spot]]
    cursor: tuple[int, int] | None  # row and column


class Painter:
    def __init__(self, tty: blessed.Terminal) -> None:
        self._tty = tty
        self._colours = _colour_count()
        self._colour = lru_cache(maxsize=8192)(self._work_out_colour)
        self._shown: list[list[Spot]] = []
        self._shape: object = None
        tty.number_of_colors = 256
        tty.color_distance_algorithm = "rgb-weighted"

    def paint(self, view: View, size: tuple[int, int]) -> str:
        parts = ["\x1b[?25l"]
        if (shape := (size, len(view.rows), len(view.rows[0]))) != self._shape:
            self._shape, self._shown = shape, [[] for _ in view.rows]
            parts.append("\x1b[0m\x1b[2J")
        for number, (old, new) in enumerate(zip(self._shown, view.rows, strict=True)):
            if old != new:
                changed = [column for column, spot in enumerate(new) if not old or spot != old[column]]
                parts.append(_move(number, changed[0]) + self._text(new[changed[0] : changed[-1] + 1]))
        self._shown = view.rows
        if view.cursor:
            parts.append(_move(*view.cursor) + "\x1b[?25h")
        return "".join(parts)

    def _text(self, spots: list[Spot]) -> str:
        parts, last = [], None
        for character, ink, paper, blinking in spots:
            look = self._colour(ink, _FOREGROUND), self._colour(paper, _BACKGROUND), "5" if blinking else "25"
            if look != last:
                parts.append(f"\x1b[{';'.join(code for code in look if not last or code not in last)}m")
                last = look
            parts.append(character)
        return "".join(parts)

    def _work_out_colour(self, colour: RGB, layer: int) -> str:
        if self._colours > 256:
            return f"{layer + 8};2;{colour[0]};{colour[1]};{colour[2]}"
        if self._colours == 256:
            return f"{layer + 8};5;{self._tty.rgb_downconvert(*colour)}"
        nearest = min(range(16), key=lambda n: sum((a - b) ** 2 for a, b in zip(_SIXTEEN[n], colour, strict=True)))
        return str(layer + nearest % 8 + 60 * (nearest // 8))


def _move(row: int, column: int) -> str:
    return f"\x1b[{row + 1};{column + 1}H"


def _colour_count() -> int:
    kind = os.environ.get("TERM", "")
    if os.environ.get("COLORTERM") in ("truecolor", "24bit") or not kind or kind.endswith("direct"):
        return 1 << 24
    return 16 if kind.startswith(("linux", "vt", "ansi", "cons")) or kind in ("xterm", "screen", "rxvt") else 256
