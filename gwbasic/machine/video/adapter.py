"""The display adapter: its mode, pages and palette, and the BIOS's ways with text.

Rows and columns count from 0. `mode`, `palette`, `active` and `visible` are replaced when the mode
changes; `cursor` never is.
"""

from collections.abc import Callable
from os import PathLike
from typing import Protocol

from gwbasic import codepage
from gwbasic.machine.models import Model
from gwbasic.machine.video import bits, modes
from gwbasic.machine.video.font import Font, rom_font
from gwbasic.machine.video.memory import Memory
from gwbasic.machine.video.modes import KB, Mode
from gwbasic.machine.video.monitor import Cell, Frame, Monitor
from gwbasic.machine.video.page import BYTES, Page
from gwbasic.machine.video.palette import Palette
from gwbasic.machine.video.ports import Ports

_INKED = b"\0" + b"\1" * 255


class Clock(Protocol):
    def now(self) -> float: ...


class Cursor:
    """`first` and `last` are scan lines, as LOCATE gives them."""

    def __init__(self) -> None:
        self.row = self.column = 0
        self.visible = False
        self.first, self.last = 7, 7

    def lines(self, cell_height: int) -> range:
        """The scan lines it covers. Like the BIOS, this stretches a shape meant for cells of 8 lines."""
        if self.last < 8:
            return range(self.first * cell_height // 8, (self.last + 1) * cell_height // 8)
        return range(self.first, min(self.last + 1, cell_height))


class Video:
    ADDRESSES = Memory.ADDRESSES  # the ranges that read and write serve
    PORTS = Ports.NUMBERS  # those that inp and out serve
    STATUS_PORTS = Ports.STATUS  # those that tell the time, by the retrace

    def __init__(self, model: Model, mono: bool, video_memory: int | None, clock: Clock) -> None:
        self.mono = mono
        self.clock = clock
        self.cursor = Cursor()
        self.effort = 0.0  # milliseconds that a 4.77 MHz PC would have spent on the text and shapes so far
        self.read_memory: Callable[[int, int], bytes] = lambda address, count: bytes(count)  # for the user's font
        self.mode_watchers: list[Callable[[], None]] = []
        self._installed_memory = video_memory
        self.memory = Memory(self)
        self.ports = Ports(self)
        self.read, self.write = self.memory.read, self.memory.write
        self.inp, self.out = self.ports.inp, self.ports.out
        self.refit(model)

    def refit(self, model: Model) -> None:
        self.model = model
        self.screens = model.mono_screens if self.mono else model.screens
        self.monochrome = 10 in self.screens  # the monochrome display, not a colour picture in greys
        self.memory_size = (self._installed_memory or model.video_memory) * KB
        self.memory.reset()
        self.set_mode(self.find_mode(0, model.columns))

    # ---- Modes and pages

    def find_mode(self, number: int, text_columns: int) -> Mode:
        return modes.GRAPHICS[number] if number else modes.text_mode(self.model, text_columns, self.monochrome)

    def page_count(self, mode: Mode) -> int:
        return modes.page_count(mode, self.model, self.memory_size)

    def set_mode(self, mode: Mode, burst: bool = True) -> None:
        """Start a mode afresh, with blank pages and its first colours."""
        self.mode = mode
        self.burst = burst  # the colour signal, which only a television needs
        self.attribute = self.first_attribute
        self.palette = Palette(mode, self.monochrome, self.mono)
        self.blinking = True  # else an attribute's top bit brightens its background
        self.shining = True
        self.start = 0  # how far the picture is moved up through memory, in the CRT controller's units
        self._pages: dict[int, Page] = {}
        self._monitor = Monitor(self)
        self.set_pages(0, 0)
        self.memory.mode_changed()
        self.ports.mode_changed()
        for watcher in self.mode_watchers:
            watcher()

    @property
    def first_attribute(self) -> int:
        return 7 if self.mode.is_text else min(self.mode.colours - 1, 15)

    @property
    def bios_mode(self) -> int:
        """The BIOS numbers the first three modes apart when they have no colour signal."""
        number = self.mode.bios_number
        return number ^ 1 if number in (1, 3, 4) and not self.burst else number

    def page(self, number: int) -> Page:
        if number not in self._pages:
            self._pages[number] = Page(self.mode, self.first_attribute)
        return self._pages[number]

    def set_pages(self, active: int, visible: int) -> None:
        self.active_number, self.visible_number = active, visible
        self.active, self.visible = self.page(active), self.page(visible)

    # ---- Text on the active page

    @property
    def font(self) -> Font:
        """The glyphs that are drawn in a graphics mode."""
        return self.memory.user_font() if self.mode.cell_height == 8 else rom_font(self.mode.cell_height)

    def put_text(self, row: int, column: int, text: bytes, attribute: int) -> None:
        """Write text that fits in the row."""
        page = self.active
        start = row * page.columns + column
        end = start + len(text)
        page.chars[start:end] = text
        page.attrs[start:end] = BYTES[attribute] * len(text)
        if page.pixels and text:
            page.draw_text(
                row, column, text, attribute, rom_font(self.mode.cell_height) if text.isascii() else self.font
            )

    def scroll(self, top: int, bottom: int, by: int, attribute: int) -> None:
        """Move the rows from `top` to `bottom` up by `by`, or down if it is negative."""
        self.active.scroll(top, bottom, by, attribute)

    def clear_rows(self, top: int, bottom: int, attribute: int) -> None:
        self.active.scroll(top, bottom, bottom + 1 - top, attribute)

    def char_at(self, row: int, column: int) -> int:
        """In a graphics mode, the character whose glyph the cell holds: a space if it is blank or holds none."""
        page = self.active
        if not page.pixels:
            return page.chars[row * page.columns + column]
        return self.font.recognise(bits.pack(page.cell_pixels(row, column).translate(_INKED), 1)) or 32

    def attribute_at(self, row: int, column: int) -> int:
        """0 in a graphics mode."""
        page = self.active
        return 0 if page.pixels else page.attrs[row * page.columns + column]

    # ---- What the user sees

    def frame(self, now: float | None = None) -> Frame:
        """The picture; `now` times the blinking, by the machine's clock unless it is given."""
        return self._monitor.frame(self.clock.now() if now is None else now)

    def cells(self) -> list[list[Cell]]:
        """The visible page's text, row by row, in its colours."""
        return self._monitor.cells()

    def text(self) -> str:
        """The visible page's text, less any that has been drawn over."""
        page, columns = self.visible, self.mode.columns
        chars = page.chars
        if page.pixels:
            font = self.font
            chars = bytearray(char if char == 32 or page.is_legible(at, font) else 32 for at, char in enumerate(chars))
        text = "".join([codepage.GLYPHS[char] for char in chars.replace(b"\0", b" ")])
        return "\n".join(text[start : start + columns].rstrip() for start in range(0, len(text), columns))

    def save_png(self, path: str | PathLike[str]) -> None:
        from gwbasic.machine.video import png

        picture = png.encode(Monitor(self).frame(0))
        with open(path, "wb") as file:
            file.write(picture)
