"""The megabyte of addresses and the ports, served from tables.

An address that no table names is memory, which remembers, or from &HC0000 up ROM, which can't be
written. A port that no table names reads as 255, as an empty bus does, and ignores what it is sent.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from gwbasic.machine import bios
from gwbasic.machine.retrace import Retrace
from gwbasic.machine.signals import INPUT, TIME

if TYPE_CHECKING:
    from gwbasic.machine.computer import Machine

SIZE = 1 << 20
_ROM = range(0xC0000, SIZE)
_DMA_PORTS = range(9)
_PRINTER_READY = 0xDF


class Region(NamedTuple):
    addresses: range
    read: Callable[[int, int], bytes]
    write: Callable[[int, bytes], None]


class Bus:
    def __init__(self, machine: "Machine") -> None:
        self._machine = machine
        video = machine.video
        video.read_memory = self.read
        regions = [Region(addresses, video.read, video.write) for addresses in video.ADDRESSES]
        for cells in bios.Bios(machine).cells:
            regions.append(Region(cells.addresses, partial(_read_cells, cells), partial(_write_cells, cells)))
        self._regions = self._with_memory_between(regions)
        self._starts = [region.addresses.start for region in self._regions]
        self.refit()

    def refit(self) -> None:
        self._memory = bytearray(SIZE)
        for address, data in bios.first_contents(self._machine).items():
            self._memory[address : address + len(data)] = data
        self._connect_ports()

    # ---- Addresses

    def peek(self, address: int) -> int:
        address %= SIZE
        return self._region(address).read(address, 1)[0]

    def poke(self, address: int, byte: int) -> None:
        address %= SIZE
        self._region(address).write(address, bytes((byte,)))

    def read(self, address: int, count: int) -> bytes:
        return b"".join([region.read(start, size) for region, start, size in self._pieces(address, count)])

    def write(self, address: int, data: bytes) -> None:
        done = 0
        for region, start, size in self._pieces(address, len(data)):
            region.write(start, data[done : done + size])
            done += size

    def _region(self, address: int) -> Region:
        return self._regions[bisect_right(self._starts, address) - 1]

    def _pieces(self, address: int, count: int) -> Iterator[tuple[Region, int, int]]:
        while count > 0:
            address %= SIZE
            region = self._region(address)
            size = min(count, region.addresses.stop - address)
            yield region, address, size
            address, count = address + size, count - size

    def _with_memory_between(self, regions: list[Region]) -> list[Region]:
        served = {region.addresses.start: region for region in regions}
        edges = sorted({0, _ROM.start, SIZE, *served, *(region.addresses.stop for region in regions)})
        return [
            served.get(start) or Region(range(start, stop), self._read_memory, self._write_memory)
            for start, stop in pairwise(edges)
        ]

    def _read_memory(self, address: int, count: int) -> bytes:
        return bytes(self._memory[address : address + count])

    def _write_memory(self, address: int, data: bytes) -> None:
        if address not in _ROM:
            self._memory[address : address + len(data)] = data

    # ---- Ports

    def inp(self, port: int) -> int:
        if port not in self._readers:
            return 0xFF
        self._machine.sensed |= self._senses.get(port, 0)
        return self._readers[port]()

    def out(self, port: int, byte: int) -> None:
        if port in self._writers:
            self._writers[port](byte)

    def _connect_ports(self) -> None:
        machine = self._machine
        video, speaker, retrace = machine.video, machine.sound.speaker, Retrace(machine.video, machine.clock)
        self._readers: dict[int, Callable[[], int]] = {
            **{port: partial(video.inp, port) for port in video.PORTS},
            **{port: partial(retrace.status, port) for port in video.STATUS_PORTS},
            0x60: machine.keyboard.port,
            0x61: speaker.read_control,
            0x201: machine.joystick.port,
            0x40: speaker.read_counter,
            0x42: speaker.read_counter,
            0x379: lambda: _PRINTER_READY,
            **dict.fromkeys(_DMA_PORTS, lambda: 0),
        }
        self._writers: dict[int, Callable[[int], None]] = {
            **{port: partial(video.out, port) for port in video.PORTS},
            0x42: speaker.write_divisor,
            0x43: speaker.write_mode,
            0x61: speaker.write_control,
            0x201: lambda byte: machine.joystick.fire(),
            **dict.fromkeys(range(0xC0, 0xC8) if machine.model.cartridge else (), machine.sound.chip.write),
        }
        self._senses = {0x201: INPUT, **dict.fromkeys((0x40, 0x42, *video.STATUS_PORTS), TIME)}


def _read_cells(cells: bios.Cells, address: int, count: int) -> bytes:
    return cells.read()[address - cells.addresses.start :][:count]


def _write_cells(cells: bios.Cells, address: int, data: bytes) -> None:
    old, start = cells.read(), address - cells.addresses.start
    cells.write(old[:start] + data + old[start + len(data) :])
