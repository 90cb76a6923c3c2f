"""The PC as a whole: its parts, and the only two places where the outside world gets a turn.

`poll` and `wait` alone call the host, the alarm and the lists of callbacks. The screen is shown at most
once a frame, and by preference when the program waits, since its picture is then whole.
"""

import math
from collections.abc import Callable, Mapping
from time import monotonic, perf_counter

from gwbasic.codepage import CP437, CodePage
from gwbasic.machine import bios
from gwbasic.machine.activity import Activity, Wait
from gwbasic.machine.bus import Bus
from gwbasic.machine.clock import FRAME, Clock
from gwbasic.machine.controls import Joystick, Pen
from gwbasic.machine.host import Host, NoHost, Notice
from gwbasic.machine.keyboard import Keyboard
from gwbasic.machine.models import Model
from gwbasic.machine.ram import Ram
from gwbasic.machine.serial_ports import ADDRESSES, make_uarts
from gwbasic.machine.signals import InputEnded, SwitchOff
from gwbasic.machine.sound import SoundSystem
from gwbasic.machine.video import Video
from gwbasic.machine.wiring import connect_ports

SPEEDS = ("auto", "pc", "at", "max")
TIMED_OUT = 124
_GLANCE = 0.002  # real seconds given to input that may yet come, where waiting is otherwise free
_STRIDE = 0.5  # seconds; the longest jump of the clock, while a resident is owed its ticks
_SHOW_SHARE = 0.1  # of a busy program's time, the most that repainting may take
_CHORE_SHARE = 0.6  # of a wait
_WHOLE_FRAME = 3 * FRAME  # after a wait, how long the program has to finish its picture


