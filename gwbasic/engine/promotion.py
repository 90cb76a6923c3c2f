"""When hot code moves up to WebAssembly, and when it moves back.

Nothing is bought until Python has spent as long as the buying takes, or is about to. Prices are in work, the
milliseconds of a 4.77 MHz PC, of which a region in Python does about twenty in a microsecond. With a driven clock
nothing is timed, so that a run repeats exactly.
"""

from enum import Enum
from typing import TYPE_CHECKING, NamedTuple

from gwbasic.compiler import ops
from gwbasic.compiler.compile import Compiler
from gwbasic.engine.cache import Compiled
from gwbasic.engine.forecast import Forecast
from gwbasic.engine.steps import Steps
from gwbasic.engine.table import Step
from gwbasic.pacing import Pacer
from gwbasic.runtime.state import State

if TYPE_CHECKING:
    from gwbasic.engine.native.region import NativeRegion
    from gwbasic.engine.native.survey import Statement, Survey

_WORK_IN_A_SECOND = 2e7
_MANY_STATEMENTS = 100  # whose regions in Python would take about as long to compile as the engine does to load
_MOST_SETBACKS = 4
_MOST_REGIONS = 32  # each has a memory of its own


class Tier(Enum):
    STATEMENT, PYTHON, NATIVE = "statement", "python", "native"


class Prices(NamedTuple):
    engine: float = 1_500_000  # loading it, and the compiler
    region: float = 150_000
    statement: float = 25_000
    look: float = 100_000  # what one entry must do before it is looked at
    early_exit: float = 1000
    worst_loss: float = 500_000  # that a region may run up before it is dropped
    needs_loop: bool = True


class HeldBack(Enum):
    """Why a hot statement is not in WebAssembly."""

    CAPPED = "the tier is capped"
    NO_ENGINE = "no WebAssembly engine can be loaded"
    RESTS = "the program has time to spare"
    TOO_SHORT = "it has not run long enough to repay compiling"
    NO_LOOP = "its loop has a statement that waits, senses the world or reaches variables"
    LOSES = "it goes to and from Python too often"
    TOO_LARGE = "it has too many variables, or too long a formula"


