"""What the visible page looks like. Changes are found by comparing with the last frame, so drawing pays nothing."""

from typing import NamedTuple, cast

from gwbasic.machine.video import bits
from gwbasic.machine.video.palette import RGB
from gwbasic.machine.video.state import VideoState

CURSOR_PERIOD = 16 / 60
BLINK_PERIOD = 32 / 60
_BLINK = 0x80
_UNDERLINED = 1


class Frame(NamedTuple):
    """`changed` is the scan lines that differ from the last frame's, all if a colour does, or None."""

    width: int
    height: int
    pixels: bytes
    palette: list[RGB]
    border: RGB
    changed: range | None


class Cell(NamedTuple):
    char: int
    foreground: RGB
    background: RGB
    blinking: bool


class Monitor:
    """Serves one mode, for one viewer."""

    def __init__(self, video: VideoState) -> None:
        self._video = video
        self._mode = video.mode
        self._last = Frame(video.mode.width, video.mode.height, b"", [], (0, 0, 0), None)
        self._palette_state: object = None
        self._picture_state: object = None
        self._rows: dict[tuple[object, ...], bytes] = {}

    def frame(self, now: float) -> Frame:
        video, last = self._video, self._last
        lit = now % BLINK_PERIOD < BLINK_PERIOD / 2
        pixels = self._picture(lit, now % CURSOR_PERIOD < CURSOR_PERIOD / 2)
        palette_state = video.palette.state(), video.monochrome and lit, video.shining
        if palette_state != self._palette_state:
            self._palette_state = palette_state
            palette = video.palette.colours(lit) if video.shining else [(0, 0, 0)] * 256
            last = last._replace(pixels=b"", palette=palette, border=video.palette.border_colour())
        self._last = last._replace(pixels=pixels, changed=self._difference(last.pixels, pixels))
        return self._last

    def cells(self) -> list[list[Cell]]:
        page, columns = self._video.visible, self._mode.columns
        palette = self._video.palette.colours(True)
        looks = {}
        for attribute in set(page.attrs):
            ink, paper, blinking = self._decode(attribute)
            looks[attribute] = palette[ink], palette[paper], blinking
        cells = [Cell(char, *looks[attribute]) for char, attribute in zip(page.chars, page.attrs, strict=True)]
        return [cells[start : start + columns] for start in range(0, len(cells), columns)]

    def _difference(self, old: bytes, new: bytes) -> range | None:
        if not old:
            return range(self._mode.height)
        if old == new:
            return None
        step = self._mode.cell_height
        size = step * self._mode.width
        rows = [at // size for at in range(0, len(new), size) if not old.startswith(new[at : at + size], at)]
        return range(rows[0] * step, (rows[-1] + 1) * step)

    def _picture(self, lit: bool, cursor_lit: bool) -> bytes:
        video, page, cursor = self._video, self._video.visible, self._video.cursor
        cursor_shown = cursor.visible and page is video.active and (cursor_lit or not self._mode.is_text)
        cursor_state = cursor_shown and (cursor.shown_at, cursor.first, cursor.last)
        content = (
            (page.chars, page.attrs, lit, video.blinking, video.loaded_font) if self._mode.is_text else (page.pixels,)
        )
        if (content, cursor_state, video.start) == self._picture_state:
            return self._last.pixels
        kept = tuple(bytes(part) if isinstance(part, bytearray) else part for part in content)
        self._picture_state = kept, cursor_state, video.start
        if not (self._mode.is_text or cursor_shown or video.start):  # a game's every frame, so it is copied just once
            return cast(bytes, kept[0])
        pixels = self._text_picture(lit) if self._mode.is_text else bytearray(page.pixels)
        if cursor_shown and cursor.shown_at[0] < self._mode.rows:
            self._draw_cursor(pixels)
        return bytes(self._panned(pixels) if video.start else pixels)

    def _panned(self, pixels: bytearray) -> bytearray:
        """The picture as it shows when the CRT controller starts further on in memory. It wraps round the page."""
        mode, width = self._mode, self._mode.width
        if mode.is_text:
            row_units, row_lines, unit_pixels = mode.columns, mode.cell_height, 8
        elif mode.segment == 0xB800:
            row_lines, unit_pixels = mode.page_size // 0x2000, 16 // mode.depth
            row_units = width // unit_pixels
        else:
            row_lines, unit_pixels = 1, 4 if mode.colours == 256 else 8
            row_units = width // unit_pixels
        rows, units = divmod(self._video.start, row_units)
        band, left = row_lines * width, units * unit_pixels
        top = rows * band % len(pixels)
        twice = pixels[top:] + pixels + pixels[:band]
        lines = range(0, len(pixels), width)
        return bytearray().join(twice[at + left : at + width] + twice[at + band : at + band + left] for at in lines)

    def _text_picture(self, lit: bool) -> bytearray:
        page, columns = self._video.visible, self._mode.columns
        known, self._rows = self._rows, {}
        picture = bytearray()
        for start in range(0, len(page.chars), columns):
            chars, attrs = bytes(page.chars[start : start + columns]), bytes(page.attrs[start : start + columns])
            key = chars, attrs, lit or max(attrs) < _BLINK, self._video.blinking, self._video.loaded_font
            self._rows[key] = known.get(key) or self._rows.get(key) or self._text_row(chars, attrs, lit)
            picture += self._rows[key]
        return picture

    def _text_row(self, chars: bytes, attrs: bytes, lit: bool) -> bytes:
        height = self._mode.cell_height
        inks, papers = {}, {}
        for attribute in set(attrs):
            ink, paper, blinking = self._decode(attribute)
            inks[attribute] = bytes([paper if blinking and not lit else ink]) * 8
            papers[attribute] = bytes([paper]) * 8
        bitmap = bytearray(self._video.text_font.bitmap(chars))
        if self._video.monochrome:
            for column, attribute in enumerate(attrs):
                if attribute & 7 == _UNDERLINED:
                    bitmap[column - len(attrs)] = 0xFF
        ink_line, paper_line = (b"".join(map(colours.__getitem__, attrs)) for colours in (inks, papers))
        return bits.select(bits.spread(bitmap, 0xFF), ink_line * height, paper_line * height)

    def _decode(self, attribute: int) -> tuple[int, int, bool]:
        """An attribute's ink and paper, and whether it blinks."""
        if not self._mode.is_text:
            return attribute & self._mode.colours - 1, 0, False
        blinking = self._video.blinking and attribute >= _BLINK
        ink, paper = attribute & 15, (attribute - _BLINK * blinking) >> 4
        if self._video.monochrome and attribute & 0x77 != 0x70:
            return (ink | 1 if attribute & 0x77 else 0), 0, blinking
        return ink, paper, blinking

    def _draw_cursor(self, pixels: bytearray) -> None:
        mode, cursor = self._mode, self._video.cursor
        row, column = cursor.shown_at
        column = min(column, mode.columns - 1)
        ink = self._decode(self._video.visible.attrs[row * mode.columns + column])[0]
        for line in cursor.lines(mode.cell_height) if mode.is_text else range(mode.cell_height):
            at = (row * mode.cell_height + line) * mode.width + 8 * column
            if mode.is_text:
                pixels[at : at + 8] = bytes([ink]) * 8
            else:
                pixels[at : at + 8] = bytes(pixel ^ min(mode.colours - 1, 15) for pixel in pixels[at : at + 8])
