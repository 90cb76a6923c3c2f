"""What the adapter is set to. Its ports, its memory and the monitor all work on this.

Rows and columns count from 0. `mode`, `palette`, `active` and `visible` are replaced when the mode
changes; `cursor` never is.
"""

from gwbasic.codepage import CodePage
from gwbasic.machine.clock import Clock
from gwbasic.machine.models import Model
from gwbasic.machine.video import modes
from gwbasic.machine.video.font import Font, rom_font
from gwbasic.machine.video.modes import KB, Mode
from gwbasic.machine.video.page import Page
from gwbasic.machine.video.palette import Palette


class Cursor:
    """`first` and `last` are scan lines, as LOCATE gives them."""

    def __init__(self) -> None:
        self.row = self.column = 0
        self.visible = False
        self.first, self.last = 7, 7
        self._moved: dict[tuple[int, int], tuple[int, int]] = {}  # from its own place, to where it is shown

    @property
    def shown_at(self) -> tuple[int, int]:
        """Its row and column, unless the adapter has been told others since it came there."""
        place = self.row, self.column
        if place not in self._moved:
            self._moved.clear()
        return self._moved.get(place, place)

    def show_at(self, row: int, column: int) -> None:
        self._moved = {(self.row, self.column): (row, column)}

    def lines(self, cell_height: int) -> range:
        """The scan lines it covers. Like the BIOS, this stretches a shape meant for cells of 8 lines."""
        if self.last < 8:
            return range(self.first * cell_height // 8, (self.last + 1) * cell_height // 8)
        return range(self.first, min(self.last + 1, cell_height))


class VideoState:
    def __init__(self, model: Model, mono: bool, video_memory: int | None, clock: Clock, codepage: CodePage) -> None:
        self.codepage = codepage
        self.mono = mono
        self.clock = clock
        self.cursor = Cursor()
        self._installed_memory = video_memory
        self.refit(model)

    def refit(self, model: Model) -> None:
        self.model = model
        self.screens = model.mono_screens if self.mono else model.screens
        self.monochrome = 10 in self.screens  # the monochrome display, not a colour picture in greys
        self.memory_size = (self._installed_memory or model.video_memory) * KB
        self.set_mode(self.find_mode(0, model.columns))

    def rom_font(self, height: int) -> Font:
        return rom_font(height, self.codepage)

    @property
    def text_font(self) -> Font:
        return self.loaded_font or self.rom_font(self.mode.cell_height)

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
        self.loaded_font: Font | None = None  # for text, in place of the ROM's
        self.start = 0  # how far the picture is moved up through memory, in the CRT controller's units
        self.hidden_cursors: dict[int, tuple[int, int]] = {}  # the BIOS's, on the pages that are not shown
        self._pages: dict[int, Page] = {}
        self.set_pages(0, 0)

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

    def cursor_on(self, page: int) -> tuple[int, int]:
        """The BIOS's row and column."""
        return self.cursor.shown_at if page == self.visible_number else self.hidden_cursors.get(page, (0, 0))

    def move_cursor_on(self, page: int, row: int, column: int) -> None:
        if page == self.visible_number:
            self.cursor.show_at(row, column)
        else:
            self.hidden_cursors[page] = row, column

    def set_pages(self, active: int, visible: int) -> None:
        self.active_number, self.visible_number = active, visible
        self.active, self.visible = self.page(active), self.page(visible)
