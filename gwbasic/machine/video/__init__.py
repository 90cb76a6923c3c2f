"""The display adapter and its monitor."""

from gwbasic.machine.video.adapter import Video
from gwbasic.machine.video.monitor import Cell, Frame
from gwbasic.machine.video.palette import RGB

__all__ = ["RGB", "Cell", "Frame", "Video"]
