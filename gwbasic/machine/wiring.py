"""Which device answers which port."""

from collections.abc import Callable
from functools import partial

from gwbasic.machine.activity import INPUT, TIME, Activity
from gwbasic.machine.bios import AT
from gwbasic.machine.bus import Bus
from gwbasic.machine.cmos import Cmos
from gwbasic.machine.controls import Joystick
from gwbasic.machine.keyboard import Keyboard
from gwbasic.machine.retrace import Retrace
from gwbasic.machine.sound import SoundSystem
from gwbasic.machine.video import Video

_DMA_PORTS = range(9)
_SOUND_CHIP_PORTS = range(0xC0, 0xC8)
_FIRST_MASK = 0xB8  # of the interrupt controller: it lets the timer and the keyboard through, but no serial port


def connect_ports(
    bus: Bus, video: Video, keyboard: Keyboard, sound: SoundSystem, joystick: Joystick, activity: Activity
) -> None:
    def sensing(what: int, read: Callable[[], int]) -> Callable[[], int]:
        def sense() -> int:
            activity.sensed |= what
            return read()

        return sense

    speaker, retrace = sound.speaker, Retrace(video, video.clock)
    mask = bytearray([_FIRST_MASK])
    readers: dict[int, Callable[[], int]] = {
        **{port: partial(video.inp, port) for port in video.PORTS},
        **{port: sensing(TIME, partial(retrace.status, port)) for port in video.STATUS_PORTS},
        0x21: lambda: mask[0],
        0x60: keyboard.port,
        0x61: speaker.read_control,
        0x201: sensing(INPUT, joystick.port),
        0x40: sensing(TIME, partial(speaker.read_count, 0)),
        0x42: sensing(TIME, partial(speaker.read_count, 2)),
        **dict.fromkeys(_DMA_PORTS, lambda: 0),
    }
    writers: dict[int, Callable[[int], None]] = {
        **{port: partial(video.out, port) for port in video.PORTS},
        0x21: partial(mask.__setitem__, 0),
        0x40: partial(speaker.write_divisor, 0),
        0x42: partial(speaker.write_divisor, 2),
        0x43: speaker.write_mode,
        0x61: speaker.write_control,
        0x201: lambda byte: joystick.fire(),
        **dict.fromkeys(_SOUND_CHIP_PORTS, sound.chip.write if video.model.cartridge else lambda byte: None),
    }
    if video.model.model_byte == AT:
        cmos = Cmos(video.clock)
        writers[0x70], readers[0x71] = cmos.choose, sensing(TIME, cmos.read)
    bus.connect(readers, writers)
