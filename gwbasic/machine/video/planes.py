"""The EGA's graphics controller, which stands between the processor and the four bit planes.

It works here on pixels, eight to a byte of the processor's, so that all planes are done at once.
"""

import operator

from gwbasic.machine.video import bits
from gwbasic.machine.video.bits import Bytes

SET_RESET, ENABLE_SET_RESET, COLOUR_COMPARE, ROTATE, READ_MAP, MODE, MISCELLANEOUS, COLOUR_CARE, BIT_MASK = range(9)
_FUNCTIONS = (lambda new, latched: new, operator.and_, operator.or_, operator.xor)


class Planes:
    def __init__(self, depth: int) -> None:
        self.registers = [0, 0, 0, 0, 0, 0, 5, 15, 0xFF]
        self.map_mask = 15  # the planes that a write reaches
        self._depth = depth
        self._latches = bytes(8)

    def read(self, pixels: Bytes) -> bytes:
        registers = self.registers
        self._latches = bytes(pixels[-8:])
        if registers[MODE] & 8:
            matches = bytes(
                not (value ^ registers[COLOUR_COMPARE]) & registers[COLOUR_CARE] & 15 for value in range(256)
            )
            return bits.pack(pixels.translate(matches), 1)
        return bits.plane(pixels, (registers[READ_MAP] & 3) * self._depth // 4)

    def write(self, pixels: Bytes, data: bytes) -> bytes:
        """What `pixels` become when `data` is written over them."""
        registers, count = self.registers, len(data)
        write_mode, turn = registers[MODE] & 3, registers[ROTATE] & 7
        latched = self._latches * count
        mask = bytes([registers[BIT_MASK]]) * count
        colour = bytes([registers[SET_RESET]]) * len(pixels)
        if write_mode == 2:
            new = bytes(byte for byte in data for _ in range(8))
        else:
            turned = bytes((byte * 0x101 >> turn) & 0xFF for byte in data) if turn else data
            if write_mode == 3:
                new, mask = colour, bits.select(turned, mask, bytes(count))
            else:
                new = bits.select(bytes([registers[ENABLE_SET_RESET]]) * len(pixels), colour, bits.spread(turned, 15))
        combined = _FUNCTIONS[registers[ROTATE] >> 3 & 3](int.from_bytes(new, "big"), int.from_bytes(latched, "big"))
        result = bits.select(bits.spread(mask, 15), combined.to_bytes(len(pixels), "big"), latched)
        return bits.select(bytes([self._written_bits]) * len(pixels), latched if write_mode == 1 else result, pixels)

    @property
    def _written_bits(self) -> int:
        """With four colours, the planes in use are 0 and 2."""
        if self._depth == 2:
            return self.map_mask & 1 | self.map_mask >> 1 & 2
        return self.map_mask & (1 << self._depth) - 1
