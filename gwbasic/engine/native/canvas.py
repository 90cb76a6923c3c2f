"""A region's copy of the canvas, with the few pixels that it has set without fetching their chunks."""

import struct

from gwbasic.compiler.wasm.devices import MOST_QUEUED
from gwbasic.compiler.wasm.layout import ABSENT, CANVAS, CANVAS_FLAG, CHUNKS, CLEAN, DIRTY, PIXELS
from gwbasic.engine.native.codecs import flag_at, set_flag
from gwbasic.engine.native.webassembly import Memory
from gwbasic.runtime.graphics.canvas import Canvas

# As `compiler/wasm/devices.py` lays them out: the queue, what a plot changes, and what it only reads.
_PLOTTED = struct.Struct(f"<{MOST_QUEUED}q4q2d")
_PEN = struct.Struct("<4q2d")
_SETTINGS = struct.Struct("<8q" + "2d2q" * 2)
_PEN_START, _SETTINGS_START = CANVAS + _PLOTTED.size - _PEN.size, CANVAS + _PLOTTED.size


class CanvasCopy:
    def __init__(self, memory: Memory, canvas: Canvas) -> None:
        self.is_held = False
        self._memory, self._canvas = memory, canvas
        self._settings: object = None  # that are in the memory

    def fetch(self) -> bool:
        """False if it can't be copied."""
        canvas, memory = self._canvas, self._memory
        settings = canvas.mode, canvas.view, canvas.frame, canvas.window, canvas.axes, canvas.foreground
        if settings != self._settings:
            if canvas.mode.is_text or len(canvas.video.active.pixels) > CHUNKS << PIXELS.shift:
                return False
            across, down = ((axis.start, axis.scale, axis.sign) for axis in canvas.axes)
            self._settings = settings
            memory[_SETTINGS_START : _SETTINGS_START + _SETTINGS.size] = _SETTINGS.pack(
                *(*canvas.view, canvas.width, canvas.foreground, canvas.top_colour, canvas.window is not None),
                *(*across, canvas.frame.left, *down, canvas.frame.top),
            )
        memory[_PEN_START:_SETTINGS_START] = _PEN.pack(0, *canvas.last, canvas.colour, *canvas.last_in_window)
        set_flag(memory, CANVAS_FLAG, CLEAN)
        self.is_held = True
        return True

    def publish(self) -> None:
        if self._write_back():
            self.fetch()

    def release(self) -> bool:
        """Whether anything had been plotted."""
        was_used = self._write_back()
        set_flag(self._memory, CANVAS_FLAG, ABSENT)
        self.is_held = False
        return was_used

    def _write_back(self) -> bool:
        canvas, memory = self._canvas, self._memory
        if flag_at(memory, CANVAS_FLAG) != DIRTY:
            return False
        *queue, count, x, y, canvas.colour, across, down = _PLOTTED.unpack(memory[CANVAS:_SETTINGS_START])
        canvas.last, canvas.last_in_window = (x, y), (across, down)
        pixels = canvas.video.active.pixels
        for plot in queue[:count]:
            pixels[plot >> 8] = plot & 255
        return True
