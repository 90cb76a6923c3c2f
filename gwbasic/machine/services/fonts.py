"""INT 10h: an EGA's or a VGA's fonts, and with them the number of rows."""

from gwbasic.machine.cpu.core import Core
from gwbasic.machine.services.service import Tenant, Unsupported, service
from gwbasic.machine.video import Video
from gwbasic.machine.video.font import Font
from gwbasic.machine.video.memory import FONT_SEGMENT, FONT_VECTOR, ROM_FONTS, UPPER_FONT
from gwbasic.machine.video.modes import KB

_RECOUNTS = 0x10  # added to a function that loads glyphs: the cells are made to fit them
_OWN_GLYPHS, _LOADED_HEIGHTS = 0x00, {0x01: 14, 0x02: 8, 0x04: 16}  # by function
_LOCATED_HEIGHTS = {2: 14, 3: 8, 6: 16}  # by BH
_SHORT = 8


class Fonts:
    def __init__(self, cpu: Core, video: Video, tenant: Tenant) -> None:
        self._cpu = cpu
        self._video = video
        self._tenant = tenant

    @service(0x10, 0x11)
    def font(self) -> None:
        cpu, video = self._cpu, self._video
        if video.model.adapter not in ("ega", "vga"):
            return
        source = cpu.al & ~_RECOUNTS
        if cpu.al == 0x30:
            cpu.cx, cpu.dl = video.mode.cell_height, video.mode.rows - 1
            cpu.es, cpu.bp = self._place(cpu.bh)
        elif cpu.al == 0x20:
            cpu.memory.set_pointer(0, FONT_VECTOR.start, (cpu.es, cpu.bp))
        elif source == _OWN_GLYPHS:
            self._load(cpu.memory.read(cpu.es, cpu.bp, min(cpu.cx, 256) * cpu.bh), cpu.bh, first=cpu.dx)
        elif height := _LOADED_HEIGHTS.get(source):
            self._load(video.rom_font(height).data, height)
            if cpu.al & _RECOUNTS or height > _SHORT:  # the ROM has a font for cells of each height
                video.loaded_font = None
        elif cpu.al != 0x03:  # there is only one block of glyphs to choose
            raise Unsupported

    def _place(self, which: int) -> tuple[int, int]:
        if which == 0:
            return self._cpu.memory.pointer(0, FONT_VECTOR.start)
        if which in (5, 7):  # of the glyphs that differ in wider cells there are none, so the list is a zero
            return FONT_SEGMENT, ROM_FONTS[_SHORT].start - 16 * FONT_SEGMENT
        table = UPPER_FONT if which == 4 else ROM_FONTS[_LOCATED_HEIGHTS.get(which, self._video.mode.cell_height)]
        return FONT_SEGMENT, table.start - 16 * FONT_SEGMENT

    def _load(self, glyphs: bytes, height: int, first: int = 0) -> None:
        """They are cut or filled to fit the cells."""
        if self._cpu.al & _RECOUNTS:
            self._count_rows(height)
        old = self._video.text_font
        data, size = bytearray(old.data), old.height
        for code, start in zip(range(first, 256), range(0, len(glyphs), height or 1), strict=False):
            data[code * size : (code + 1) * size] = glyphs[start : start + min(height, size)].ljust(size, b"\0")
        self._video.loaded_font = Font(bytes(data))

    def _count_rows(self, glyph_height: int) -> None:
        """Short glyphs give 43 rows or 50, and any others 25. The text stays."""
        video = self._video
        if not video.mode.is_text:
            raise Unsupported
        mode = video.find_mode(0, video.mode.columns)
        if glyph_height <= _SHORT:
            rows = mode.height // _SHORT
            mode = mode._replace(height=rows * _SHORT, cell_height=_SHORT, page_size=2 * mode.page_size)
        if mode != video.mode:
            text, attribute, cursor = video.read(16 * mode.segment, 16 * KB), video.attribute, video.cursor
            row, column = cursor.row, cursor.column
            video.set_mode(mode, video.burst)
            video.write(16 * mode.segment, text)
            self._tenant.mode_changed()
            video.attribute, cursor.row, cursor.column = attribute, min(row, mode.rows - 2), column
