"""The adapter's status, as a program that polls it with INP sees it.

A polling loop sleeps from one frame to the next, so by the clock alone it could always wake inside
the retrace, or always just after it. Here it sees each retrace exactly once, as a PC's slow BASIC did.
"""

from gwbasic.machine.clock import FRAME, Clock
from gwbasic.machine.video import Video

BLANKING, RETRACING = 1, 8
NO_ADAPTER = 0xFF
_POLLING = 4 * FRAME  # a program that looked this recently is polling


class Retrace:
    def __init__(self, video: Video, clock: Clock) -> None:
        self._video = video
        self._clock = clock
        self._frame_end = -1.0  # of the frame in which the program last looked
        self._looks = 0

    def status(self, port: int) -> int:
        if (status := self._video.inp(port)) == NO_ADAPTER:
            return status
        last, self._frame_end = self._frame_end, self._clock.next_frame()
        self._looks += 1
        if self._frame_end != last and (status & RETRACING or self._frame_end - last < _POLLING):
            self._looks = 1
            return RETRACING | BLANKING
        return self._looks & BLANKING