class Promotion:
    def __init__(self, state: State, compiler: Compiler, steps: Steps, pacer: Pacer, is_capped: bool) -> None:
        self.prices = Prices()
        self.held_back: dict[int, HeldBack] = {}  # by position
        self.regions: list[NativeRegion] = []  # the newest last
        self.forecast = Forecast(state, pacer)
        self._state, self._compiler, self._steps, self._pacer = state, compiler, steps, pacer
        self._refusal = HeldBack.CAPPED if is_capped else None
        self._credit = 0.0  # what Python has done since the program last waited, less what has been bought
        self._saving_for = 0.0  # the price of the last region that could not yet be bought
        self._since = pacer.mark()
        self._is_loaded = False

    def count(self, step: Step, work: float, seconds: float = 0.0) -> None:
        """Python has done this much from the step, in so long."""
        if seconds and not self._state.machine.clock.driven:
            work = seconds * _WORK_IN_A_SECOND
        self._credit += work
        code = step.code
        code.work += work
        if code.work >= self.prices.look:
            code.work = 0.0
            if reason := self._promote(step):
                self.held_back[step.plan.position] = reason

    def look_ahead(self, step: Step) -> None:
        """The step is hot. Regions in Python are a waste if its loop has the price of WebAssembly still to run."""
        if len(self._steps.table) >= _MANY_STATEMENTS and (ahead := self.forecast.work_left()) > self._credit:
            earned, self._credit, self._since = self._credit, ahead, self._pacer.mark()
            self._promote(step)
            self._credit = min(self._credit, earned)

    def _promote(self, step: Step) -> HeldBack | None:
        plan = step.plan
        if self._refusal:
            return self._refusal
        if self._pacer.waited_since(self._since) or self._pacer.has_fixed_speed:
            self._since, self._credit = self._pacer.mark(), 0.0
            return HeldBack.RESTS
        if plan.barrier and not all(op.builtin.primitive for op in ops.walk(plan) if isinstance(op, ops.Invoke)):
            return HeldBack.NO_LOOP
        if self._credit < max(self._saving_for, self._price(0)):
            return HeldBack.TOO_SHORT
        from gwbasic.compiler.wasm.layout import TooLarge

        try:
            return self._buy(step)
        except (TooLarge, RecursionError):
            self._put_off(step.code)
            return HeldBack.TOO_LARGE

    def _buy(self, step: Step) -> HeldBack | None:
        from gwbasic.engine.native.survey import Survey
        from gwbasic.engine.native.worth import is_sure_to_lose

        prices, plan = self.prices, step.plan
        survey = Survey(plan.position, self._state.control.top, self._look_up)
        if plan.position not in survey.statements or (prices.needs_loop and not survey.has_loop):
            self._put_off(step.code)
            return HeldBack.NO_LOOP
        assert survey.graph
        if prices.needs_loop and is_sure_to_lose(survey.graph, survey.splits):
            self._put_off(step.code)
            return HeldBack.LOSES
        self._saving_for = price = self._price(len(survey.graph.plans))
        if self._credit < price:
            return HeldBack.TOO_SHORT
        self._credit, self._saving_for, self._is_loaded = min(self._credit - price, price), 0.0, True
        survey.add_cold_statements()
        return self._compile(survey)

    def _price(self, statements: int) -> float:
        prices = self.prices
        return prices.region + prices.statement * statements + (0 if self._is_loaded else prices.engine)

    def _put_off(self, code: Compiled) -> None:
        """For longer each time."""
        code.setbacks += 1
        code.work = -self.prices.look * 8 ** min(code.setbacks, _MOST_SETBACKS)

    def _look_up(self, position: int, may_be_cold: bool) -> "Statement | None":
        from gwbasic.compiler.wasm.coverage import split
        from gwbasic.engine.native.survey import Statement

        steps = self._steps
        code = steps.code_at(position) if may_be_cold or position in steps.table else None
        if code is None:
            return None
        is_cold = not steps.may_be_native(code.plan)
        is_watched = position in steps.table and steps.table[position].is_watched
        if is_watched or (is_cold and not may_be_cold):
            return None
        return Statement(code.plan, split(code.plan, code.is_often_rare), is_cold)

    def _compile(self, survey: "Survey") -> HeldBack | None:
        from gwbasic.engine.native.region import NativeRegion
        from gwbasic.engine.native.webassembly import NoEngine

        try:
            region = NativeRegion(survey, self._state, self._compiler, self._pacer)
        except NoEngine:
            self._refusal = HeldBack.NO_ENGINE
            return self._refusal
        for position in survey.statements:
            code = self._steps.code_at(position)
            assert code
            code.natives.insert(0, region)
            region.homes.append(code.natives)
            self.held_back.pop(position, None)
        self.regions.append(region)
        if len(self.regions) > _MOST_REGIONS:
            self._drop(self.regions[0])
        return None

    def region_at(self, step: Step) -> "NativeRegion | None":
        """The newest that can start here."""
        steps = self._steps
        if step.is_watched or self._pacer.has_fixed_speed or self._pacer.is_showing:
            return None
        for region in step.code.natives:
            if region.can_start(step.plan.position, steps.edition, steps.may_be_native):
                return region
        return None

    def review(self, region: "NativeRegion", step: Step) -> None:
        """After a visit, drop a region that loses, or that should now be larger."""
        prices = self.prices
        if region.balance < -prices.worst_loss:
            self._drop(region)
            codes = [member.code for plan in region.members if (member := self._steps.table.get(plan.position))]
            rare = region.often_rare()
            learnt = [code for code in codes if code.plan.position in rare and not code.is_often_rare]
            for code in learnt:
                code.is_often_rare = True
            if not learnt and not self._missed(region):
                for code in codes:
                    self.held_back[code.plan.position] = HeldBack.LOSES
                    self._put_off(code)
        elif region.early_exits.total() * prices.early_exit > self._price(region.size):
            if (waste := self._missed(region) * prices.early_exit) > self._price(region.size) / 2:
                self._drop(region)
                self.count(step, 2 * waste + prices.look)
            region.early_exits.clear()

    def _missed(self, region: "NativeRegion") -> int:
        """How often it has left for a statement that it could now hold."""
        exits = {position: count for position, count in region.early_exits.items() if count > 1}
        found = {position: self._look_up(position, may_be_cold=False) for position in exits}
        return sum(exits[position] for position, statement in found.items() if statement and statement.split)

    def _drop(self, region: "NativeRegion") -> None:
        self.regions.remove(region)
        for natives in region.homes:
            natives.remove(region)
