"""A tone: all that the machine's sound is made of."""

from enum import Enum, auto


class Shape(Enum):
    SQUARE = auto()
    WHITE_NOISE = auto()
    PERIODIC_NOISE = auto()


class Tone:
    """A steady sound between two machine times. Only `end` ever changes, and only to come sooner.

    `level` is a fraction of full scale, and 0 for a rest. A noise's `frequency` is how often its
    register shifts. A square wave of no frequency just holds the speaker's cone out.
    """

    __slots__ = ("end", "frequency", "level", "origin", "shape", "start")

    def __init__(self, start: float, end: float, frequency: float, level: float, shape: Shape = Shape.SQUARE) -> None:
        self.start, self.end = start, end
        self.frequency, self.level, self.shape = frequency, level, shape
        self.origin = start  # where its wave began
