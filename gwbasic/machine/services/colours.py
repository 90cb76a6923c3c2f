"""INT 10h: the palette, and which adapter this is. An older adapter ignores what only a newer one knows."""

import struct

from gwbasic.machine.cpu.core import Core
from gwbasic.machine.services.service import Unsupported, service
from gwbasic.machine.video import Video
from gwbasic.machine.video.memory import VIDEO_DATA

_BORDER = 16  # comes after the registers
_MONOCHROME_VGA, _COLOUR_VGA = 7, 8
_REFRESH = 0x36
_STATE = struct.Struct("<4x30sBHBxHBB2xB3xB14x")  # it ends with the memory, in units of 64 KB, less one


class Colours:
    def __init__(self, cpu: Core, video: Video) -> None:
        self._cpu = cpu
        self._video = video

    @service(0x10, 0x0B)
    def choose_cga_colours(self) -> None:
        cpu, video, ports = self._cpu, self._video, self._video.ports
        if cpu.bh:
            ports.select_colours(ports.colour_select & ~0x20 | (cpu.bl & 1) << 5)
        elif video.mode.number > 2:
            video.palette.set_standard(0, cpu.bl & 15)
        else:
            ports.select_colours(ports.colour_select & ~0x1F | cpu.bl & 0x1F)

    @service(0x10, 0x10)
    def palette(self) -> None:
        cpu, adapter = self._cpu, self._video.model.adapter
        if adapter == "cga" or (adapter != "vga" and cpu.al > 0x03):
            return
        match cpu.al:
            case 0x00 if cpu.bl < _BORDER:
                self._set_register(cpu.bl, cpu.bh)
            case 0x00:
                pass
            case 0x01:
                self._set_register(_BORDER, cpu.bh)
            case 0x02:
                for number, value in enumerate(cpu.memory.read(cpu.es, cpu.dx, _BORDER + 1)):
                    self._set_register(number, value)
            case 0x03:
                self._video.blinking = bool(cpu.bl & 1)
                ports = self._video.ports
                ports.mode_control = ports.mode_control & ~0x20 | (cpu.bl & 1) << 5  # the BIOS's note of it
            case 0x07:
                cpu.bh = self._registers()[cpu.bl & 15]
            case 0x08:
                cpu.bh = self._registers()[_BORDER]
            case 0x09:
                cpu.memory.write(cpu.es, cpu.dx, self._registers())
            case _:
                self._mix()

    def _registers(self) -> bytes:
        palette = self._video.palette
        return bytes([*palette.registers, palette.border & 7 | (palette.border & 8) << 1])

    def _set_register(self, number: int, value: int) -> None:
        palette, is_pcjr = self._video.palette, self._video.model.adapter == "pcjr"
        if number == _BORDER:
            palette.border = value & 15 if is_pcjr else value & 7 | value >> 1 & 8
        elif is_pcjr:
            palette.set_standard(number, value & 15)
        else:
            palette.registers[number] = value & 63

    def _mix(self) -> None:
        """The VGA's colours, by their red, green and blue."""
        cpu, palette = self._cpu, self._video.palette
        block = [(cpu.bx + index) % 256 for index in range(min(cpu.cx, 256))]
        match cpu.al:
            case 0x10:
                palette.dac[cpu.bl] = cpu.dh & 63, cpu.ch & 63, cpu.cl & 63
            case 0x12:
                for index, number in enumerate(block):
                    red, green, blue = cpu.memory.read(cpu.es, cpu.dx + 3 * index, 3)
                    palette.dac[number] = red & 63, green & 63, blue & 63
            case 0x13 if cpu.bl:
                palette.page = cpu.bh & 15
            case 0x13:
                palette.has_small_pages = bool(cpu.bh & 1)
            case 0x15:
                cpu.dh, cpu.ch, cpu.cl = palette.dac[cpu.bl]
            case 0x17:
                cpu.memory.write(cpu.es, cpu.dx, b"".join(bytes(palette.dac[number]) for number in block))
            case 0x18:
                palette.mask = cpu.bl
            case 0x19:
                cpu.bl = palette.mask
            case 0x1A:
                cpu.bh, cpu.bl = palette.page, palette.has_small_pages
            case 0x1B:
                for number in block:
                    red, green, blue = palette.dac[number]
                    grey = round(0.3 * red + 0.59 * green + 0.11 * blue)
                    palette.dac[number] = grey, grey, grey
            case _:
                raise Unsupported

    @service(0x10, 0x12)
    def ega_settings(self) -> None:
        """AL becomes 12h only for the switches that are here."""
        cpu, video = self._cpu, self._video
        if video.model.adapter in ("ega", "vga") and cpu.bl == 0x10:
            cpu.bh, cpu.bl = video.monochrome, cpu.memory.byte(0, 0x487) >> 5 & 3
            cpu.cx = cpu.memory.byte(0, 0x488)
        elif video.model.adapter == "vga" and cpu.bl == _REFRESH:
            video.shining, cpu.al = not cpu.al, 0x12

    @service(0x10, 0x1A)
    def display(self) -> None:
        if self._video.model.adapter == "vga":
            self._cpu.al, self._cpu.bx = 0x1A, self._display_code()

    def _display_code(self) -> int:
        return _MONOCHROME_VGA if self._video.mono else _COLOUR_VGA

    @service(0x10, 0x1B)
    def state(self) -> None:
        cpu, video, mode = self._cpu, self._video, self._video.mode
        if video.model.adapter == "vga":
            data = cpu.memory.read(0, VIDEO_DATA.start, len(VIDEO_DATA))
            sizes = mode.rows, mode.cell_height, self._display_code(), mode.colours, video.page_count(mode)
            scan_lines, switches = (200, 350, 400, 480).index(mode.height), 0x11 | video.blinking << 5
            cpu.memory.write(cpu.es, cpu.di, _STATE.pack(data, *sizes, scan_lines, switches, 3))
            cpu.al = 0x1B

    @service(0x10, 0x1C, 0x4F, 0xEF, 0xFA, 0xFE, 0xFF)
    def probe(self) -> None:
        """These look for VESA, Hercules, TopView and the like. No answer means that it is not there."""
