"""INT 21h: files, by their names and their handles."""

import errno
import ntpath
import os
import time
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from gwbasic.machine.cpu.core import Core
from gwbasic.machine.drives import dos_device
from gwbasic.machine.services.disk import READ_ONLY, Disk, attributes, refusal, size_of, stamp
from gwbasic.machine.services.failures import DiskCalls, may_fail
from gwbasic.machine.services.service import DOS, Tenant, Unsupported, service
from gwbasic.machine.services.terminal import Terminal

_READ, _WRITE, _BOTH = range(3)
_STANDARD_OUTPUT, _MOST_HANDLES = 1, 20
_PRINTERS, _DEVICES = ("PRN", "LPT1"), ("CON", "NUL", "PRN", "LPT1")


@dataclass
class _Open:
    target: Path | str  # a file, or a device's name
    access: int = _BOTH
    is_borrowed: bool = False  # from C:, for a drive that was not given
    position: int = 0


class DosFiles(DiskCalls):
    def __init__(self, cpu: Core, tenant: Tenant, disk: Disk, terminal: Terminal) -> None:
        super().__init__(cpu, disk)
        self._tenant = tenant
        self._terminal = terminal
        self._handles = dict(enumerate(map(_Open, ("CON", "CON", "CON", "NUL", "PRN"))))
        self._typed = b""  # the rest of a line from the console

    @service(DOS, 0x59)
    def last_error(self) -> None:
        self._cpu.ax = self._disk.last_error

    @service(DOS, 0x0D)
    def reset(self) -> None:
        self._tenant.flush_files()

    # ---- Files by name

    @service(DOS, 0x41)
    @may_fail
    def delete(self) -> None:
        self._disk.delete(self._name())

    @service(DOS, 0x56)
    @may_fail
    def rename(self) -> None:
        self._disk.rename(self._name(), self._disk.name_at(self._cpu.es, self._cpu.di))

    @service(DOS, 0x43)
    @may_fail
    def file_attributes(self) -> None:
        cpu = self._cpu
        if not cpu.al:
            cpu.cx = attributes(self._drives.find(self._name()))
        elif not (path := self._drives.locate(self._name())).is_dir():
            mode = path.stat().st_mode
            path.chmod(mode & ~0o222 if cpu.cl & READ_ONLY else mode | 0o200)

    @service(DOS, 0x3C, 0x3D, 0x5B)
    @may_fail
    def open(self) -> None:
        cpu, name, handle = self._cpu, self._name(), self._free_handle()
        access = cpu.al & 3 if cpu.ah == 0x3D else _BOTH
        if (device := dos_device(name)) in _DEVICES:
            target: Path | str = device
        elif cpu.ah == 0x3D:
            target = self._disk.existing(name, to_write=access != _READ)
        elif cpu.ah == 0x5B and self._drives.locate(name).exists():
            raise refusal(errno.EEXIST)
        else:
            target = self._disk.create(name)
        self._handles[handle], cpu.ax = _Open(target, access, self._drives.readable(name) != name), handle

    @service(DOS, 0x5A)
    @may_fail
    def open_temporary(self) -> None:
        """A new name is added to the folder's."""
        cpu, folder, handle = self._cpu, self._name(), self._free_handle()
        names = (ntpath.join(folder, f"{number:08X}") for number in count())
        name = next(name for name in names if not self._drives.locate(name).exists())
        self._handles[handle], cpu.ax = _Open(self._disk.create(name)), handle
        cpu.memory.write(cpu.ds, cpu.dx, self._disk.codepage.encode(name) + b"\0")

    # ---- Files by handle

    def _free_handle(self) -> int:
        if len(self._handles) >= _MOST_HANDLES:
            raise refusal(errno.EMFILE)
        return next(handle for handle in count() if handle not in self._handles)

    def _file(self, unless: int | None = None) -> _Open:
        """The one that BX names, unless it was opened with that access."""
        file = self._handles.get(self._cpu.bx)
        if file is None or file.access == unless:
            raise refusal(errno.EACCES if file else errno.EBADF)
        return file

    @service(DOS, 0x3E)
    @may_fail
    def close(self) -> None:
        self._file()
        del self._handles[self._cpu.bx]

    @service(DOS, 0x3F)
    @may_fail
    def read(self) -> None:
        cpu, file, data = self._cpu, self._file(unless=_WRITE), b""
        if isinstance(file.target, Path):
            data = self._disk.read(file.target, file.position, cpu.cx)
        elif file.target == "CON":
            if not self._typed:
                self._typed = self._terminal.line(127) + b"\r\n"
                self._terminal.write(b"\n")
            data, self._typed = self._typed[: cpu.cx], self._typed[cpu.cx :]
        cpu.memory.write(cpu.ds, cpu.dx, data)
        cpu.ax, file.position = len(data), file.position + len(data)

    @service(DOS, 0x40)
    @may_fail
    def write(self) -> None:
        cpu = self._cpu
        self._write(self._file(unless=_READ), cpu.memory.read(cpu.ds, cpu.dx, cpu.cx))
        cpu.ax = cpu.cx

    def write_standard_output(self, data: bytes) -> None:
        """For the calls that can't tell of a failure."""
        file = self._handles.get(_STANDARD_OUTPUT)
        if data and file and file.access != _READ:
            with suppress(OSError):
                self._write(file, data)

    def _write(self, file: _Open, data: bytes) -> None:
        if isinstance(file.target, Path):
            self._disk.write(file.target, file.position, data)
        elif file.target == "CON":
            self._terminal.write(data)
        elif file.target in _PRINTERS:
            self._tenant.send_to_printer(data)
        file.position += len(data)

    @service(DOS, 0x42)
    @may_fail
    def seek(self) -> None:
        cpu, file = self._cpu, self._file()
        origins = 0, file.position, size_of(file.target) if isinstance(file.target, Path) else 0
        if cpu.al >= len(origins):
            raise refusal(errno.ENOSYS)
        file.position = origins[cpu.al] + (cpu.cx << 16 | cpu.dx) & 0xFFFFFFFF
        cpu.dx, cpu.ax = divmod(file.position, 0x10000)

    @service(DOS, 0x44)
    @may_fail
    def describe(self) -> None:
        cpu = self._cpu
        if cpu.al == 0x00:
            target = self._file().target
            cpu.dx = 0x80D3 if target == "CON" else 0x80C0 if isinstance(target, str) else 0x0002
        elif cpu.al in (0x06, 0x07):
            cpu.al = 0xFF if cpu.al == 0x07 or self._has_more(self._file()) else 0
        elif cpu.al in (0x0E, 0x0F):
            cpu.al = 0  # no drive has two letters
        elif cpu.al in (0x08, 0x09):  # each drive is fixed, and local
            self._disk.readable_letter(cpu.bl)
            cpu.ax, cpu.dx = 1, 0
        elif cpu.al != 0x01:  # a device's raw mode makes no difference here
            raise Unsupported

    def _has_more(self, file: _Open) -> bool:
        if isinstance(file.target, Path):
            return file.position < size_of(file.target)
        return file.target == "CON" and bool(self._typed or self._terminal.has_character)

    @service(DOS, 0x45, 0x46)
    @may_fail
    def duplicate(self) -> None:
        cpu, file = self._cpu, self._file()
        cpu.ax = self._free_handle() if cpu.ah == 0x45 else cpu.cx
        self._handles[cpu.ax] = file

    @service(DOS, 0x57)
    @may_fail
    def file_time(self) -> None:
        cpu, file = self._cpu, self._file()
        if not isinstance(path := file.target, Path):
            raise refusal(errno.ENOSYS)
        if not cpu.al:
            cpu.cx, cpu.dx = stamp(path)
            return
        if file.is_borrowed or not self._drives.is_inside(path):
            raise refusal(errno.EACCES)
        day = 1980 + (cpu.dx >> 9), cpu.dx >> 5 & 15, cpu.dx & 31
        moment = time.mktime((*day, cpu.cx >> 11, cpu.cx >> 5 & 63, 2 * (cpu.cx & 31), 0, 0, -1))
        os.utime(path, (moment, moment))

    @service(DOS, 0x5C, 0x68)
    @may_fail
    def lock_or_commit(self) -> None:
        """No other program is running, and all has been written."""
        self._file()
