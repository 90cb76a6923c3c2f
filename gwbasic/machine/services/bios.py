"""The BIOS's small services: equipment, the keyboard, the printer and the clock."""

from gwbasic.machine.activity import INPUT, TIME
from gwbasic.machine.cmos import decimal_digits
from gwbasic.machine.computer import Machine
from gwbasic.machine.cpu.core import Core, Crash, spelt
from gwbasic.machine.cpu.registers import CARRY, ZERO
from gwbasic.machine.keyboard import CAPACITY
from gwbasic.machine.keys import LEFT_SHIFT, Keystroke
from gwbasic.machine.services.service import Tenant, service

_EQUIPMENT, _MEMORY_SIZE, _SHIFTS = 0x410, 0x413, 0x417
_PRINTER_READY, _NO_PRINTER = 0x90, 0x01
_NO_SUCH_FUNCTION = 0x86


def _key_word(key: Keystroke) -> int:
    return int.from_bytes((key.text + bytes([key.scancode]))[:2], "little")


class Bios:
    def __init__(self, cpu: Core, machine: Machine, tenant: Tenant) -> None:
        self._cpu = cpu
        self._machine = machine
        self._keyboard = machine.keyboard
        self._tenant = tenant

    @service(0x00)
    def divide_error(self) -> None:
        raise Crash(f"INT 00h: the division before {spelt(self._cpu.cs, self._cpu.ip)} was by zero, or overflowed")

    @service(0x01)
    @service(0x03)
    @service(0x04)
    @service(0x0B)
    @service(0x0C)
    @service(0x1B)
    @service(0x1C)
    @service(0x23)
    @service(0x28)
    @service(0x2F)
    def hook(self) -> None:
        """These are there to be taken over, and by themselves only return."""

    @service(0x05)
    def print_screen(self) -> None:
        for watcher in self._keyboard.print_screen_watchers:
            watcher(LEFT_SHIFT)

    @service(0x11)
    def equipment(self) -> None:
        self._cpu.ax = self._cpu.memory.word(0, _EQUIPMENT)

    @service(0x12)
    def memory_size(self) -> None:
        self._cpu.ax = self._cpu.memory.word(0, _MEMORY_SIZE)

    # ---- What an AT added

    @service(0x15, 0x84)
    def joystick(self) -> None:
        cpu, joystick = self._cpu, self._machine.joystick
        self._machine.activity.sensed |= INPUT
        if cpu.dx:
            cpu.ax, cpu.bx, cpu.cx, cpu.dx = joystick.axes
        else:
            cpu.al = joystick.port() & 0xF0
        cpu.set_status(CARRY, False)

    @service(0x15, 0x86)
    def pause(self) -> None:
        cpu = self._cpu
        self._machine.wait(self._machine.clock.now() + (cpu.cx << 16 | cpu.dx) / 1e6)
        cpu.set_status(CARRY, False)

    @service(0x15, 0x88)
    def extended_memory(self) -> None:
        self._cpu.ax = 0
        self._cpu.set_status(CARRY, False)

    @service(0x15, 0x10, 0x4F, 0x90, 0x91, 0xC0, 0xC1, 0xC2)
    def probe(self) -> None:
        """These look for TopView or a PS/2, and get an XT's answer."""
        self._cpu.ah = _NO_SUCH_FUNCTION
        self._cpu.set_status(CARRY, True)

    # ---- The keyboard

    @service(0x16, 0x00, 0x10)
    def read_key(self) -> None:
        self._cpu.ax = _key_word(self._keyboard.read())

    @service(0x16, 0x01, 0x11)
    def look_at_key(self) -> None:
        key = self._keyboard.peek()
        self._cpu.set_status(ZERO, key is None)
        if key:
            self._cpu.ax = _key_word(key)

    @service(0x16, 0x02, 0x12)
    def shifts(self) -> None:
        cpu = self._cpu
        cpu.al = cpu.memory.byte(0, _SHIFTS)
        if cpu.ah == 0x12:
            cpu.ah = cpu.al >> 2 & 3  # Ctrl and Alt are taken for the left ones

    @service(0x16, 0x03)
    def set_repeat_rate(self) -> None:
        """The host's keyboard keeps its own."""

    @service(0x16, 0x05)
    def type_key(self) -> None:
        cpu, buffer = self._cpu, self._keyboard.buffer
        cpu.al = is_full = len(buffer) >= CAPACITY
        if not is_full:
            buffer.append(Keystroke(bytes([cpu.cl] if cpu.cl else [0, cpu.ch]), cpu.ch))

    # ---- The printer

    @service(0x17, 0x00, 0x01, 0x02)
    def printer(self) -> None:
        cpu = self._cpu
        if cpu.ah == 0 and cpu.dx == 0:
            self._tenant.send_to_printer(bytes([cpu.al]))
        cpu.ah = _NO_PRINTER if cpu.dx else _PRINTER_READY

    # ---- The clock

    @service(0x1A, 0x00)
    def ticks(self) -> None:
        self._machine.activity.sensed |= TIME
        self._cpu.cx, self._cpu.dx = divmod(self._machine.clock.ticks, 0x10000)
        self._cpu.al = 0

    @service(0x1A, 0x01)
    def set_ticks(self) -> None:
        self._machine.clock.ticks = self._cpu.cx << 16 | self._cpu.dx

    @service(0x1A, 0x02)
    def time(self) -> None:
        self._machine.activity.sensed |= TIME
        cpu, seconds = self._cpu, int(self._machine.clock.time_of_day)
        cpu.ch, cpu.cl, cpu.dh, cpu.dl = map(decimal_digits, (seconds // 3600, seconds // 60 % 60, seconds % 60, 0))
        cpu.set_status(CARRY, False)

    @service(0x1A, 0x04)
    def date(self) -> None:
        cpu = self._cpu
        cpu.cx, cpu.dh, cpu.dl = map(decimal_digits, self._machine.clock.date)
        cpu.set_status(CARRY, False)

    @service(0x1A, 0x03, 0x05)
    def set_battery_clock(self) -> None:
        """As on an AT, this changes neither the ticks nor DOS's date."""
        self._cpu.set_status(CARRY, False)
