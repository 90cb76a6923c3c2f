"""INT 10h: modes, the cursor, characters and pixels.

The BIOS's cursor is where the adapter shows it. The tenant keeps its own place to print, which is not moved.
"""

from gwbasic.machine.computer import Machine
from gwbasic.machine.cpu.core import Core
from gwbasic.machine.services.service import Tenant, service
from gwbasic.machine.video.page import XOR_TEXT, Page

_BELL, _BACKSPACE, _LINE_FEED, _RETURN = 7, 8, 10, 13
_KEEP_PICTURE = 0x80  # added to a mode
_CURSOR_HIDDEN = 0x20
# What the BIOS took on a 4.77 MHz PC.
_CHARACTER_CYCLES, _PIXEL_CYCLES, _SCROLLED_CELL_CYCLES = 600, 300, 25


class Screen:
    def __init__(self, cpu: Core, machine: Machine, tenant: Tenant) -> None:
        self._cpu = cpu
        self._machine = machine
        self._video = machine.video
        self._tenant = tenant
        self._cursor, self._move_cursor = machine.video.cursor_on, machine.video.move_cursor_on

    # ---- Modes and pages

    @service(0x10, 0x00)
    def set_mode(self) -> None:
        """A mode that the adapter lacks is ignored."""
        video, number = self._video, self._cpu.al & ~_KEEP_PICTURE
        is_grey = number in (0, 2, 5)
        wanted = 7 if video.monochrome and number < 7 else number ^ 1 if is_grey else number
        for mode in (video.find_mode(screen, columns) for screen in video.screens for columns in (40, 80)):
            if mode.bios_number == wanted and video.page_count(mode):
                size = min(mode.page_size, 0x10000)
                kept = video.read(16 * mode.segment, size) if self._cpu.al & _KEEP_PICTURE else b""
                video.set_mode(mode, not is_grey)
                video.write(16 * mode.segment, kept)
                self._tenant.mode_changed()
                video.cursor.show_at(0, 0)
                return

    @service(0x10, 0x0F)
    def mode(self) -> None:
        cpu, video = self._cpu, self._video
        cpu.al, cpu.ah, cpu.bh = video.bios_mode, video.mode.columns, video.visible_number

    @service(0x10, 0x05)
    def show_page(self) -> None:
        video, number = self._video, self._cpu.al
        if number < video.page_count(video.mode):
            place = self._cursor(number)
            video.hidden_cursors[video.visible_number] = video.cursor.shown_at
            video.set_pages(video.active_number, number)
            self._move_cursor(number, *place)

    def _page_number(self) -> int:
        """The one that BH names."""
        return self._cpu.bh % self._video.page_count(self._video.mode)

    # ---- The cursor

    @service(0x10, 0x01)
    def set_cursor_shape(self) -> None:
        cpu, cursor = self._cpu, self._video.cursor
        cursor.visible = not cpu.ch & _CURSOR_HIDDEN
        if cursor.visible:
            cursor.first, cursor.last = cpu.ch & 31, cpu.cl & 31

    @service(0x10, 0x02)
    def set_cursor(self) -> None:
        self._move_cursor(self._page_number(), self._cpu.dh, self._cpu.dl)

    @service(0x10, 0x03)
    def cursor(self) -> None:
        cpu, cursor = self._cpu, self._video.cursor
        cpu.dh, cpu.dl = self._cursor(self._page_number())
        cpu.ch, cpu.cl = cursor.first | (0 if cursor.visible else _CURSOR_HIDDEN), cursor.last

    @service(0x10, 0x04)
    def light_pen(self) -> None:
        cpu, pen, mode = self._cpu, self._machine.pen, self._video.mode
        cpu.ah = pen.down
        if pen.down:
            x, y = pen.place
            cpu.dh, cpu.dl = int(y * mode.rows), int(x * mode.columns)
            cpu.ch, cpu.bx = int(y * mode.height), int(x * mode.width)

    # ---- Characters

    def _cell(self, page: int) -> int:
        row, column = self._cursor(page)
        return row * self._video.mode.columns + column

    def _put(self, number: int, character: int, attribute: int | None, count: int = 1) -> None:
        """At a page's cursor. With no attribute the cells keep theirs."""
        page, first = self._video.page(number), self._cell(number)
        if page.pixels and character >= 128:
            self._cpu.memory.flush()  # the glyph may be one that the routine has just made
        self._cpu.cycles += _CHARACTER_CYCLES
        for cell in range(first, min(first + count, len(page.chars))):
            page.chars[cell] = character
            if attribute is not None:
                page.attrs[cell] = attribute
            if page.pixels:
                page.draw_text(*divmod(cell, page.columns), bytes([character]), page.attrs[cell], self._video.font)

    def _ink(self, colour: int) -> int | None:
        """A colour that only a graphics mode heeds."""
        return None if self._video.mode.is_text else colour

    @service(0x10, 0x08)
    def read_character(self) -> None:
        video, number = self._video, self._page_number()
        page, cell = video.page(number), self._cell(number)
        if cell >= len(page.chars):
            self._cpu.ax = 0
        elif page.pixels:
            self._cpu.ax = video.char_at(*divmod(cell, page.columns))
        else:
            self._cpu.ax = page.attrs[cell] << 8 | page.chars[cell]

    @service(0x10, 0x09, 0x0A)
    def write_character(self) -> None:
        cpu = self._cpu
        self._put(self._page_number(), cpu.al, cpu.bl if cpu.ah == 0x09 else self._ink(cpu.bl), cpu.cx)

    @service(0x10, 0x0E)
    def teletype(self) -> None:
        self._type(self._video.visible_number, self._cpu.al, self._ink(self._cpu.bl))

    @service(0x10, 0x13)
    def write_string(self) -> None:
        cpu, page = self._cpu, self._page_number()
        before, stride = self._cursor(page), 2 if cpu.al & 2 else 1
        data = cpu.memory.read(cpu.es, cpu.bp, cpu.cx * stride)
        self._move_cursor(page, cpu.dh, cpu.dl)
        for at in range(0, len(data), stride):
            self._type(page, data[at], data[at + 1] if stride == 2 else cpu.bl)
        if not cpu.al & 1:
            self._move_cursor(page, *before)

    def type(self, text: bytes) -> None:
        """As DOS prints."""
        video = self._video
        for character in text:
            column = self._cursor(video.visible_number)[1]
            for each in b" " * (8 - column % 8) if character == ord("\t") else [character]:
                self._type(video.visible_number, each, self._ink(video.first_attribute))

    def _type(self, number: int, character: int, attribute: int | None) -> None:
        page, mode, (row, column) = self._video.page(number), self._video.mode, self._cursor(number)
        if character == _BELL:
            self._machine.sound.beep()
        elif character == _BACKSPACE:
            column = max(column - 1, 0)
        elif character == _RETURN:
            column = 0
        else:
            self._tenant.transcribe(bytes([character]))
            if character != _LINE_FEED:
                self._put(number, character, attribute)
                column += 1
            if character == _LINE_FEED or column >= mode.columns:
                row, column = row + 1, column if character == _LINE_FEED else 0
        if row >= mode.rows:
            row = mode.rows - 1
            page.scroll(0, row, 1, page.attrs[row * mode.columns + min(column, mode.columns - 1)])
        self._move_cursor(number, row, column)

    @service(0x10, 0x06, 0x07)
    def scroll(self) -> None:
        cpu, page, mode = self._cpu, self._video.visible, self._video.mode
        rows, columns = range(cpu.ch, min(cpu.dh + 1, mode.rows)), range(cpu.cl, min(cpu.dl + 1, mode.columns))
        cpu.cycles += _SCROLLED_CELL_CYCLES * len(rows) * len(columns)
        if cpu.ah == 0x07:
            rows = rows[::-1]
        sources = rows[cpu.al :] if cpu.al else range(0)
        for index, row in enumerate(rows):
            _copy_cells(page, row, sources[index] if index < len(sources) else None, columns, cpu.bh)

    # ---- Pixels

    def _pixel(self) -> tuple[bytearray, int | None]:
        cpu, mode = self._cpu, self._video.mode
        cpu.cycles += _PIXEL_CYCLES
        is_there = not mode.is_text and cpu.cx < mode.width and cpu.dx < mode.height
        return self._video.page(self._page_number()).pixels, cpu.dx * mode.width + cpu.cx if is_there else None

    @service(0x10, 0x0C)
    def write_pixel(self) -> None:
        (pixels, at), colour, colours = self._pixel(), self._cpu.al, self._video.mode.colours
        if at is not None:
            pixels[at] = colour % colours ^ (pixels[at] if colour & XOR_TEXT and colours < 256 else 0)

    @service(0x10, 0x0D)
    def read_pixel(self) -> None:
        pixels, at = self._pixel()
        self._cpu.al = 0 if at is None else pixels[at]


def _copy_cells(page: Page, row: int, source: int | None, columns: range, fill: int) -> None:
    """Some cells of a row become those of another row, or blank."""
    mode = page.mode
    planes = [(page.chars, 1, 1, 32), (page.attrs, 1, 1, fill)]
    if page.pixels:
        planes.append((page.pixels, 8, mode.cell_height, fill % mode.colours))
    for cells, across, down, blank in planes:
        stride, size = across * mode.columns, across * len(columns)
        for line in range(down):
            start = (row * down + line) * stride + across * columns.start
            if source is None:
                cells[start : start + size] = bytes([blank]) * size
            else:
                origin = start + (source - row) * down * stride
                cells[start : start + size] = cells[origin : origin + size]
