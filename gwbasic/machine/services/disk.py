"""The drives as DOS's calls use them. A refusal is an OSError, and no host file stays open between calls."""

import errno
import os
import struct
import time
from pathlib import Path

from gwbasic.codepage import CodePage
from gwbasic.machine.cpu.core import Core
from gwbasic.machine.drives import last_part, split_extension
from gwbasic.machine.host_files import composed, patiently
from gwbasic.machine.saving import is_read_only
from gwbasic.machine.services.programs import PROGRAM_PREFIX
from gwbasic.machine.services.service import Tenant

READ_ONLY, LABEL, FOLDER, ARCHIVE = 0x01, 0x08, 0x10, 0x20
LARGEST_FILE = 0xFFFFFFFF


def refusal(number: int) -> OSError:
    return OSError(number, os.strerror(number))


def attributes(path: Path) -> int:
    if path.is_dir():
        return FOLDER
    return ARCHIVE | READ_ONLY if is_read_only(path) else ARCHIVE


def size_of(path: Path) -> int:
    return 0 if path.is_dir() else min(path.stat().st_size, LARGEST_FILE)


def stamp(path: Path) -> tuple[int, int]:
    """The time and the date of its last change, each packed in a word."""
    year, month, day, hour, minute, second = time.localtime(path.stat().st_mtime)[:6]
    return hour << 11 | minute << 5 | second // 2, min(max(year - 1980, 0), 127) << 9 | month << 5 | day


class Entry:
    """What a search finds."""

    def __init__(self, name: str, path: Path, codepage: CodePage) -> None:
        stem, extension = (name, "") if name.startswith(".") else split_extension(name)
        self.name = codepage.encode_name(name)
        self.padded_name = codepage.encode_name(f"{stem:8}{extension:3}")
        self.attributes = attributes(path)
        self.time_and_date, self.size = struct.pack("<HH", *stamp(path)), struct.pack("<I", size_of(path))


class Disk:
    def __init__(self, cpu: Core, tenant: Tenant) -> None:
        self.drives = tenant.drives
        self.codepage = tenant.codepage
        self.transfer_area = PROGRAM_PREFIX, 0x80
        self.last_error = 0
        self._cpu = cpu
        self._tenant = tenant

    def name_at(self, segment: int, offset: int) -> str:
        return self.codepage.decode(self._cpu.memory.text(segment, offset, 0))

    def letter(self, number: int) -> str:
        """Of the drive that is numbered from 1, or with 0 the current one."""
        return chr(ord("@") + min(number, 27)) if number else self.drives.current

    def readable_letter(self, number: int) -> str:
        """Of the drive that is read for that one. Raises OSError if there is none."""
        letter = self.drives.readable(f"{self.letter(number)}:")[0]
        if letter not in self.drives.roots:
            raise refusal(errno.ENODEV)
        return letter

    def search(self, pattern: str, wanted: int) -> list[Entry]:
        """Folders are found only if wanted. A name that is too long for DOS is never found, and there is no label."""
        self._tenant.flush_files()
        drives, part, pattern = self.drives, last_part(pattern), self.drives.readable(pattern)
        found = [(composed(path.name).upper(), path) for path in drives.matching(pattern)]
        folder = drives.folder(pattern.removesuffix(part))
        if part in ("*.*", "????????.???") and folder not in drives.roots.values():
            found[:0] = [(".", folder), ("..", folder)]
        entries = [
            Entry(name, path, self.codepage)
            for name, path in found
            if wanted != LABEL and (wanted & FOLDER or path.is_file())
        ]
        return [entry for entry in entries if len(entry.padded_name) == 11]

    def existing(self, name: str, to_write: bool) -> Path:
        self._tenant.flush_files()
        path = self.drives.locate(name) if to_write else self.drives.find(name)
        if not path.is_file():
            raise refusal(errno.EACCES if path.exists() else errno.ENOENT)
        return self._changeable(path) if to_write else path

    def create(self, name: str) -> Path:
        path = self._changeable(self.drives.locate(name))
        path.write_bytes(b"")
        return path

    def delete(self, name: str) -> None:
        patiently(os.unlink, self.existing(name, to_write=True))

    def rename(self, old: str, new: str) -> None:
        source, target = self.existing(old, to_write=True), self.drives.locate(new)
        if self.drives.letter(old) != self.drives.letter(new):
            raise refusal(errno.EXDEV)
        if target.exists():
            raise refusal(errno.EACCES)
        patiently(os.rename, source, target)

    def read(self, path: Path, position: int, count: int) -> bytes:
        with path.open("rb") as file:
            file.seek(position)
            return file.read(count)

    def write(self, path: Path, position: int, data: bytes) -> None:
        """Writing nothing makes the file end there."""
        if position + len(data) > LARGEST_FILE:
            raise refusal(errno.EFBIG)
        with self._changeable(path).open("r+b") as file:
            file.seek(position)
            if not file.write(data):
                file.truncate()

    def _changeable(self, path: Path) -> Path:
        if self._tenant.is_open(path) or is_read_only(path):
            raise refusal(errno.EACCES)
        return path
