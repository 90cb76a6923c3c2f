"""What a region holds copies of besides variables: RND's seed, the DATA pointer, the screen and a segment of memory.

They are given back before anything in Python may look at them. The larger ones are fetched only as they are missed.
"""

from collections.abc import Callable
from typing import NamedTuple

from gwbasic.compiler.wasm.layout import (
    ABSENT,
    CANVAS_FLAG,
    CHUNKS,
    CLEAN,
    DATA,
    DATUM_SIZE,
    DIRTY,
    PIXELS,
    SEED,
    SEGMENT,
    Cache,
)
from gwbasic.engine.native.canvas import CanvasCopy
from gwbasic.engine.native.codecs import flag_at, read, set_flag, write
from gwbasic.engine.native.data import DataTable
from gwbasic.engine.native.mirror import Mirror
from gwbasic.machine.video.frame_buffer import WINDOW
from gwbasic.runtime.catalogue import Bound, Declaration, Primitive
from gwbasic.runtime.state import State


class _Chunk(NamedTuple):
    flag: int
    span: slice
    give_back: Callable[[bytes], None]


class Devices:
    def __init__(self, mirror: Mirror, state: State, builtins: Bound, used: dict[Primitive, Declaration]) -> None:
        self._memory, self._mirror, self._state = mirror.memory, mirror, state
        self._uses_seed = Primitive.RANDOM in used
        reader = used.get(Primitive.DATUM)
        self._data = DataTable(mirror, state, builtins, reader) if reader or mirror.layout.restarts else None
        self._held: list[_Chunk] = []
        self._canvas = CanvasCopy(mirror.memory, state.canvas)
        self._screen_in: Cache | None = None  # there must not be two copies of it
        self._is_taken = False

    def lend(self, run: Callable[[], object]) -> None:
        """Give everything back for so long. What was plotting before is likely to plot again."""
        if not (self._uses_seed or self._screen_in or self._held or self._data):
            run()
            return
        was_plotting = self.release()
        run()
        self.take()
        if was_plotting:
            self._fetch_canvas()

    def take(self) -> None:
        self._is_taken = True
        if self._uses_seed:
            write(self._memory, SEED, self._state.generator.seed)
        if self._data:
            self._data.take()

    def release(self) -> bool:
        """Whether anything had been plotted."""
        was_plotting = self._canvas.is_held and self._canvas.release()
        if self._is_taken:
            self._is_taken = False
            if self._uses_seed:
                self._state.generator.seed = read(self._memory, SEED)
            if self._data:
                self._data.release()
        if self._held:
            self.publish()
            for held in self._held:
                set_flag(self._memory, held.flag, ABSENT)
            self._held.clear()
        self._screen_in = None
        return was_plotting

    def publish(self) -> None:
        """Write back what has changed, for the host to show."""
        memory = self._memory
        self._canvas.publish()
        for flag, span, give_back in self._held:
            if flag_at(memory, flag) == DIRTY:
                give_back(bytes(memory[span]))
                set_flag(memory, flag, CLEAN)

    def fetch(self, flag: int) -> bool:
        """False if it can't be copied."""
        if flag in DATA:
            assert self._data
            return self._data.fetch((flag - DATA.start) // DATUM_SIZE)
        if flag == CANVAS_FLAG:
            return self._fetch_canvas()
        cache = PIXELS if flag - PIXELS.flags in range(CHUNKS) else SEGMENT
        start, size = flag - cache.flags << cache.shift, 1 << cache.shift
        bus, address = self._state.machine.bus, self._state.addressing.base + start
        if cache is PIXELS:
            self._canvas.publish()  # its queue may have pixels of this chunk
            pixels, span = self._state.canvas.video.active.pixels, slice(start, start + size)
            self._hold(flag, cache.start + start, bytes(pixels[span]), lambda data: pixels.__setitem__(span, data))
            return True
        if (address + size - 1 in WINDOW and not self._claim_screen(SEGMENT)) or not self._is_plain(address, size):
            return False
        self._hold(flag, cache.start + start, bus.read(address, size), lambda data: bus.write(address, data))
        return True

    def _is_plain(self, address: int, count: int) -> bool:
        """Strings would come down over the free part of BASIC's own segment."""
        state = self._state
        own = state.segment.addresses
        may_be_strings = self._mirror.has_strings and own.start - count < address < own.stop
        return not may_be_strings and not state.program.protected and state.machine.bus.is_plain(address, count)

    def _hold(self, flag: int, address: int, data: bytes, give_back: Callable[[bytes], None]) -> None:
        span = slice(address, address + len(data))
        self._memory[span] = data
        set_flag(self._memory, flag, CLEAN)
        self._held.append(_Chunk(flag, span, give_back))

    def _fetch_canvas(self) -> bool:
        return self._claim_screen(PIXELS) and self._canvas.fetch()

    def _claim_screen(self, cache: Cache) -> bool:
        self._screen_in = self._screen_in or cache
        return self._screen_in is cache
