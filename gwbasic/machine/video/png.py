"""A frame as a PNG file, stretched to the monitor's shape."""

import struct
import zlib

from gwbasic.machine.video.monitor import Frame

WIDTH, HEIGHT = 1280, 960


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def encode(frame: Frame) -> bytes:
    stretch = WIDTH // frame.width
    wide = bytearray(stretch * len(frame.pixels))
    for copy in range(stretch):
        wide[copy::stretch] = frame.pixels
    starts = ((2 * y + 1) * frame.height // (2 * HEIGHT) * WIDTH for y in range(HEIGHT))
    return b"".join(
        [
            b"\x89PNG\r\n\x1a\n",
            _chunk(b"IHDR", struct.pack(">IIBBBBB", WIDTH, HEIGHT, 8, 3, 0, 0, 0)),
            _chunk(b"PLTE", bytes(level for colour in frame.palette for level in colour)),
            _chunk(b"IDAT", zlib.compress(b"".join(b"\0" + wide[start : start + WIDTH] for start in starts))),
            _chunk(b"IEND", b""),
        ]
    )
