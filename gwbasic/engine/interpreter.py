"""Runs compiled steps, and between them gives the host, the pace and the event traps their turn."""

from collections.abc import Callable
from functools import lru_cache
from time import perf_counter
from typing import TYPE_CHECKING, TypeVar

from gwbasic.compiler.compile import WORK_WITH_STATEMENTS, Compiler
from gwbasic.compiler.python.writer import Origin, origin_of
from gwbasic.engine.counters import count_on
from gwbasic.engine.jumps import mark_jump
from gwbasic.engine.outcome import ENDED, Outcome, StopReason
from gwbasic.engine.promotion import Promotion, Tier
from gwbasic.engine.spare_time import SpareTime
from gwbasic.engine.steps import Step, Steps
from gwbasic.engine.unwinding import unwind
from gwbasic.errors import BasicError, Code, SoftError
from gwbasic.library import CATALOGUE, builtins_for
from gwbasic.machine.signals import Break, InputEnded, SwitchOff
from gwbasic.numbers.types import Value
from gwbasic.pacing import Pacer, Progress
from gwbasic.program.lister import column_of, list_line
from gwbasic.runtime import stack
from gwbasic.runtime.catalogue import Effect
from gwbasic.runtime.control import Stop, System, Transfer
from gwbasic.runtime.positions import DIRECT, PROMPT, index_of
from gwbasic.runtime.positions import position as position_of
from gwbasic.runtime.state import State
from gwbasic.syntax.source import Source

if TYPE_CHECKING:
    from gwbasic.engine.native.region import NativeRegion

_WORK_OF_A_BARRIER = 150.0  # that a region does in the time that it takes to stop for one
_WORK_BETWEEN_TURNS = 100.0  # milliseconds on a 4.77 MHz PC
_REASONS = {
    Stop: StopReason.STOP,
    Break: StopReason.BREAK,
    InputEnded: StopReason.NO_INPUT,
    System: StopReason.SYSTEM,
    SwitchOff: StopReason.SWITCH_OFF,
}

Result = TypeVar("Result")


@lru_cache(maxsize=64)  # a loop may trap the same error at every turn
def _listed(number: int | None, body: bytes, offset: int) -> tuple[bytes, int]:
    return list_line(number, body), column_of(number, body, offset)


