"""The display adapter: its state joined to its memory, its ports and the monitor, and the BIOS's ways with text."""

from collections.abc import Callable
from itertools import compress, count
from os import PathLike

from gwbasic.codepage import CP437, CodePage
from gwbasic.machine.bus import Bus
from gwbasic.machine.clock import Clock
from gwbasic.machine.models import Model
from gwbasic.machine.video import bits
from gwbasic.machine.video.font import Font
from gwbasic.machine.video.history import History
from gwbasic.machine.video.memory import VideoMemory, VideoRegion
from gwbasic.machine.video.modes import Mode
from gwbasic.machine.video.monitor import Cell, Frame, Monitor
from gwbasic.machine.video.page import BYTES
from gwbasic.machine.video.ports import Ports
from gwbasic.machine.video.state import VideoState

_INKED = b"\0" + b"\1" * 255
_PRINTED = bytes(code != 32 for code in range(256))


class Video(VideoState):
    PORTS = Ports.NUMBERS  # those that inp and out serve
    STATUS_PORTS = Ports.STATUS  # those that tell the time, by the retrace

    def __init__(
        self, model: Model, mono: bool, video_memory: int | None, clock: Clock, bus: Bus, codepage: CodePage = CP437
    ) -> None:
        self.mode_watchers: list[Callable[[], None]] = []
        self.history = History()
        self.ports = Ports(self)
        self.memory = VideoMemory(self, self.ports, bus)
        self.regions = [VideoRegion(addresses, self.memory) for addresses in VideoMemory.ADDRESSES]
        self.read, self.write = self.memory.read, self.memory.write
        self.inp, self.out = self.ports.inp, self.ports.out
        super().__init__(model, mono, video_memory, clock, codepage)

    def refit(self, model: Model) -> None:
        self.memory.reset()
        super().refit(model)

    def set_mode(self, mode: Mode, burst: bool = True) -> None:
        if self.history.rows.maxlen:  # the last row is left out, as it may be the key line
            self.history.keep_cleared(self.visible, 0, self.mode.rows - 2)
        super().set_mode(mode, burst)
        self._monitor = Monitor(self)
        self.memory.mode_changed()
        self.ports.mode_changed(self.memory.frame_buffer)
        for watcher in self.mode_watchers:
            watcher()

    # ---- Text on the active page

    @property
    def font(self) -> Font:
        """The glyphs that are drawn in a graphics mode."""
        return self.memory.user_font() if self.mode.cell_height == 8 else self.rom_font(self.mode.cell_height)

    def put_text(self, row: int, column: int, text: bytes, attribute: int) -> None:
        """Write text that fits in the row."""
        page = self.active
        start = row * page.columns + column
        end = start + len(text)
        page.chars[start:end] = text
        page.attrs[start:end] = BYTES[attribute] * len(text)
        if page.pixels and text:
            page.draw_text(
                row, column, text, attribute, self.rom_font(self.mode.cell_height) if text.isascii() else self.font
            )

    def scroll(self, top: int, bottom: int, by: int, attribute: int) -> None:
        """Move the rows from `top` to `bottom` up by `by`, or down if it is negative."""
        self.active.scroll(top, bottom, by, attribute)

    def clear_rows(self, top: int, bottom: int, attribute: int) -> None:
        self.active.scroll(top, bottom, bottom + 1 - top, attribute)

    def char_at(self, row: int, column: int) -> int:
        """In a graphics mode, the character whose glyph the cell holds: a space if it is blank or holds none."""
        page = self.active
        printed = page.chars[row * page.columns + column]
        if not page.pixels:
            return printed
        glyph = bits.pack(page.cell_pixels(row, column).translate(_INKED), 1)
        # Many Greek and Cyrillic letters are drawn just as Latin ones are.
        if self.codepage.glyphs[printed] not in CP437.codes and glyph == self.font.bitmap(bytes([printed])):
            return printed
        return self.font.recognise(glyph) or 32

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
            font, chars = self.font, chars.copy()
            for at in compress(count(), chars.translate(_PRINTED)):
                if not page.is_legible(at, font):
                    chars[at] = 32
        text = self.codepage.shown(bytes(chars).replace(b"\0", b" "))
        return "\n".join(text[start : start + columns].rstrip() for start in range(0, len(text), columns))

    def save_png(self, path: str | PathLike[str]) -> None:
        from gwbasic.machine.video import png

        picture = png.encode(Monitor(self).frame(0))
        with open(path, "wb") as file:
            file.write(picture)
