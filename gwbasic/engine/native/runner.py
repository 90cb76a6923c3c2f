"""Runs one region: copies the state in, serves each reason for which the code returns, and copies the state back."""

import struct
from typing import NamedTuple

from gwbasic.compiler.compile import WORK_WITH_STATEMENTS, Compiler
from gwbasic.compiler.wasm import coverage
from gwbasic.compiler.wasm.coverage import Split
from gwbasic.compiler.wasm.layout import FUEL, REASON, TIME, Reason
from gwbasic.compiler.wasm.region import Compiled
from gwbasic.engine.native import frames
from gwbasic.engine.native.codecs import set_flag
from gwbasic.engine.native.devices import Devices
from gwbasic.engine.native.excursions import Excursion
from gwbasic.engine.native.mirror import Mirror
from gwbasic.engine.native.webassembly import instantiate
from gwbasic.engine.native.worth import ENTRY_COST, EXCURSION_COST, MISS_COST
from gwbasic.pacing import Pacer
from gwbasic.runtime.catalogue import Primitive
from gwbasic.runtime.state import State

_REGISTERS = struct.Struct("<4q")  # REASON, POINT, DETAIL and FUEL
_SPAN = slice(REASON.address, FUEL.address + 8)
_LEFT, _TURN, _EXCURSION, _MISS = map(int, (Reason.LEFT, Reason.TURN, Reason.EXCURSION, Reason.MISS))  # quicker so
# The work between the host's turns. A driven clock moves by the work, so there it is a frame's worth of that.
_FUEL, _DRIVEN_FUEL = 400_000, 80_000


class Visit(NamedTuple):
    position: int  # where the program goes on
    reason: Reason
    work: float  # that is not yet accounted for
    gain: float  # what Python would have taken for WebAssembly's part, less the cost of getting in and out


class Runner:
    def __init__(
        self, compiled: Compiled, splits: dict[int, Split], worth: float, state: State, compiler: Compiler, pacer: Pacer
    ) -> None:
        code, self._layout, nodes = compiled
        self._run, self._memory = instantiate(code.module(self._layout.size))
        self._positions = [node.position for node in nodes]
        self._splits, self._worth, self._compiler, self._pacer = splits, worth, compiler, pacer
        self._machine, self._control, self._events = state.machine, state.control, state.events
        self._records, self._keys = state.fields.records, state.keys
        self._mirror = Mirror(self._memory, self._layout, state.variables)
        calls = [call.builtin for split in splits.values() for call in coverage.calls(split.rest)]
        used = {builtin.primitive: builtin for builtin in calls if builtin.primitive}
        self._devices = Devices(self._mirror, state, compiler.builtins, used)
        self._builtins = {primitive: compiler.builtins[builtin] for primitive, builtin in used.items()}
        self._excursions: dict[int, Excursion] = {}

    def set_gate(self, position: int, is_open: bool) -> None:
        set_flag(self._memory, self._layout.gates[position], is_open)

    def _shut_poll_gates(self) -> None:
        """Once the host has had a turn, a key may have come, or the clock have ticked."""
        for gate in self._layout.poll_gates.values():
            set_flag(self._memory, gate, False)

    def visit(self, point: int, worst_loss: float) -> Visit:
        """Run until the region is left, or has lost so much."""
        self._mirror.load()
        under = frames.load(self._memory, self._layout, self._control.top)
        self._devices.take()
        self._shut_poll_gates()
        try:
            return self._stay(point, worst_loss)
        finally:
            self._devices.release()
            self._control.top = frames.stored(self._memory, self._layout, under)
            self._mirror.store()

    def _stay(self, point: int, worst_loss: float) -> Visit:
        memory, run, devices = self._memory, self._run, self._devices
        fuel = full = _DRIVEN_FUEL if self._machine.clock.driven else _FUEL
        gain, in_python = -ENTRY_COST - self._mirror.cost, 0.0
        while True:
            memory[_SPAN] = _REGISTERS.pack(0, point, 0, fuel)
            run()
            reason, point, detail, fuel = _REGISTERS.unpack(memory[_SPAN])
            position = self._positions[point]
            if reason == _TURN or (reason == _EXCURSION and in_python > WORK_WITH_STATEMENTS):
                gain, work = min(gain + (full - fuel) * self._worth, worst_loss), full - fuel + in_python
                if self._events.armed or gain < -worst_loss:
                    return Visit(position, Reason.TURN, work, gain)
                if not self._give_turn(position, work):
                    return Visit(position, Reason.TURN, 0.0, gain)
                fuel, in_python = full, 0.0
            if reason == _EXCURSION and (excursion := self._excursion(position)).prepare():
                if excursion.needs_devices:
                    devices.lend(excursion.run)
                else:
                    excursion.run()
                point, gain, in_python = point + 1, gain - EXCURSION_COST, in_python + excursion.cost
            elif reason == _MISS and devices.fetch(detail):
                gain -= MISS_COST
            elif reason == Reason.POLL and self._answer_poll(position):
                set_flag(self._memory, self._layout.poll_gates[position], True)
            elif reason != _TURN:
                why = Reason.RARE if reason in (_EXCURSION, _MISS, Reason.POLL) else Reason(reason)
                gain += (full - fuel) * self._worth
                return Visit(detail if reason == _LEFT else position, why, full - fuel + in_python, gain)

    def _answer_poll(self, position: int) -> bool:
        """Whether the statement may take it, until the host's next turn, that there is no key and the clock stands."""
        self._control.position = position
        if not self._pacer.trust.take_pass(position):
            return False
        sensed = self._layout.polls[position]
        if Primitive.CLOCK in sensed:
            self._memory[TIME.address : TIME.address + 8] = struct.pack("<d", self._builtins[Primitive.CLOCK]())
        return not (Primitive.KEY in sensed and self._keys.ask_if_any())

    def _give_turn(self, position: int, work: float) -> bool:
        """To the host. False if the region must be left, for a pause, a slower speed or a routine's handler."""
        machine = self._machine
        self._control.position = position
        self._devices.publish()
        self._pacer.account(work)
        if machine.residents:  # they must see the variables
            return False
        machine.poll()
        self._shut_poll_gates()
        return not (machine.alarm and machine.clock.now() >= machine.alarm[0]) and not self._pacer.has_fixed_speed

    def _excursion(self, position: int) -> Excursion:
        if position not in self._excursions:
            plan = self._splits[position].excursion
            assert plan
            self._excursions[position] = Excursion(plan, self._mirror, self._compiler, self._records)
        return self._excursions[position]