class Interpreter:
    def __init__(self, state: State, tier: Tier = Tier.NATIVE) -> None:
        self._machine = machine = state.machine
        self._control = control = state.control
        self._events = state.events
        self._console = state.console
        self._segment = state.segment
        self._variables = state.variables
        self._traced = PROMPT  # the last statement that ran under TRON
        self.source = Source(state.program, CATALOGUE)
        self.compiler = Compiler(self.source, state.variables, control, builtins_for(state), self.soften)
        progress = Progress(state.variables, control, state.generator, state.data)
        self._pacer = Pacer(machine, self.source, progress, state.events, state.canvas)
        self.steps = Steps(self.compiler, self.source, state.variables, self._pacer)
        if tier is Tier.STATEMENT:
            self.steps.hot_after = 0
        self.promotion = Promotion(state, self.compiler, self.steps, self._pacer, is_capped=tier is not Tier.NATIVE)
        self._spare_time = SpareTime(self.steps, machine)
        machine.chores.append(self._compile_ahead)
        self.in_region = self.is_native = self._is_running = self._is_quiet = False

    @property
    def control_stack(self) -> list[stack.ForFrame | stack.WhileFrame | stack.CallFrame]:
        """The loops and subroutines that are running, innermost first."""
        return stack.view(self._control.top)

    @property
    def position(self) -> int | None:
        """Of the program's statement that is waiting, or is about to run; None at the prompt."""
        return self._control.position if self._is_running and not self._control.is_direct else None

    def soften(self, error: SoftError) -> float:
        if self._control.handler or self._is_quiet:
            raise BasicError(error.code, error.reason)
        self._console.write((error.message.encode() + b"\r") * error.times)
        return error.value

    def show_code(self, show: Callable[[str, int, str], None]) -> None:
        """From now on, `show` is given what was compiled, its position and its Python."""
        self.compiler.show = show

    def evaluate(self, body: bytes) -> Value:
        """The value of a tokenised expression."""
        value: Value = self.aside(self.compiler.expression(body))
        return value

    def aside(self, code: Callable[[], Result], is_quiet: bool = False) -> Result:
        """Run compiled code that is no part of the program. If it `is_quiet`, a soft error is raised, not printed."""
        alarm, self._machine.alarm = self._machine.alarm, None  # which would pause it in place of the program
        self._is_quiet = is_quiet
        try:
            return code()
        finally:
            self._machine.alarm, self._is_quiet = alarm, False

    def run_direct(self, body: bytes) -> Outcome:
        self.source.direct = body
        self.steps.forget_direct_line()
        return self.run(DIRECT)

    def finish_direct_line(self) -> Outcome:
        """Run what a command such as LOAD has left of the direct line, which the original would drop."""
        control, outcome = self._control, ENDED
        while outcome == ENDED and control.is_direct and self.source.exists(control.position):
            if self.source.statement(control.position).keyword not in CATALOGUE.keywords_with(Effect.PROMPT):
                break
            outcome = self.run(control.following)
        return outcome

    def run(self, position: int) -> Outcome:
        """Run until something stops it, and say what."""
        self._control.position, self._is_running = position, True
        try:
            while position != PROMPT:
                try:
                    self._run_steps(position)
                except Transfer as transfer:
                    position = transfer.position
                except BasicError as error:
                    if (handler := self._trap(error)) is None:
                        return Outcome(StopReason.ERROR, error.line, error)
                    position = handler
        except (Break, Stop, InputEnded, SwitchOff) as signal:
            return self._stopped_by(signal)
        finally:
            self._events.catch_keys(False)
            self.in_region = self.is_native = self._is_running = False
            for observer in self.steps.observers:
                observer.ended()
        return ENDED

    def _stopped_by(self, signal: Break | Stop | InputEnded | SwitchOff) -> Outcome:
        control, at = self._control, self._origin(signal).position
        if isinstance(signal, Break | Stop) and at < DIRECT:
            control.continuation = control.following if isinstance(signal, Stop) else at
        status = signal.status if isinstance(signal, SwitchOff) else 0
        return Outcome(_REASONS[type(signal)], self.source.number(at), status=status)

    def _run_steps(self, position: int) -> None:
        work = 0.0
        while True:
            position = self._turn(position, work)
            table, work = self.steps.table, 0.0
            enough = 0.0 if self._events.armed else _WORK_BETWEEN_TURNS
            while work <= enough:
                step = table.get(position) or self._compile(position)
                if not step.ordinary:
                    position, work = self._run_unusual(step, work)
                    if step.hot and not step.code.natives:  # a region in Python changes nothing that a turn must see
                        enough = enough and WORK_WITH_STATEMENTS
                        continue
                    break
                position = step.run()
                work += step.cost
                step.heat -= 1
                if not step.heat:
                    self.promotion.look_ahead(step)
                    self.steps.warm(step)

    def _turn(self, position: int, work: float) -> int:
        control, events = self._control, self._events
        control.position = position
        events.catch_keys(position < DIRECT)
        self._pacer.account(work)
        self._machine.poll()
        self.steps.refresh(control.tracing, self._machine.speed)
        if events.armed and position < DIRECT and not control.trapped and (trap := events.due()):
            target = position_of(self.source.program.require_line(trap.line))
            control.top = stack.enter_event(control.top, position, trap.finish)
            return target
        return position

    def _compile(self, position: int) -> Step:
        control = self._control
        control.position = position
        if self.source.exists(position):
            step = self.steps.compile(position)
            self.promotion.forecast.watch()
            if step.code.jump:
                mark_jump(position, step.code.jump, self.source, self._segment)
            return step
        if position < DIRECT:
            control.continuation = position
            if control.trapped:
                raise BasicError(Code.NO_RESUME, "the program ended inside its error handler")
        raise Transfer(PROMPT)

    def _compile_ahead(self) -> bool:
        """Not at the prompt, where each edit would start it again."""
        return self.position is not None and self._spare_time.use()

    def _run_unusual(self, step: Step, work: float) -> tuple[int, float]:
        if step.hot and self._pacer.is_showing:  # a region would draw in bursts
            return self._run_watched(step, work)
        if step.code.natives and (region := self.promotion.region_at(step)):
            return self._run_native(region, step, work)
        if step.hot:
            position, done = self._run_hot(step)
            return position, work + done
        if not step.is_watched:
            self.promotion.count(step, _WORK_OF_A_BARRIER)
        return self._run_watched(step, work)

    def _run_native(self, region: "NativeRegion", step: Step, work: float) -> tuple[int, float]:
        self.in_region = self.is_native = True
        position, done, is_rare = region.visit(step.plan.position, self.promotion.prices.worst_loss)
        self.in_region = self.is_native = False
        self.promotion.review(region, step)
        return self._run_watched(self.steps.table[position], work + done) if is_rare else (position, work + done)

    def _run_hot(self, step: Step) -> tuple[int, float]:
        assert step.hot
        run, turns, turn_cost = step.hot
        self._control.turns_left = turns
        self.in_region, started = True, perf_counter()
        try:
            position = run()
        except BasicError:
            self._count_hot(step, turns, turn_cost, started)
            raise
        if position < 0:
            self.steps.cool(step)
            position = ~position
        return position, self._count_hot(step, turns, turn_cost, started)

    def _count_hot(self, step: Step, turns: int, turn_cost: float, started: float) -> float:
        self.in_region = False
        done = turn_cost * (1 + turns - self._control.turns_left)
        self.promotion.count(step, done, perf_counter() - started)
        return done

    def _run_watched(self, step: Step, work: float) -> tuple[int, float]:
        control, here = self._control, step.plan.position
        control.position, control.following = here, step.plan.following
        for observer in self.steps.observers:
            observer.before(step.plan)
        if control.tracing:
            self._trace(here)
        self._pacer.before(step.site, work)
        position = step.run()
        control.position = position if self.source.exists(position) else here  # for a Break while the pacer waits
        return position, self._pacer.after(step.site, work)

    def _trace(self, here: int) -> None:
        """In the original, WEND makes its WHILE's test without going to that line."""
        before, self._traced, source = self._traced, here, self.source
        is_retest = source.statement(here).keyword == "WHILE" and source.partner(here) == before
        if not index_of(here) and here < DIRECT and not is_retest:
            self._console.write(b"[%d]" % (source.number(here) or 0))

    def _origin(self, signal: BaseException) -> Origin:
        self.in_region = self.is_native = False
        return origin_of(signal) or Origin(self._control.position, 0)

    def _trap(self, error: BasicError) -> int | None:
        """Where the program goes on: at its handler, if it has one that is free."""
        control = self._control
        origin = self._origin(error)
        if (onwards := count_on(error, origin.position, self.source, control, self._variables)) is not None:
            return onwards
        self.describe(error, origin)
        again, onwards = self.source.resume_points(unwind(error, origin.position, self.source, control))
        control.note(error)
        if error.line is not None:
            control.current_line, control.continuation = error.line, again
        handler = self.source.find(control.handler) if control.handler else None
        for observer in self.steps.observers:
            control.position = origin.position
            observer.failed(error, origin.position, handler is not None and not control.trapped)
        if handler is None or control.is_busy_for(error):
            control.trapped = None
            return None
        control.trap(error, again, onwards)
        return handler

    def describe(self, error: BasicError, origin: Origin) -> None:
        """Fill in where an error is. One that names its own line gives an offset in that line as its column."""
        if error.listing:
            return
        position, at = origin
        if error.line is not None:
            position, at = self.source.find(error.line) or 0, error.column
        error.line = self.source.number(position)
        if self.source.exists(position) and (position >= DIRECT or not self.source.program.protected):
            listing, error.column = _listed(error.line, self.source.body(position), at)
            error.listing = self._machine.codepage.decode(listing)
