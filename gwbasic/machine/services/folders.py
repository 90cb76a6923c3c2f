"""INT 21h: drives, folders and searches."""

import errno
import ntpath
import struct
from itertools import count

from gwbasic.machine.cpu.core import Core
from gwbasic.machine.drives import free_bytes
from gwbasic.machine.services.disk import Disk, Entry, refusal
from gwbasic.machine.services.failures import DiskCalls, may_fail
from gwbasic.machine.services.service import DOS, DOS_DATA, service

_MOST_SEARCHES = 64
_SECTOR, _CLUSTER, _CLUSTERS = 512, 4, 16384  # bytes, sectors, and 32 MB
_MEDIA_BYTE, _FIXED_DISK = (DOS_DATA, 0x0001), 0xF8
_SEARCH = struct.Struct("<II13x")  # the part of the transfer area that is DOS's: which search, and how far it has got


class DosFolders(DiskCalls):
    def __init__(self, cpu: Core, disk: Disk) -> None:
        super().__init__(cpu, disk)
        self._searches: dict[int, list[Entry]] = {}
        self._search_numbers = count(1)

    @service(DOS, 0x0E)
    def choose_drive(self) -> None:
        drives, letter = self._drives, chr(ord("A") + self._cpu.dl)
        if letter in drives.roots:
            drives.current = letter
        self._cpu.al = ord(max("E", *drives.roots)) - ord("@")

    @service(DOS, 0x19)
    def current_drive(self) -> None:
        self._cpu.al = ord(self._drives.current) - ord("A")

    @service(DOS, 0x36)
    def free_space(self) -> None:
        cpu = self._cpu
        try:
            free = free_bytes(self._drives.directory(self._disk.readable_letter(cpu.dl)))
            cpu.ax, cpu.bx, cpu.cx, cpu.dx = _CLUSTER, free // (_CLUSTER * _SECTOR), _SECTOR, _CLUSTERS
        except OSError:
            cpu.ax = 0xFFFF

    @service(DOS, 0x1B, 0x1C)
    def geometry(self) -> None:
        cpu = self._cpu
        try:
            self._disk.readable_letter(cpu.dl if cpu.ah == 0x1C else 0)
            cpu.al, cpu.cx, cpu.dx, (cpu.ds, cpu.bx) = _CLUSTER, _SECTOR, _CLUSTERS, _MEDIA_BYTE
            cpu.memory.set_byte(*_MEDIA_BYTE, _FIXED_DISK)
        except OSError:
            cpu.al = 0xFF

    @service(DOS, 0x39)
    @may_fail
    def make_folder(self) -> None:
        if (path := self._drives.locate(self._name())).exists():
            raise refusal(errno.EACCES)
        path.mkdir()

    @service(DOS, 0x3A)
    @may_fail
    def remove_folder(self) -> None:
        if self._drives.is_in_use(folder := self._drives.folder(self._name())):
            raise refusal(errno.EBUSY)
        folder.rmdir()

    @service(DOS, 0x3B)
    @may_fail
    def change_folder(self) -> None:
        self._drives.change_directory(self._name())

    @service(DOS, 0x47)
    @may_fail
    def current_folder(self) -> None:
        cpu, drives = self._cpu, self._drives
        letter = self._disk.readable_letter(cpu.dl)
        path = self._disk.codepage.encode_name(drives.current_path(letter))
        cpu.memory.write(cpu.ds, cpu.si, path[3:66] + b"\0")

    @service(DOS, 0x60)
    @may_fail
    def full_name(self) -> None:
        """As in DOS, only the text is looked at: the folders need not exist."""
        cpu, drives = self._cpu, self._drives
        name = drives.readable(self._disk.name_at(cpu.ds, cpu.si))
        letter = drives.letter(name)
        path = ntpath.normpath(ntpath.join(drives.current_path(letter), name)).upper()
        cpu.memory.write(cpu.es, cpu.di, self._disk.codepage.encode_name(path)[:127] + b"\0")

    # ---- Searches

    @service(DOS, 0x1A)
    def set_transfer_area(self) -> None:
        self._disk.transfer_area = self._cpu.ds, self._cpu.dx

    @service(DOS, 0x2F)
    def transfer_area(self) -> None:
        self._cpu.es, self._cpu.bx = self._disk.transfer_area

    @service(DOS, 0x4E)
    @may_fail
    def find_first(self) -> None:
        number = next(self._search_numbers)
        self._searches[number] = self._disk.search(self._name(), self._cpu.cl)
        if len(self._searches) > _MOST_SEARCHES:
            del self._searches[next(iter(self._searches))]
        self._report(number, 0)

    @service(DOS, 0x4F)
    @may_fail
    def find_next(self) -> None:
        self._report(*_SEARCH.unpack(self._cpu.memory.read(*self._disk.transfer_area, _SEARCH.size)))

    def _report(self, number: int, index: int) -> None:
        entries = self._searches.pop(number, [])
        if index >= len(entries):
            raise refusal(errno.ESRCH)
        self._searches[number], entry = entries, entries[index]
        found = bytes([entry.attributes]) + entry.time_and_date + entry.size + entry.name.ljust(13, b"\0")
        self._cpu.memory.write(*self._disk.transfer_area, _SEARCH.pack(number, index + 1) + found)
        self._cpu.ax = 0