class Machine:
    def __init__(
        self,
        model: Model,
        mono: bool = False,
        video_memory: int | None = None,
        start: str | None = None,
        speed: str = SPEEDS[0],
        host: Callable[["Machine"], Host] = NoHost,
        codepage: CodePage = CP437,
        serial_lines: Mapping[int, str] | None = None,
    ) -> None:
        self.codepage = codepage
        self.model = model
        self.mono = mono
        self.speed = speed
        self.focused = True  # the host clears this while the user's keys go elsewhere
        self.only_awaits_input = False  # in the latest wait, so a host whose sleep input ends may sleep longer
        self.activity = Activity()
        self.deadline: float | None = None  # by time.monotonic
        self.alarm: tuple[float, Callable[[], None]] | None = None
        self.watchers: list[Callable[[], None]] = []  # called once in a frame of real time
        self.residents: list[Callable[[], None]] = []  # called at every poll; they may change any memory
        self.chores: list[Callable[[], bool]] = []  # for real time to spare: each does a little, or gives False
        # These put work on the disk: before each wait, and before each turn of a host that may end the process.
        self.keepers: list[Callable[[], None]] = []
        self.clock = Clock(start)
        self.ram = Ram()
        self.bus = Bus(self.ram)
        self.video = Video(model, mono, video_memory, self.clock, self.bus, codepage)
        self.keyboard = Keyboard(self)
        self.sound = SoundSystem(model, self.clock)
        self.joystick = Joystick(self.clock)
        self.pen = Pen(self.clock)
        self.right_button = Pen(self.clock)  # of the mouse, whose left one is the pen
        bios_data = bios.ShiftFlags(self.keyboard), bios.TickCount(self.clock, self.activity)
        for region in (*self.video.regions, *bios_data, bios.KeyRing(self.keyboard, self.activity)):
            self.bus.map(region)
        self.serial = make_uarts(serial_lines or {}, self)
        self._switch_on()
        self._status: int | None = None
        self._notes: set[str] = set()
        self._pump_at = self._show_at = self._busy_show_at = 0.0  # in real time
        self.host = host(self)

    def refit(self, model: Model) -> None:
        """Become another model. The clock and the keys carry on."""
        self.model = model
        self.video.refit(model)
        self.sound.refit(model)
        self._switch_on()

    def _switch_on(self) -> None:
        self.ram.fill(
            bios.first_contents(self.model, self.video.monochrome, [ADDRESSES[number] for number in self.serial])
        )
        connect_ports(self.bus, self.video, self.keyboard, self.sound, self.joystick, self.activity)

    def switch_off(self, status: int) -> None:
        """End the run at the next poll or wait. A signal handler may call this."""
        self._status = status

    def notify(self, text: str) -> None:
        """Tell the user, once."""
        if text not in self._notes:
            self._notes.add(text)
            self.host.notify(Notice(text))

    def has_told(self, text: str) -> bool:
        return text in self._notes

    def poll(self) -> None:
        """Give the world its turn. Raises Break or SwitchOff."""
        if (real := perf_counter()) >= self._pump_at:
            self._pump_at = real + FRAME
            self._pump()
            if real >= self._busy_show_at:
                self._show()
        if self._status is not None:
            status, self._status = self._status, None
            raise SwitchOff(status)
        self.keyboard.poll()
        for resident in self.residents:
            resident()
        if self.alarm and self.clock.now() >= self.alarm[0]:
            ring, self.alarm = self.alarm[1], None
            ring()

    def wait(self, until: float | None = None, ready: Callable[[], bool] | None = None, why: Wait = Wait.ASKED) -> None:
        """Let time pass until that machine time, or until `ready()`. Raises as `poll` does, or InputEnded."""
        end = math.inf if until is None else until
        self.clock.pinned = None  # a port may make the processor wait
        self._keep_work()
        while True:
            self.poll()
            if (ready and ready()) or self.clock.now() >= end:
                return
            if until is None:
                possible = self.expect_input() or self.awaits_serial
                if ready and ready():
                    return
                if not possible:
                    raise InputEnded
                if self.keyboard.scripted and self.keyboard.resumes == math.inf:
                    continue
            alarm = self.alarm[0] if self.alarm else math.inf
            self.activity.note_wait(why)
            self.only_awaits_input = until is None or why is Wait.KEY
            self._pass_time(min(end, alarm, self.keyboard.due, self.keyboard.resumes))

    def expect_input(self) -> bool:
        """The program only waits for a key, so fetch one if possible. False if none can ever come."""
        self._keep_work()
        keyboard = self.keyboard
        possible = keyboard.expect()
        if possible and not (self.host.real_time or keyboard.pending or keyboard.scripted):
            self.host.sleep(_GLANCE)
        return possible or self.alarm is not None

    @property
    def awaits_serial(self) -> bool:
        """Whether the program has just looked at a serial port, on which more may come."""
        return any(port.is_awaited for port in self.serial.values())

    def _pass_time(self, wake: float) -> None:
        # The other end of a serial line lives in real time.
        if not (self.host.real_time or any(port.is_live for port in self.serial.values())):
            if wake < math.inf:
                self.clock.jump_to(min(wake, self.clock.now() + _STRIDE) if self.residents else wake)
            elif not self.keyboard.pending:
                self.host.sleep(FRAME)
            return
        started, now = perf_counter(), self.clock.now()
        spare = min(wake - now, FRAME)
        if started + spare >= self._show_at:  # even if it is early, or a quick frame after a slow one would be lost
            self._show()
        else:
            self.only_awaits_input = False
        for chore in self.chores:
            while perf_counter() - started < _CHORE_SHARE * spare and chore():
                self.only_awaits_input = False
        self.host.sleep(max(0.0, spare - (perf_counter() - started)))
        self.host.pump()
        woken = perf_counter()
        self._busy_show_at = woken + _WHOLE_FRAME
        if self.clock.driven or not self.host.real_time:
            self.clock.jump_to(min(wake, now + woken - started))

    def _keep_work(self) -> None:
        for keeper in self.keepers:
            keeper()

    def _pump(self) -> None:
        if self.host.real_time:
            self._keep_work()
        if self.deadline is not None and monotonic() >= self.deadline:
            self.switch_off(TIMED_OUT)
        self.host.pump()
        self.sound.keep_up()
        for port in self.serial.values():
            port.take_in()
        for watcher in self.watchers:
            watcher()

    def show_late_frame(self) -> None:
        """The program has finished a picture, and has no time to wait. The next is still shown when it is due."""
        self._show()
        self._show_at = now = perf_counter()
        self._busy_show_at = now + _WHOLE_FRAME

    def _show(self) -> None:
        started = perf_counter()
        self.host.show()
        # A little under a frame, or a program that waits for every retrace would lose some to jitter.
        self._show_at = max(self._show_at, started) + 0.75 * FRAME
        self._busy_show_at = started + max(FRAME, (perf_counter() - started) / _SHOW_SHARE)
