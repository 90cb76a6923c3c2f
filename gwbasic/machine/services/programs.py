"""INT 21h: what DOS keeps for the running program, which is its prefix, its environment and its blocks of memory.

A block is known by its segment, and its size is in paragraphs. The paragraph before it is its header.
"""

import struct
from collections.abc import Iterator, Mapping
from itertools import accumulate

from gwbasic.machine.cpu.core import Core
from gwbasic.machine.cpu.registers import CARRY
from gwbasic.machine.services.service import DOS, DOS_DATA, service

PROGRAM_PREFIX = 0x045E
_ENVIRONMENT_SIZE = 0x40
_ENVIRONMENT = PROGRAM_PREFIX - 1 - _ENVIRONMENT_SIZE
_END_OF_MEMORY = 0xA000
_PROGRAM_NAME = b"\0\1\0C:\\GWBASIC.EXE\0"  # it ends the environment
_NOT_ENOUGH_MEMORY, _NO_SUCH_BLOCK = 8, 9
_LIST_OF_LISTS = 0x42  # in DOS's data


class Programs:
    def __init__(self, cpu: Core) -> None:
        self._cpu = cpu
        # A program is given all of memory at its start.
        self._blocks = {_ENVIRONMENT: _ENVIRONMENT_SIZE, PROGRAM_PREFIX: _END_OF_MEMORY - PROGRAM_PREFIX}
        self._described: object = None

    def describe(self, command_line: bytes, settings: Mapping[bytes, bytes]) -> None:
        """Write them only when they change, since the program may use that memory for something else."""
        if self._described == (command_line, settings):
            return
        self._described = command_line, dict(settings)
        memory, tail = self._cpu.memory, command_line[:126]
        memory.write(PROGRAM_PREFIX, 0, struct.pack("<2sH", b"\xcd\x20", _END_OF_MEMORY))
        memory.set_word(PROGRAM_PREFIX, 0x2C, _ENVIRONMENT)
        memory.write(PROGRAM_PREFIX, 0x80, bytes([len(tail)]) + tail + b"\r")
        entries = [b"%b=%b\0" % setting for setting in settings.items()]
        room = 16 * _ENVIRONMENT_SIZE - len(_PROGRAM_NAME)
        fitting = sum(end <= room for end in accumulate(map(len, entries)))
        memory.write(_ENVIRONMENT, 0, b"".join(entries[:fitting]) + _PROGRAM_NAME)
        self._write_headers()

    @service(DOS, 0x51, 0x62)
    def prefix(self) -> None:
        self._cpu.bx = PROGRAM_PREFIX

    @service(DOS, 0x52)
    def list_of_lists(self) -> None:
        """Only the first header, and the numbers of drives and of their letters."""
        cpu = self._cpu
        cpu.es, cpu.bx = DOS_DATA, _LIST_OF_LISTS
        cpu.memory.set_word(DOS_DATA, _LIST_OF_LISTS - 2, _ENVIRONMENT - 1)
        cpu.memory.write(DOS_DATA, _LIST_OF_LISTS + 0x20, bytes([3, 5]))

    @service(DOS, 0x48)
    def allocate(self) -> None:
        cpu, free = self._cpu, {start: size for start, size in self._chain() if start not in self._blocks}
        start = next((start for start, size in free.items() if size >= cpu.bx), None)
        if start is None:
            cpu.bx = max(free.values(), default=0)
            self._end(_NOT_ENOUGH_MEMORY)
        else:
            cpu.ax, self._blocks[start] = start, cpu.bx
            self._end()

    @service(DOS, 0x49)
    def free(self) -> None:
        self._end(_NO_SUCH_BLOCK if self._blocks.pop(self._cpu.es, None) is None else 0)

    @service(DOS, 0x4A)
    def resize(self) -> None:
        cpu, wanted = self._cpu, self._cpu.bx
        if cpu.es not in self._blocks:
            self._end(_NO_SUCH_BLOCK)
            return
        room = min((start - 1 for start in self._blocks if start > cpu.es), default=_END_OF_MEMORY) - cpu.es
        cpu.bx = self._blocks[cpu.es] = min(wanted, room)
        self._end(_NOT_ENOUGH_MEMORY if wanted > room else 0)

    def _end(self, error: int = 0) -> None:
        self._write_headers()
        self._cpu.set_status(CARRY, bool(error))
        if error:
            self._cpu.ax = error

    def _chain(self) -> Iterator[tuple[int, int]]:
        """Each block and its size, with the free ones between."""
        header = _ENVIRONMENT - 1
        for start, size in sorted(self._blocks.items()):
            if start - 1 > header:
                yield header + 1, start - header - 2
            yield start, size
            header = start + size
        if header < _END_OF_MEMORY:
            yield header + 1, _END_OF_MEMORY - header - 1

    def _write_headers(self) -> None:
        for start, size in self._chain():
            mark = b"M" if start + size < _END_OF_MEMORY else b"Z"
            owner = PROGRAM_PREFIX if start in self._blocks else 0
            self._cpu.memory.write(start - 1, 0, struct.pack("<cHH", mark, owner, size))
