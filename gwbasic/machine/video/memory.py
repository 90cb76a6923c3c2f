"""The addresses that the adapter answers: video memory, its part of the BIOS's data, and the fonts in ROM."""

from collections.abc import Callable
from functools import partial

from gwbasic.machine.bus import Bus, MemoryRegion
from gwbasic.machine.video.font import Font
from gwbasic.machine.video.frame_buffer import WINDOW, FrameBuffer
from gwbasic.machine.video.modes import KB
from gwbasic.machine.video.ports import Ports
from gwbasic.machine.video.state import VideoState

FONT_VECTOR = range(4 * 0x1F, 4 * 0x20)  # points at the glyphs of characters 128 to 255
VIDEO_DATA = range(0x449, 0x467)
EGA_DATA = range(0x484, 0x48B)
_CURSORS = range(0x450, 0x460)  # a column and a row for each page
FONT_SEGMENT = 0xC000
ROM_FONTS = {8: range(0xC0100, 0xC0900), 14: range(0xC1000, 0xC1E00), 16: range(0xC2000, 0xC3000)}  # by height
UPPER_FONT = ROM_FONTS[8][KB:]
LOWER_FONT = range(0xFFA6E, 0xFFE6E)
_FIRST_VECTOR = b"\x00\x05\x00\xc0"


def _word(value: int) -> tuple[int, int]:
    return value & 0xFF, value >> 8 & 0xFF


class VideoMemory:
    """A `read` or `write` keeps within one of ADDRESSES."""

    ADDRESSES = (FONT_VECTOR, VIDEO_DATA, EGA_DATA, WINDOW, *ROM_FONTS.values(), LOWER_FONT)

    def __init__(self, video: VideoState, ports: Ports, bus: Bus) -> None:
        self._ports = ports
        self._video = video
        self._bus = bus  # the user's font may be anywhere
        self._tables: dict[range, Callable[[], bytes]] = {
            FONT_VECTOR: lambda: bytes(self._font_vector),
            VIDEO_DATA: self._video_data,
            EGA_DATA: self._ega_data,
            **{addresses: partial(self._glyphs, height) for height, addresses in ROM_FONTS.items()},
            LOWER_FONT: lambda: self._glyphs(8)[:KB],
        }

    def reset(self) -> None:
        self._font_vector = bytearray(_FIRST_VECTOR)
        self._user_font: Font | None = None

    def mode_changed(self) -> None:
        self.frame_buffer = FrameBuffer(self._video)

    def read(self, address: int, count: int) -> bytes:
        if address in WINDOW:
            return self.frame_buffer.read(address, count)
        span = next(span for span in self._tables if address in span)
        return self._tables[span]()[address - span.start :][:count]

    def write(self, address: int, data: bytes) -> None:
        if address in WINDOW:
            self.frame_buffer.write(address, data)
        elif address in FONT_VECTOR:
            start = address - FONT_VECTOR.start
            self._font_vector[start : start + len(data)] = data
        elif address in VIDEO_DATA:
            for at, byte in enumerate(data, address):
                if at in _CURSORS:
                    page, is_row = divmod(at - _CURSORS.start, 2)
                    row, column = self._video.cursor_on(page)
                    self._video.move_cursor_on(page, *((byte, column) if is_row else (row, byte)))

    def _glyphs(self, height: int) -> bytes:
        return self._video.rom_font(height).data

    def user_font(self) -> Font:
        """The 8-line font, with the upper half that the vector points at."""
        rom, vector = self._video.rom_font(8), self._font_vector
        if vector == _FIRST_VECTOR:
            return rom
        address = 16 * int.from_bytes(vector[2:], "little") + int.from_bytes(vector[:2], "little")
        data = rom.data[:KB] + self._bus.read(address, KB)
        if self._user_font is None or self._user_font.data != data:
            self._user_font = Font(data)
        return self._user_font

    def _video_data(self) -> bytes:
        video, mode, cursor = self._video, self._video.mode, self._video.cursor
        places = [cursor.shown_at if page == video.active_number else video.cursor_on(page) for page in range(8)]
        return bytes(
            [
                video.bios_mode,
                *_word(mode.columns),
                *_word(mode.page_size),
                *_word(mode.page_size * video.visible_number),
                *(number & 0xFF for row, column in places for number in (column, row)),
                cursor.last,
                cursor.first,
                video.visible_number,
                *_word(0x3B4 if video.monochrome else 0x3D4),
                self._ports.mode_control,
                self._ports.colour_select,
            ]
        )

    def _ega_data(self) -> bytes:
        video = self._video
        if video.model.adapter not in ("ega", "vga"):
            return bytes(len(EGA_DATA))
        memory = min(max(video.memory_size // (64 * KB), 1), 4) - 1
        switches = 0x0B if video.monochrome else 0x09
        vga = (0x57 if video.mono else 0x51, 0x0B) if video.model.adapter == "vga" else (0, 0)
        return bytes(
            [video.mode.rows - 1, *_word(video.mode.cell_height), memory << 5 | video.monochrome << 1, switches, *vga]
        )


class VideoRegion(MemoryRegion):
    """One of the adapter's ranges, as the bus has it."""

    def __init__(self, addresses: range, memory: VideoMemory) -> None:
        self.addresses = addresses
        self._memory = memory

    def peek(self, address: int) -> int:
        return self._memory.read(address, 1)[0]

    def read(self, address: int, count: int) -> bytes:
        return self._memory.read(address, count)

    def write(self, address: int, data: bytes) -> None:
        self._memory.write(address, data)

    def is_plain(self, address: int, count: int) -> bool:
        return address in WINDOW and self._memory.frame_buffer.is_plain(address, count)
