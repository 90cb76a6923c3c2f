"""A WAV file of the machine's sound, from the start of its first note or rest to the end of its last."""

import wave
from os import PathLike

from gwbasic.machine.sound.synthesis import SAMPLE_RATE, render
from gwbasic.machine.sound.track import Track

# Waiting can be free, so a program could otherwise fill a disk in moments.
LONGEST = 3600 * SAMPLE_RATE
LONGEST_SILENCE = 60 * SAMPLE_RATE


class Recorder:
    def __init__(self, path: str | PathLike[str], track: Track) -> None:
        self._track = track
        self._stream = open(path, "wb")  # noqa: SIM115
        self._file = wave.open(self._stream, "wb")  # noqa: SIM115
        self._file.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        self._next: int | None = None  # the first sample of machine time that is not yet recorded
        self._failure: OSError | None = None

    def record(self, until: float) -> None:
        spans = [(tone.start, min(tone.end, until)) for tone in self._track.tones]
        for start, end in sorted(span for span in spans if span[0] < span[1]):
            first, last = round(start * SAMPLE_RATE), round(end * SAMPLE_RATE)
            self._next = first if self._next is None else max(self._next, first - LONGEST_SILENCE)
            while (count := min(last - self._next, SAMPLE_RATE, LONGEST - self._file.tell())) > 0 and not self._failure:
                try:
                    self._file.writeframesraw(render(self._track.tones, self._next, count))
                except OSError as failure:
                    self._failure = failure
                self._next += count

    def close(self) -> None:
        """Raises OSError if any of the sound could not be written."""
        with self._stream:
            self._file.close()
        if self._failure:
            raise self._failure
