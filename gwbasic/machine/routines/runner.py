"""Calls a routine, and serves its interrupts until it returns.

Each vector starts out pointing at an address where Python stands in for the BIOS or DOS. So a routine may read a
vector, take it over, and pass the call on.
"""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from gwbasic.machine.bios import MOUSE_DRIVER, VECTORS
from gwbasic.machine.computer import Machine
from gwbasic.machine.cpu.core import Crash, spelt
from gwbasic.machine.cpu.memory import Memory, linear
from gwbasic.machine.cpu.processor import Processor
from gwbasic.machine.cpu.registers import AX, BX, CX, DX, INTERRUPTS
from gwbasic.machine.routines.handlers import Handlers
from gwbasic.machine.routines.pace import Pace
from gwbasic.machine.routines.sources import Keys, SerialPort, Source, Timer
from gwbasic.machine.services.bios import Bios
from gwbasic.machine.services.colours import Colours
from gwbasic.machine.services.control_blocks import ControlBlocks
from gwbasic.machine.services.disk import Disk
from gwbasic.machine.services.dos import Dos
from gwbasic.machine.services.files import DosFiles
from gwbasic.machine.services.folders import DosFolders
from gwbasic.machine.services.fonts import Fonts
from gwbasic.machine.services.mouse import Mouse
from gwbasic.machine.services.programs import Programs
from gwbasic.machine.services.screen import Screen
from gwbasic.machine.services.serial import Serial
from gwbasic.machine.services.service import MOUSE, Tenant, Unsupported, services_of
from gwbasic.machine.services.terminal import Terminal
from gwbasic.machine.video.modes import Layout

Result = TypeVar("Result")

_RETURN = 0xF000, 0xE400  # where a routine goes back to
_HANDLERS_STACK = 0x0030, 0x0100  # the BIOS's own, at the end of the vectors
_CALLED_MOUSE = MOUSE_DRIVER[0], MOUSE_DRIVER[1] + 2
# Where IBM's BIOS and its copies have each interrupt's code, to which some routines jump. The last only returns.
_FIXED_ENTRIES = {0x05: 0xFF54, 0x08: 0xFEA5, 0x09: 0xE987, 0x10: 0xF065, 0x16: 0xE82E, 0x17: 0xEFD2, 0x1C: 0xFF53}


