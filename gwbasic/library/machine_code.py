"""The statements that run machine code. The processor is not imported until one of them is reached."""

from functools import cached_property
from typing import TYPE_CHECKING

from gwbasic.errors import BasicError, Code, illegal
from gwbasic.machine.bios import HardwareVectors
from gwbasic.machine.computer import Machine
from gwbasic.numbers.types import to_word
from gwbasic.runtime.console.console import Console
from gwbasic.runtime.declare import (
    CONTROL,
    SENSES,
    STATE,
    VARIABLES,
    WAITS,
    NumberVariable,
    Value,
    Variable,
    Word,
    function,
    statement,
)
from gwbasic.runtime.environment import Environment
from gwbasic.runtime.files.table import Files
from gwbasic.runtime.memory.addressing import Addressing
from gwbasic.runtime.memory.segment import DataSegment
from gwbasic.runtime.variables import Variables

if TYPE_CHECKING:
    from gwbasic.runtime.memory.calling import Caller

_ANYTHING = STATE | WAITS | SENSES | VARIABLES | CONTROL
_UNDEFINED = 0xFFFF
_HARDWARE_INTERRUPTS = range(0x08, 0x0D), range(0x1C, 0x1D)


class MachineCode:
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
        self._parts = machine, segment, addressing, variables, files, console, environment
        self._segment = segment
        self._offsets = [_UNDEFINED] * 10
        for numbers in _HARDWARE_INTERRUPTS:
            machine.bus.map(HardwareVectors(numbers, machine.ram, lambda: self._caller.follow_vectors()))

    @cached_property
    def _caller(self) -> "Caller":
        from gwbasic.runtime.memory.calling import Caller

        return Caller(*self._parts)

    @statement("CALL", _ANYTHING)
    def call(self, address: NumberVariable, *arguments: Variable) -> None:
        """CALL address [(variable, ...)]

        Runs the machine code at an offset in the segment that DEF SEG chose. The offset of each variable is on the
        stack, and the routine ends with a far return that drops them. See docs/machine-code.md.

        > DEF SEG=&H6000: FOR I=0 TO 9: POKE I, VAL("&H"+MID$("89E58B5E04D127CA0200", 2*I+1, 2)): NEXT
        > TWICE=0: N%=21: CALL TWICE(N%): PRINT N%
         42
        """
        self._call(address, arguments, with_segments=False)

    @statement("CALLS", _ANYTHING)
    def call_far(self, address: NumberVariable, *arguments: Variable) -> None:
        """CALLS address [(variable, ...)]

        Is CALL for a routine that takes the segment of each variable as well as its offset.

        > DEF SEG=&H6000: FOR I=0 TO 10: POKE I, VAL("&H"+MID$("89E5C45E0426FF07CA0400", 2*I+1, 2)): NEXT
        > MORE=0: N%=41: CALLS MORE(N%): PRINT N%
         42
        """
        self._call(address, arguments, with_segments=True)

    def _call(self, address: Variable, arguments: tuple[Variable, ...], with_segments: bool) -> None:
        self._segment.guard_protected()
        offset = address.get()
        assert not isinstance(offset, bytes), "it is declared as a number"
        self._caller.call(to_word(offset), arguments, with_segments)

    @statement("def_usr", STATE)
    def define_routine(self, digit: int | None, offset: Word) -> None:
        """DEF USR[digit] = offset

        Says where a routine for `USR` begins, in whichever segment DEF SEG has chosen when it is called.

        > DEF USR1=&H100: PRINT "Defined"
        Defined
        """
        self._offsets[_number(digit)] = offset

    @function("USR", _ANYTHING)
    def call_routine(self, digit: int | None, argument: Value) -> Value:
        """USR[digit](argument)

        Runs the machine code that DEF USR named, and gives its argument as the routine has left it. AL is the size of
        its type; BX points at a number, and DX at a string's length and offset.

        > DEF SEG=&H6000: POKE 0,&HF7: POKE 1,&H1F: POKE 2,&HCB: DEF USR=0: PRINT USR(5)
        -5
        """
        self._segment.guard_protected()
        offset = self._offsets[_number(digit)]
        if offset == _UNDEFINED:
            raise illegal(f"no DEF USR{digit or ''} has said where the routine is")
        return self._caller.call_with_value(offset, argument)


def _number(digit: int | None) -> int:
    if digit not in (None, *range(10)):
        raise BasicError(Code.SYNTAX_ERROR, "only one digit may follow USR")
    return int(digit or 0)
