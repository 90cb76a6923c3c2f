"""The machine's sound, heard through the host.

The mixer plays one silent loop, and samples are written into it a little ahead of where it has got
to. A new or stopped tone just rewrites them, so it is heard promptly and nothing is ever joined up.
The device is opened at the first sound; with none, the machine is silent and keeps its pace.
"""

import math
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager

import pygame

from gwbasic.machine.clock import Clock
from gwbasic.machine.sound.synthesis import SAMPLE_RATE, render
from gwbasic.machine.sound.track import Track

_LOOP = 8 * SAMPLE_RATE
_MIXER_BUFFER = 512
_LATENCY = 0.05  # seconds: a frame in which to notice a tone, and the mixer's own reading ahead
_AHEAD = SAMPLE_RATE // 4  # how long the sound can go on with nobody looking after it
_TOP_UP = SAMPLE_RATE // 20
_LINGER = 0.2  # seconds of silence before the loop stops
_SLIP = 0.1  # how far machine time may part from real time
_LONGEST_RUN = 60  # seconds; starting again stops the sound card's clock from drifting away


class Loudspeaker:
    def __init__(self, track: Track, clock: Clock) -> None:
        self._track = track
        self._clock = clock
        self._tried = False
        self._loop: pygame.mixer.Sound | None = None
        self._playing = False
        # Samples are numbered in machine time.
        self._first = self._cleared = self._written = 0
        self._started = self._skew = 0.0  # in real time, and what machine time then added to that

    def keep_up(self) -> None:
        track, now = self._track, self._clock.now()
        wanted = any(tone.level and tone.end > now - _LINGER for tone in track.tones)
        if self._playing and (not wanted or self._is_adrift(now)):
            pygame.mixer.stop()
            self._playing = False
        if wanted and not self._tried:
            self._tried, self._loop = True, _open()
        if wanted and self._loop:
            if self._playing:
                self._fill(self._loop, self._first + int((time.perf_counter() - self._started) * SAMPLE_RATE))
            else:
                self._start(self._loop, now)
        track.changed_from = math.inf

    def _is_adrift(self, now: float) -> bool:
        real = time.perf_counter()
        return abs(now - real - self._skew) > _SLIP or real > self._started + _LONGEST_RUN

    def _start(self, loop: pygame.mixer.Sound, now: float) -> None:
        self._first = self._cleared = self._written = int((now - _LATENCY) * SAMPLE_RATE)
        self._write(loop, self._first, bytes(2 * _LOOP))
        self._fill(loop, self._first)
        loop.play(loops=-1)
        self._playing, self._started = True, time.perf_counter()
        self._skew = self._clock.now() - self._started

    def _fill(self, loop: pygame.mixer.Sound, heard: int) -> None:
        # What has been played is wiped, or a stall would play it again.
        if (stale := heard - SAMPLE_RATE - self._cleared) > 0:
            self._write(loop, self._cleared, bytes(2 * min(stale, _LOOP)))
            self._cleared += stale
        first = max(heard, int(min(self._written, self._track.changed_from * SAMPLE_RATE)))
        end = heard + _AHEAD
        if first < self._written or end - first >= _TOP_UP:
            self._write(loop, first, render(self._track.tones, first, end - first).tobytes())
            self._written = end

    def _write(self, loop: pygame.mixer.Sound, sample: int, data: bytes) -> None:
        with memoryview(loop) as samples, samples.cast("B") as ring:  # type: ignore[arg-type]
            at = 2 * ((sample - self._first) % _LOOP)
            fitting = min(len(data), len(ring) - at)
            ring[at : at + fitting] = data[:fitting]
            ring[: len(data) - fitting] = data[fitting:]


def _open() -> pygame.mixer.Sound | None:
    try:
        with _no_chatter():
            pygame.mixer.init(SAMPLE_RATE, -16, 1, _MIXER_BUFFER, allowedchanges=0)
        return pygame.mixer.Sound(buffer=bytes(2 * _LOOP))
    except (pygame.error, NotImplementedError, OSError):
        return None


@contextmanager
def _no_chatter() -> Iterator[None]:
    """Linux's sound libraries complain on standard error about every device that they don't find."""
    with open(os.devnull, "wb") as nowhere:
        saved = os.dup(2)
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(saved, 2)
            os.close(saved)
