"""Tones into samples. A sample depends on the tones and its own number alone, so any stretch can be made again.

Every wave is a series of steps. Each step is spread over three samples, which keeps high notes
clean; the work is then by the step and not by the sample, and a running sum does the rest.
"""

import math
from array import array
from collections.abc import Iterable
from functools import cache
from itertools import accumulate

from gwbasic.machine.sound.tone import Shape, Tone

SAMPLE_RATE = 44100
_FULL_SCALE = 32767
_HIGHEST_NOTE = 18000  # Hz; programs use the notes above it as rests
_SPREAD = 3
_REGISTER_BITS = 15


def render(tones: Iterable[Tone], first: int, count: int) -> "array[int]":
    """`count` samples of 16 bits, from sample `first` of machine time."""
    base, length = first - _SPREAD, count + _SPREAD
    steps = [0] * (length + _SPREAD)
    for tone in tones:
        start, end = max(tone.start * SAMPLE_RATE - base, 0), min(tone.end * SAMPLE_RATE - base, length)
        if tone.level and start < end:
            _add_steps(steps, tone, tone.origin * SAMPLE_RATE - base, start, end)
    samples = list(accumulate(steps))[_SPREAD:length]
    try:
        return array("h", samples)
    except OverflowError:
        return array("h", [min(max(sample, -_FULL_SCALE), _FULL_SCALE) for sample in samples])


def _add_steps(steps: list[int], tone: Tone, origin: float, start: float, end: float) -> None:
    if tone.shape is not Shape.SQUARE:
        pattern, rate = _noise(tone.shape), tone.frequency
    elif tone.frequency <= _HIGHEST_NOTE:
        pattern, rate = (1, -1), 2 * tone.frequency or 1.0
    else:
        return
    period, amplitude = SAMPLE_RATE / rate, round(tone.level * _FULL_SCALE)
    height = 0
    for index in range(math.floor((start - origin) / period), math.ceil((end - origin) / period)):
        wanted = amplitude * pattern[index % len(pattern)]
        if wanted != height:
            _step(steps, max(start, origin + index * period), wanted - height)
            height = wanted
    _step(steps, end, -height)


def _step(steps: list[int], place: float, size: int) -> None:
    at = int(place)
    late = place - at
    before, after = round(size * (1 - late) ** 2 / 2), round(size * late**2 / 2)
    steps[at] += before
    steps[at + 1] += size - before - after
    steps[at + 2] += after


@cache
def _noise(shape: Shape) -> tuple[int, ...]:
    """One cycle of the chip's shift register, which is fed from its last two bits, or for a buzz from its last."""
    first = register = 1 << _REGISTER_BITS - 1
    outputs = []
    while True:
        feedback = (register ^ register >> 1 if shape is Shape.WHITE_NOISE else register) & 1
        register = register >> 1 | feedback << _REGISTER_BITS - 1
        outputs.append(1 if register & 1 else -1)
        if register == first:
            return tuple(outputs)
