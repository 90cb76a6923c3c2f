"""The tones that are sounding, about to, or only just over: what a recorder or a loudspeaker renders."""

import math

from gwbasic.machine.sound.tone import Tone

_MEMORY = 0.5  # seconds for which a tone is kept after its end


class Track:
    def __init__(self) -> None:
        self.tones: list[Tone] = []
        self.changed_from = math.inf  # the earliest time that has changed since a loudspeaker last reset this

    def add(self, tone: Tone, previous: Tone | None = None) -> Tone:
        """A tone takes over from the previous one on its channel; at the same pitch, its wave runs on unbroken."""
        if previous:
            self.cut(previous, tone.start)
            if (previous.frequency, previous.shape) == (tone.frequency, tone.shape) and previous.end == tone.start:
                tone.origin = previous.origin
        self.tones.append(tone)
        self.changed_from = min(self.changed_from, tone.start)
        return tone

    def cut(self, tone: Tone, moment: float) -> None:
        """Let the tone sound no later than this."""
        if moment < tone.end:
            tone.end = moment
            self.changed_from = min(self.changed_from, moment)

    def forget(self, now: float) -> None:
        self.tones = [tone for tone in self.tones if tone.end > max(tone.start, now - _MEMORY)]