class Runner:
    def __init__(self, machine: Machine, tenant: Tenant) -> None:
        self.cpu = cpu = Processor(Memory(machine.bus), self)
        self._machine = machine
        self._pace = Pace(machine)
        self._depth = 0  # of routines and handlers within each other
        self._is_called = self._has_returned = self._is_deaf = False
        self._timer, keys, mouse = Timer(cpu, machine), Keys(cpu, machine), Mouse(cpu, machine)
        ports = [SerialPort(cpu, machine, number) for number in machine.serial]
        self._handlers = Handlers(machine, [self._timer, keys, *ports, mouse], self._run_handler)
        screen, disk = Screen(cpu, machine, tenant), Disk(cpu, tenant)
        terminal = Terminal(machine, screen)
        self.programs, files = Programs(cpu), DosFiles(cpu, tenant, disk, terminal)
        self._services = services_of(
            self._timer,
            keys,
            mouse,
            screen,
            Bios(cpu, machine, tenant),
            Colours(cpu, machine.video),
            Fonts(cpu, machine.video, tenant),
            Serial(cpu, machine),
            Dos(cpu, machine, tenant, terminal, files),
            DosFolders(cpu, disk),
            files,
            self.programs,
            ControlBlocks(cpu, disk),
        )
        entries = *VECTORS.items(), *((number, (0xF000, offset)) for number, offset in _FIXED_ENTRIES.items())
        cpu.stand_ins |= {linear(*entry): partial(self._interrupted, number) for number, entry in entries}
        cpu.stand_ins |= {linear(*_RETURN): self._returned, linear(*_CALLED_MOUSE): self._mouse_called}

    def call(self, segment: int, offset: int) -> None:
        """A far call, on the stack that the caller has set. Raises Crash, or whatever a wait does."""
        self.cpu.control = INTERRUPTS
        # It is entered by a return, since some routines find their own address in what that leaves under the stack.
        for word in (*_RETURN, segment, offset):
            self.cpu.push(word)
        self.cpu.return_far()
        self._is_called = True
        try:
            self._run()
        finally:
            self._is_called = False
        self._pace.hold_back()

    def _run(self) -> None:
        """Until it returns."""
        cpu, pace = self.cpu, self._pace
        self._depth += 1
        self._has_returned = cpu.halted = False
        pace.resume()
        try:
            while True:
                self._follow_screen()
                cpu.run(pace.slice(self._timer.due))
                cpu.memory.flush_screen()
                pace.account(cpu.cycles)
                self._follow_handlers()
                if self._has_returned:
                    break
                self._take_a_breath()
        finally:
            self._depth -= 1
            self._has_returned = False
            if not self._depth:
                cpu.memory.flush()

    def _take_a_breath(self) -> None:
        machine, handlers = self._machine, self._handlers
        is_halted, served, self.cpu.halted = self.cpu.halted, handlers.count, False
        self._is_deaf = not self.cpu.control & INTERRUPTS
        try:
            self._pace.hold_back()
            machine.poll()
            if is_halted:
                machine.wait(machine.clock.next_tick(), lambda: handlers.count > served)
                self._pace.resume()
        finally:
            self._is_deaf = False

    def _follow_screen(self) -> None:
        """Say which video memory may be cached. In planes, every access does more than move a byte."""
        mode = self._machine.video.mode
        size = 0 if mode.layout is Layout.PLANAR else 0x10000 if mode.layout is Layout.LINEAR else 0x8000
        self.cpu.memory.screen = range(16 * mode.segment, 16 * mode.segment + size)
        self.cpu.memory.planes = self._machine.video.memory.frame_buffer

    def _returned(self) -> None:
        self._has_returned, self.cpu.limit = True, 0

    # ---- Ports

    def inp(self, port: int) -> int:
        return self._on_time(self._machine.bus.inp, port)

    def out(self, port: int, byte: int) -> None:
        self.cpu.memory.flush_screen()  # it may choose another bank or page
        self._on_time(self._machine.bus.out, port, byte)

    def _on_time(self, access: Callable[..., Result], *arguments: int) -> Result:
        clock = self._machine.clock
        clock.pinned = self._pace.moment(self.cpu.cycles)
        try:
            return access(*arguments)
        finally:
            clock.pinned = None

    # ---- Services

    def _interrupted(self, number: int) -> None:
        """It returns first, so that the service sets the caller's own flags."""
        self.cpu.return_from_interrupt()
        self._serve(number)

    def _serve(self, number: int) -> None:
        cpu, asked = self.cpu, self.cpu.ax
        act = self._services.get((number, None)) or self._services.get((number, asked if number == MOUSE else cpu.ah))
        cpu.memory.flush_screen()
        try:
            if act is None:
                raise Unsupported
            self._follow_handlers()
            act()
            self._follow_screen()
        except Unsupported:
            place = spelt(cpu.cs, cpu.ip - 2)
            raise Crash(f"INT {number:02X}h with AX={asked:04X}h, at {place}, is not supported") from None

    def _mouse_called(self) -> None:
        """Microsoft's driver has a second entry, which takes the offsets of four words in place of the registers."""
        cpu = self.cpu
        cpu.return_far()
        places = {register: cpu.pop() for register in (DX, CX, BX, AX)}
        for register, offset in places.items():
            cpu.words[register] = cpu.memory.word(cpu.ds, offset)
        self._serve(MOUSE)
        for register, offset in places.items():
            cpu.memory.set_word(cpu.ds, offset, cpu.words[register])

    # ---- Handlers

    def follow_vectors(self) -> None:
        """A byte of one has changed. If no routine did that, the other bytes have a whole tick to follow."""
        if not self._depth:
            self._timer.start_afresh()
            self._follow_handlers()

    def _follow_handlers(self) -> None:
        residents = self._machine.residents
        is_needed = self._handlers.follow(self._is_called or self._machine.keyboard.traps.listening)
        if is_needed and self._interrupt not in residents:
            residents.append(self._interrupt)
        elif not is_needed and self._interrupt in residents:
            residents.remove(self._interrupt)

    def _interrupt(self) -> None:
        """A service that waits lets interrupts in, as the BIOS's do."""
        if not self._is_deaf:
            self._follow_handlers()
            self._handlers.serve(max(self._machine.clock.now(), self._pace.moment(self.cpu.cycles)))

    def _run_handler(self, source: Source) -> None:
        cpu = self.cpu
        interrupted = list(cpu.words), list(cpu.segments), cpu.ip, cpu.flags, cpu.limit
        if not self._depth:
            cpu.ss, cpu.sp = _HANDLERS_STACK
        try:
            cpu.jump_far(*_RETURN)
            source.enter()
            self._run()
        finally:
            cpu.words[:], cpu.segments[:], cpu.ip, cpu.flags, cpu.limit = interrupted
