"""The speaker and the PCjr's sound chip."""

from gwbasic.machine.sound.system import SoundSystem

__all__ = ["SoundSystem"]
