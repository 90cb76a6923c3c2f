"""How BASIC hands over to machine code: the registers, the stack, and the accumulator that holds USR's argument.

The offsets are those of GW-BASIC 3.23.
"""

from collections.abc import Sequence
from functools import partial

from gwbasic.errors import illegal
from gwbasic.machine.computer import Machine
from gwbasic.machine.cpu.core import Crash
from gwbasic.machine.cpu.memory import linear
from gwbasic.machine.routines.runner import Runner
from gwbasic.machine.services.service import Tenant
from gwbasic.numbers.types import Type, Value, from_bytes, mismatch, to_bytes, to_integer, type_of
from gwbasic.runtime.console.console import Console
from gwbasic.runtime.environment import Environment
from gwbasic.runtime.files.table import Files
from gwbasic.runtime.memory.addressing import Addressing
from gwbasic.runtime.memory.layout import word
from gwbasic.runtime.memory.segment import SEGMENT, DataSegment
from gwbasic.runtime.variables import Reference, Variables

_ACCUMULATOR = 0x5F9  # an integer or a single starts here, and a double four bytes lower
_VALUE_TYPE = 0x43E
_TEMPORARY = 0x453  # the descriptor of a string that no variable holds
_CALL_DEPTH, _USR_DEPTH = 4, 20  # bytes of the stack that are already in use
# In IBM's ROM, for a USR routine to call: the first gives its argument in BX, and the second makes BX its result.
_FRCINT, _MAKINT = (0xF600, 3), (0xF600, 7)


class Caller:
    def __init__(
        self,
        machine: Machine,
        segment: DataSegment,
        addressing: Addressing,
        variables: Variables,
        files: Files,
        console: Console,
        environment: Environment,
    ) -> None:
        self._segment = segment
        self._addressing = addressing
        self._variables = variables
        self._environment = environment
        tenant = Tenant(
            codepage=machine.codepage,
            drives=files.drives,
            is_open=lambda path: bool(files.holders(path)),
            flush_files=files.flush,
            send_to_printer=files.printer_output.write_binary,
            transcribe=console.transcribe,
            mode_changed=console.mode_changed,
        )
        self._runner = Runner(machine, tenant)
        self.follow_vectors = self._runner.follow_vectors
        self._cpu = cpu = self._runner.cpu
        self._read, self._write = partial(cpu.memory.read, SEGMENT), partial(cpu.memory.write, SEGMENT)
        cpu.stand_ins |= {linear(*_FRCINT): self._give_integer, linear(*_MAKINT): self._take_integer}

    def call(self, offset: int, arguments: Sequence[Reference], with_segments: bool) -> None:
        self._prepare(_CALL_DEPTH)
        for variable in arguments:
            if with_segments:
                self._cpu.push(SEGMENT)
            self._cpu.dx = self._segment.layout.address_of(variable) or 0
            self._cpu.push(self._cpu.dx)
        self._run(offset)

    def call_with_value(self, offset: int, given: Value | Reference) -> Value:
        """A string variable is passed by its own descriptor, so that the routine can change it."""
        cpu, argument = self._cpu, given.get() if isinstance(given, Reference) else given
        self._prepare(_USR_DEPTH)
        cpu.al, cpu.bx = type_of(argument), _ACCUMULATOR
        if isinstance(argument, bytes):
            own = isinstance(given, Reference) and self._segment.layout.address_of(given)
            cpu.dx = own or self._descriptor_of(argument)
        self._load(type_of(argument), word(cpu.dx) if isinstance(argument, bytes) else to_bytes(argument))
        self._run(offset)
        try:
            result = self._accumulated()
        finally:
            cpu.memory.flush()
        if isinstance(result, bytes) != isinstance(argument, bytes):
            raise mismatch(type_of(argument))
        return result

    def _prepare(self, depth: int) -> None:
        cpu = self._cpu
        self._runner.programs.describe(self._environment.command_line, self._environment.settings)
        cpu.ds = cpu.es = cpu.ss = SEGMENT
        cpu.sp = self._segment.top - depth

    def _run(self, offset: int) -> None:
        segment = self._addressing.segment
        try:
            self._runner.call(segment, offset)
        except Crash as crash:
            raise illegal(f"the routine at {segment:04X}:{offset:04X} stopped: {crash}") from None

    def _descriptor_of(self, text: bytes) -> int:
        """For a string that no variable holds, which is put in free memory."""
        strings = self._variables.strings
        strings.make_room(text)
        address = strings.bottom - len(text)
        self._write(address, text)
        self._write(_TEMPORARY, bytes([len(text)]) + word(address))
        return _TEMPORARY

    # ---- The accumulator

    def _load(self, kind: Type, data: bytes) -> None:
        self._write(_VALUE_TYPE, bytes([kind]))
        self._write(_start_of(kind), data)

    def _accumulated(self) -> Value:
        size = self._read(_VALUE_TYPE, 1)[0]
        if size not in list(Type):
            raise illegal(f"the routine left {size} as the type of its result")
        if size != Type.STRING:
            return from_bytes(self._read(_start_of(Type(size)), size))
        memory = self._cpu.memory
        descriptor = memory.word(SEGMENT, _ACCUMULATOR)
        return self._read(memory.word(SEGMENT, descriptor + 1 & 0xFFFF), memory.byte(SEGMENT, descriptor))

    def _give_integer(self) -> None:
        value = self._accumulated()
        if isinstance(value, bytes):
            raise mismatch(Type.INTEGER)
        self._cpu.bx = to_integer(value)
        self._take_integer()

    def _take_integer(self) -> None:
        self._load(Type.INTEGER, word(self._cpu.bx))
        self._cpu.return_far()


def _start_of(kind: Type) -> int:
    return _ACCUMULATOR - 4 if kind is Type.DOUBLE else _ACCUMULATOR
