"""A page of the screen. Its buffers are changed in place and keep their lengths, so they may be held on to."""

from functools import cached_property, lru_cache

from gwbasic.machine.video import bits
from gwbasic.machine.video.font import Font
from gwbasic.machine.video.modes import Mode

BYTES = [bytearray((value,)) for value in range(256)]
XOR_TEXT = 0x80  # in a colour, below 256 of them: the BIOS draws the glyph over what is there


def _as_strips(pixels: bits.Bytes | memoryview) -> memoryview:
    """Eight pixels to an item, so that one assignment with a step draws a whole glyph."""
    return memoryview(pixels).cast("Q")


@lru_cache(maxsize=64)
def _glyphs(font: Font, ink: int) -> list[memoryview]:
    strips = _as_strips(bits.spread(font.data, ink))
    return [strips[start : start + font.height] for start in range(0, len(strips), font.height)]


class Page:
    """`chars` and `attrs` are the text cells; in a graphics mode they only recall what was printed."""

    def __init__(self, mode: Mode, attribute: int) -> None:
        self.mode = mode
        self.columns = mode.columns
        self.chars = bytearray(b" " * (mode.columns * mode.rows))
        self.attrs = bytearray([attribute]) * len(self.chars)
        self.pixels = bytearray(0 if mode.is_text else mode.width * mode.height)
        self.wraps = bytearray(mode.rows)  # for the console: how each row goes on in the next, or 0
        self._row_pixels = len(self.pixels) // mode.rows
        self._strips = _as_strips(self.pixels)
        self._movable_pixels = memoryview(self.pixels)  # its slices are not copies

    def copy(self, source: "Page") -> None:
        self.chars[:] = source.chars
        self.attrs[:] = source.attrs
        self.pixels[:] = source.pixels
        self.wraps[:] = source.wraps

    def draw_text(self, row: int, column: int, text: bytes, colour: int, font: Font) -> None:
        strips, stride = self._strips, self.columns
        start, span = row * font.height * stride + column, font.height * stride
        is_over = colour & XOR_TEXT and self.mode.colours < 256
        glyphs = _glyphs(font, colour & self.mode.colours - 1)
        for at, code in enumerate(text, start):
            glyph = glyphs[code]
            if is_over:
                glyph = _as_strips(bits.xor(glyph.tobytes(), strips[at : at + span : stride].tobytes()))
            strips[at : at + span : stride] = glyph

    @cached_property
    def _shifted_strips(self) -> list[memoryview]:
        return [_as_strips(self._movable_pixels[by : len(self.pixels) - -by % 8]) for by in range(8)]

    def strips_at(self, start: int, offsets: list[int], height: int) -> list[memoryview]:
        """Upright strips of eight pixels, which begin at these offsets from a pixel."""
        shifted, stride = self._shifted_strips, self.columns
        span = height * stride
        return [shifted[(at := start + by) & 7][at >> 3 : (at >> 3) + span : stride] for by in offsets]

    def cell_pixels(self, row: int, column: int) -> bytes:
        span = self._row_pixels // 8
        return self._strips[row * span + column : (row + 1) * span : self.columns].tobytes()

    def is_legible(self, cell: int, font: Font) -> bool:
        """Whether the character printed in a cell still stands out from most of what is round it."""
        return _stands_out(font, self.chars[cell], self.cell_pixels(*divmod(cell, self.columns)))

    def _scroll_text_up(self, top: int, bottom: int, attribute: int) -> None:
        """The usual scroll, which would otherwise take a tenth of the time of printing."""
        columns, chars, attrs, wraps = self.columns, self.chars, self.attrs, self.wraps
        start, end = top * columns, (bottom + 1) * columns
        chars[start:end] = chars[start + columns : end] + b" " * columns
        attrs[start:end] = attrs[start + columns : end] + BYTES[attribute] * columns
        wraps[top : bottom + 1] = wraps[top + 1 : bottom + 1] + b"\0"

    def scroll(self, top: int, bottom: int, by: int, attribute: int) -> None:
        """Move rows `top` to `bottom` up by `by`, or down if it is negative, and blank those left."""
        if by == 1 and top <= bottom and not self.pixels:
            self._scroll_text_up(top, bottom, attribute)
            return
        count = min(abs(by), bottom + 1 - top)
        if count <= 0:
            return
        for cells, size, blank in (
            (self.chars, self.columns, BYTES[32]),
            (self.attrs, self.columns, BYTES[attribute]),
            (self.wraps, 1, BYTES[0]),
            (self._movable_pixels, self._row_pixels, BYTES[0]),
        ):
            if size:
                start, end, gap = top * size, (bottom + 1) * size, count * size
                if by > 0:
                    cells[start : end - gap] = cells[start + gap : end]
                    cells[end - gap : end] = blank * gap
                else:
                    cells[start + gap : end] = cells[start : end - gap]
                    cells[start : start + gap] = blank * gap


@lru_cache(maxsize=1024)  # a screen is read again and again, and most of it stays as it was
def _stands_out(font: Font, code: int, cell: bytes) -> bool:
    pixels = list(zip(cell, bits.spread(font.bitmap(BYTES[code])), strict=True))
    inks = {pixel for pixel, inked in pixels if inked}
    paper = [pixel in inks for pixel, inked in pixels if not inked]
    return 2 * sum(paper) < len(paper) if paper else inks != {0}
