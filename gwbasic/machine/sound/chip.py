"""The PCjr's sound chip, a Texas Instruments SN76496 at port &HC0: three square waves and a noise."""

import math

from gwbasic.machine.clock import Clock
from gwbasic.machine.sound.tone import Shape, Tone
from gwbasic.machine.sound.track import Track

RATE = 3579545 / 32  # Hz, which a voice divides by a number of ten bits
NOISE = 3  # the channel after the three voices
LOUDEST = 15
_FULL_LEVEL = 0.25  # so that four channels never clip
_WHITE = 4


def divider(frequency: float) -> int:
    """The chip can go no lower than about 110 Hz."""
    return min(max(round(RATE / frequency), 1), 1023)


def level(volume: int) -> float:
    """Each step down is 2 dB, and the last is silence."""
    return _FULL_LEVEL * 10 ** ((volume - LOUDEST) / 10) if volume else 0.0


class Chip:
    def __init__(self, track: Track, clock: Clock) -> None:
        self.dividers = [0, 0, 0]
        self._track = track
        self._clock = clock
        self._source = 0
        self._volumes = [0, 0, 0, 0]
        self._latched = 0
        self._tones: dict[int, Tone] = {}

    def noise(self, source: int) -> tuple[float, Shape]:
        """A noise's rate and shape. Sources 3 and 7 follow the last voice."""
        rate = RATE / ((self.dividers[2] or 1024) if source & 3 == 3 else 16 << (source & 3))
        return rate, Shape.WHITE_NOISE if source & _WHITE else Shape.PERIODIC_NOISE

    def write(self, byte: int) -> None:
        """A byte with its top bit set picks a register and fills its low bits; any other fills the high bits."""
        if byte & 0x80:
            self._latched = byte >> 4 & 7
        channel, is_volume = divmod(self._latched, 2)
        if is_volume:
            self._volumes[channel] = LOUDEST - (byte & 15)
        elif channel == NOISE:
            self._source = byte & 7
        elif byte & 0x80:
            self.dividers[channel] = self.dividers[channel] & ~15 | byte & 15
        else:
            self.dividers[channel] = (byte & 63) << 4 | self.dividers[channel] & 15
        self._sound(channel)
        if channel == 2 and not is_volume and self._source & 3 == 3:
            self._sound(NOISE)

    def silence(self) -> None:
        self._volumes = [0, 0, 0, 0]
        for channel in list(self._tones):
            self._sound(channel)

    def _sound(self, channel: int) -> None:
        if channel == NOISE:
            frequency, shape = self.noise(self._source)
        else:
            frequency, shape = RATE / (self.dividers[channel] or 1024), Shape.SQUARE
        now, volume = self._clock.now(), self._volumes[channel]
        tone = Tone(now, math.inf if volume else now, frequency, level(volume), shape)
        self._tones[channel] = self._track.add(tone, self._tones.get(channel))
