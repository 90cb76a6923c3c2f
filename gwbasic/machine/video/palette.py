"""From a pixel to its colour: through one of 16 registers, then through the DAC.

Only a VGA lets a program change the DAC; on the others it stands for the wiring of the monitor.
Below 256 colours, a register holds what an EGA's would. Levels in the DAC are 0 to 63.
"""

from functools import cache

from gwbasic.machine.video.modes import Mode

RGB = tuple[int, int, int]

_EGA_REGISTERS = (0, 1, 2, 3, 4, 5, 20, 7, *range(56, 64))
_GREYS = (0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63)
# The VGA's nine colour wheels: three brightnesses in three saturations, five levels to each.
_WHEELS = (
    (0, 16, 31, 47, 63), (31, 39, 47, 55, 63), (45, 49, 54, 58, 63),
    (0, 7, 14, 21, 28), (14, 17, 21, 24, 28), (20, 22, 24, 26, 28),
    (0, 4, 8, 12, 16), (8, 10, 12, 14, 16), (11, 12, 13, 15, 16),
)  # fmt: skip
_MONOCHROME_LEVELS = (0, 42, 63)


def _enhanced(value: int) -> RGB:
    """One of the EGA's 64 colours, whose bits are rgbRGB."""
    red, green, blue = (42 * (value >> bit & 1) + 21 * (value >> bit + 3 & 1) for bit in (2, 1, 0))
    return red, green, blue


def _standard(colour: int) -> RGB:
    return _enhanced(_EGA_REGISTERS[colour])


def _wheel(levels: tuple[int, ...]) -> list[RGB]:
    wave = [*levels[:4], *[levels[4]] * 9, *levels[3:0:-1], *[levels[0]] * 8]
    return [(wave[step], wave[step - 8], wave[step - 16]) for step in range(24)]


@cache
def _first_dac(colours: int, has_64: bool) -> tuple[RGB, ...]:
    if colours == 256:
        wheels = [colour for levels in _WHEELS for colour in _wheel(levels)]
        dac = [*map(_standard, range(16)), *((grey, grey, grey) for grey in _GREYS), *wheels]
    elif has_64:
        dac = [*map(_enhanced, range(64))]
    else:
        dac = [_standard(value & 7 | value >> 1 & 8) for value in range(64)]
    return (*dac, *[(0, 0, 0)] * (256 - len(dac)))


class Palette:
    def __init__(self, mode: Mode, monochrome: bool, grey: bool) -> None:
        self._mode = mode
        self._monochrome = monochrome
        self._grey = grey
        self.is_direct = mode.is_direct
        self._has_64 = mode.height > 200
        self.registers = [0] * 16
        self.dac: list[RGB] = []
        self.border = 0
        self.mask = 0xFF  # ANDed with every index into the DAC
        self.page, self.has_small_pages = 0, False  # which part of the DAC the registers reach: 64 colours, or 16
        self.reset()

    @property
    def choices(self) -> int:
        """How many colours `set` takes."""
        if self._monochrome:
            return 3 if self._mode.is_text else 9
        if self.is_direct:
            return max(self._mode.colours, 16)
        return 64 if self._has_64 else 16

    def reset(self) -> None:
        mode = self._mode
        self.dac[:] = _first_dac(mode.colours, self._has_64)
        if self.is_direct:
            self.registers[:] = range(16)
            self.dac[:16] = map(_standard, range(16))
            if mode.colours == 2:
                self.dac[1] = _standard(15)
        elif self._monochrome:
            self.registers[:] = [0, *[1] * 7, 0, *[2] * 7] if mode.is_text else [0, 4, 1, 8] * 4
        else:
            first = {2: (0, 15), 4: (0, 11, 13, 15)}.get(mode.colours, ())
            for attribute, colour in enumerate((*first, *range(len(first), 16))):
                self.set_standard(attribute, colour)

    def set(self, attribute: int, colour: int) -> None:
        """Show `attribute` as one of the mode's `choices`."""
        if self.is_direct:
            self.mix(attribute, _first_dac(256, False)[colour])
        else:
            self.registers[attribute] = colour if self._has_64 else colour & 7 | (colour & 8) << 1

    def mix(self, attribute: int, colour: RGB) -> None:
        self.dac[attribute if self._mode.colours == 256 else self.registers[attribute]] = colour

    def set_standard(self, attribute: int, colour: int) -> None:
        """Show `attribute` as one of the 16 colours that every colour monitor has."""
        self.set(attribute, _EGA_REGISTERS[colour] if self._has_64 else colour)

    def state(self) -> object:
        """Equal to an earlier state only if all colours are the same."""
        return self.registers.copy(), self.dac.copy(), self.border, self.mask, self.page, self.has_small_pages

    def colours(self, lit: bool) -> list[RGB]:
        """What every pixel value shows as, with levels up to 255; `lit` is the phase of blinking."""
        if self._monochrome:
            phases = (divmod(value, 3)[lit] if self.choices == 9 else value for value in self.registers)
            shown = [(level, level, level) for level in (_MONOCHROME_LEVELS[phase % 3] for phase in phases)]
        else:
            size = 16 if self.has_small_pages else 64
            paged = [self.page * size + register % size for register in self.registers]
            indexes = range(256) if self._mode.colours == 256 else paged
            shown = [self.dac[index & self.mask] for index in indexes]
        return [*map(self._on_monitor, shown), *[(0, 0, 0)] * (256 - len(shown))]

    def border_colour(self) -> RGB:
        return (0, 0, 0) if self._monochrome else self._on_monitor(_standard(self.border & 15))

    def _on_monitor(self, colour: RGB) -> RGB:
        red, green, blue = colour
        if self._grey:
            red = green = blue = (30 * red + 59 * green + 11 * blue + 50) // 100
        return red << 2 | red >> 4, green << 2 | green >> 4, blue << 2 | blue >> 4
