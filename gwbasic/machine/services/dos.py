"""INT 21h: the console, the date and time, vectors, and DOS itself."""

from gwbasic.machine.activity import TIME
from gwbasic.machine.computer import Machine
from gwbasic.machine.cpu.core import Core
from gwbasic.machine.cpu.registers import CARRY, ZERO
from gwbasic.machine.services.files import DosFiles
from gwbasic.machine.services.service import DOS, DOS_DATA, Tenant, service
from gwbasic.machine.services.terminal import Terminal

_VERSION = 0x1E03  # 3.30
_INPUT_FUNCTIONS = (0x01, 0x06, 0x07, 0x08, 0x0A)
_WANTS_INPUT = 0xFF
_DRIVE_C = 3
_BUSY_FLAG = DOS_DATA, 0x0000  # it stays 0, since a handler may call any service
_UNITED_STATES = b"\0\0$\0\0\0\0,\0.\0-\0:\0\0\2\0\0\0\0\0,\0"
_CAPITALISER, _CAPITALISER_FIELD = (DOS_DATA, 0x0080), 0x12
_CAPITALISER_CODE = bytes.fromhex("3C80 7207 53 BB0C00 2ED7 5B CB")  # looks an AL above 127 up in the table after it


class Dos:
    def __init__(self, cpu: Core, machine: Machine, tenant: Tenant, terminal: Terminal, files: DosFiles) -> None:
        self._cpu = cpu
        self._machine = machine
        self._tenant = tenant
        self._terminal = terminal
        self._show = files.write_standard_output
        self._checks_break = self._verifies = 0

    # ---- The console and the printer

    @service(DOS, *_INPUT_FUNCTIONS)
    def read(self) -> None:
        self._read(self._cpu.ah)

    @service(DOS, 0x0C)
    def flush_and_read(self) -> None:
        self._terminal.flush()
        if self._cpu.al in _INPUT_FUNCTIONS:
            self._read(self._cpu.al)

    def _read(self, function: int) -> None:
        cpu, terminal = self._cpu, self._terminal
        if function == 0x0A:
            if room := cpu.memory.byte(cpu.ds, cpu.dx):
                line = terminal.line(room - 1)
                cpu.memory.write(cpu.ds, cpu.dx + 1, bytes([len(line)]) + line + b"\r")
        elif function == 0x06 and cpu.dl != _WANTS_INPUT:
            self.write()
        elif function == 0x06:
            has_character = terminal.has_character
            cpu.set_status(ZERO, not has_character)
            cpu.al = terminal.character() if has_character else 0
        else:
            cpu.al = terminal.character()
            if function == 0x01:
                terminal.write(bytes([cpu.al]))

    @service(DOS, 0x0B)
    def has_key(self) -> None:
        self._cpu.al = 0xFF if self._terminal.has_character else 0

    @service(DOS, 0x02)
    def write(self) -> None:
        self._cpu.al = self._cpu.dl
        self._show(bytes([self._cpu.al]))

    @service(0x29)
    def write_quickly(self) -> None:
        self._terminal.write(bytes([self._cpu.al]))

    @service(DOS, 0x09)
    def write_string(self) -> None:
        cpu = self._cpu
        self._show(cpu.memory.text(cpu.ds, cpu.dx, ord("$")))
        cpu.al = ord("$")

    @service(DOS, 0x05)
    def print(self) -> None:
        self._tenant.send_to_printer(bytes([self._cpu.dl]))

    # ---- The date and the time

    @service(DOS, 0x2A)
    def date(self) -> None:
        from datetime import date

        cpu, today = self._cpu, self._machine.clock.date
        cpu.cx, cpu.dh, cpu.dl = today
        cpu.al = date(*today).isoweekday() % 7

    @service(DOS, 0x2B)
    def set_date(self) -> None:
        cpu = self._cpu
        try:
            self._machine.clock.date = cpu.cx if 1980 <= cpu.cx <= 2099 else 0, cpu.dh, cpu.dl
            cpu.al = 0
        except ValueError:
            cpu.al = 0xFF

    @service(DOS, 0x2C)
    def time(self) -> None:
        self._machine.activity.sensed |= TIME
        cpu = self._cpu
        seconds, cpu.dl = divmod(int(self._machine.clock.time_of_day * 100), 100)
        minutes, cpu.dh = divmod(seconds, 60)
        cpu.ch, cpu.cl = divmod(minutes, 60)

    @service(DOS, 0x2D)
    def set_time(self) -> None:
        cpu = self._cpu
        is_valid = cpu.ch < 24 and cpu.cl < 60 and cpu.dh < 60 and cpu.dl < 100
        if is_valid:
            self._machine.clock.time_of_day = 3600 * cpu.ch + 60 * cpu.cl + cpu.dh + cpu.dl / 100
        cpu.al = 0 if is_valid else 0xFF

    # ---- DOS itself

    @service(DOS, 0x25)
    def set_vector(self) -> None:
        cpu = self._cpu
        cpu.memory.set_pointer(0, 4 * cpu.al, (cpu.ds, cpu.dx))

    @service(DOS, 0x35)
    def vector(self) -> None:
        cpu = self._cpu
        cpu.es, cpu.bx = cpu.memory.pointer(0, 4 * cpu.al)

    @service(DOS, 0x30)
    def version(self) -> None:
        self._cpu.ax, self._cpu.bx, self._cpu.cx = _VERSION, 0xFF00, 0

    @service(DOS, 0x33)
    def break_checking(self) -> None:
        """Only remembered: Break always works. Function 5 asks which drive DOS came from."""
        if self._cpu.al == 1:
            self._checks_break = self._cpu.dl & 1
        self._cpu.dl = _DRIVE_C if self._cpu.al == 5 else self._checks_break

    @service(DOS, 0x2E, 0x54)
    def verifying(self) -> None:
        if self._cpu.ah == 0x2E:
            self._verifies = self._cpu.al & 1
        self._cpu.al = self._verifies

    @service(DOS, 0x37)
    def switch_character(self) -> None:
        self._cpu.al, self._cpu.dl = 0, ord("/")

    @service(DOS, 0x38)
    def country(self) -> None:
        cpu = self._cpu
        if cpu.dx != 0xFFFF:
            cpu.memory.write(cpu.ds, cpu.dx, _UNITED_STATES)
            cpu.memory.set_pointer(cpu.ds, cpu.dx + _CAPITALISER_FIELD & 0xFFFF, _CAPITALISER)
            cpu.memory.write(*_CAPITALISER, _CAPITALISER_CODE + self._capitals())
        cpu.ax = cpu.bx = 1
        cpu.set_status(CARRY, False)

    def _capitals(self) -> bytes:
        page = self._tenant.codepage
        return bytes(page.codes.get(page.glyphs[code].upper(), code) for code in range(128, 256))

    @service(DOS, 0x67)
    def agree(self) -> None:
        """To allow more handles. Nothing changes."""
        self._cpu.set_status(CARRY, False)

    @service(DOS, 0x4D, 0x58)
    def give_zero(self) -> None:
        """As the status of the last program, and as the way of allocating."""
        self._cpu.ax = 0
        self.agree()

    @service(DOS, 0x34)
    def busy_flag(self) -> None:
        self._cpu.es, self._cpu.bx = _BUSY_FLAG

    @service(DOS, 0x66)
    def code_page(self) -> None:
        self._cpu.bx = self._cpu.dx = self._tenant.codepage.number
        self.agree()
