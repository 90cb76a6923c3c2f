"""Bitmap fonts: 256 glyphs, 8 pixels wide, one byte a scan line."""

import os
from functools import cache, cached_property

from gwbasic.machine.video.bits import Bytes


class Font:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.height = len(data) // 256
        self._scan_lines = [data[line :: self.height] for line in range(self.height)]

    def bitmap(self, text: Bytes) -> bytes:
        """A line of text as bits: its top scan line, then the next ..."""
        return b"".join(map(text.translate, self._scan_lines))

    def recognise(self, glyph: bytes) -> int | None:
        return self._codes.get(glyph)

    @cached_property
    def _codes(self) -> dict[bytes, int]:
        return {self.bitmap(bytes([code])): code for code in reversed(range(256))}


@cache
def rom_font(height: int) -> Font:
    with open(os.path.join(os.path.dirname(__file__), "fonts", f"cp437-8x{height}.bin"), "rb") as file:
        return Font(file.read())
