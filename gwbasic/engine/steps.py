"""The compiled program: a step for each statement that has been reached, and regions for those that run hot."""

from collections.abc import Hashable
from contextlib import suppress

from gwbasic.compiler.analysis.graph import Graph, cycles
from gwbasic.compiler.analysis.speculation import Profile
from gwbasic.compiler.compile import Compiler
from gwbasic.compiler.ops import Plan
from gwbasic.engine.cache import CodeCache, Compiled, KeptRegion, recently_used
from gwbasic.engine.observer import Observer
from gwbasic.engine.table import WARM, StepTable
from gwbasic.engine.table import Step as Step
from gwbasic.errors import BasicError
from gwbasic.pacing import Pacer
from gwbasic.runtime.positions import DIRECT
from gwbasic.runtime.variables import Variables
from gwbasic.syntax.source import Source

HOT = 300  # runs of a statement that repay compiling a region from it
_LARGE_REGION = 400  # statements
_SMALL_REGION = 40  # for code that answers keys, where compiling more at once would be felt
_SPARE_TIME_REGION = 72  # which only a key that comes meanwhile must wait for
_MOST_TABLES = 8
_MOST_REGIONS = 16  # from one statement
_MOST_FAILURES = 6


class Steps:
    def __init__(self, compiler: Compiler, source: Source, variables: Variables, pacer: Pacer) -> None:
        self._current = StepTable(variables)
        self.table = self._current.steps
        self.edition = object()  # another whenever a step may have gone, or changed
        self.observers: list[Observer] = []
        self.hot_after = HOT  # 0 for never
        self.has_spare_time = False  # in which regions are compiled while the program waits for a key
        self._pacer = pacer
        self._last_compiled = pacer.mark()
        self._compiler = compiler
        self._source = source
        self._variables = variables
        self._cache = CodeCache(compiler, source, variables)
        self._members: dict[int, Plan] = {}  # of the region that is being compiled
        self._tables: dict[Hashable, StepTable] = {}
        self._mark: tuple[int, int, bool, str] = (-1, -1, False, "")

    def refresh(self, tracing: bool, speed: str) -> None:
        """Make `table` the one for the present state."""
        variables, version = self._variables, self._source.program.version
        mark = variables.revision, version, tracing, speed
        if mark != self._mark:
            self._mark, self.edition = mark, object()
            key = self._cache.refresh(), tracing, speed, *(observer.watching for observer in self.observers)
            self._current = recently_used(self._tables, key, StepTable(variables), _MOST_TABLES)
            self._current.follow(self._source.program.lines, version)
            self.table = self._current.steps

    def watch_again(self) -> None:
        """The observers want other statements watched, from the next turn on."""
        self._mark = -1, *self._mark[1:]

    def may_be_native(self, plan: Plan) -> bool:
        return self._current.may_be_native(plan)

    def code_at(self, position: int) -> Compiled | None:
        """Of a statement that need not have been reached."""
        if position in self.table:
            return self.table[position].code
        with suppress(BasicError):  # it is an error only if the program gets there
            return self._cache.statement(position) if self._source.exists(position) else None
        return None

    def forget_direct_line(self) -> None:
        self.edition = object()
        if self._mark[1] != self._source.program.version:  # the user has edited the program
            self._cache.forget_sites()
            self._tables.clear()
        for table in self._tables.values():
            table.drop([position for position in table.steps if position >= DIRECT])

    @property
    def may_compile_ahead(self) -> bool:
        is_current = self._mark[:2] == (self._variables.revision, self._source.program.version)
        return is_current and not self._compiler.show

    def compile_ahead(self) -> bool:
        """Compile a statement that has not been reached. False if there is none."""
        return self._cache.compile_ahead()

    def inherit(self, other: "Steps") -> None:
        """Be spared compiling what another session has."""
        self._cache.inherit(other._cache)

    def compile(self, position: int) -> Step:
        _, _, tracing, speed = self._mark
        code = self._cache.statement(position)
        plan = code.plan
        if speed not in code.sites:
            code.sites[speed] = self._pacer.site(plan)
            self._last_compiled = self._pacer.mark()
        site = code.sites[speed]
        is_watched = bool(site.habit) or tracing or any(each.watches(plan) for each in self.observers)
        heat = 0 if self._pacer.has_fixed_speed else self.hot_after
        # A program that has ever rested is likely to go on so, and must show by a second count that it does not.
        since = 0 if self._pacer.rested_since(0) else self._pacer.mark()
        step = Step(code, self._variables, site, is_watched, heat, since)
        self._current.add(step)
        if code.regions and heat > WARM:
            step.heat, step.is_early = WARM, True
        return step

    def warm(self, step: Step) -> None:
        """The step has run often. A program that rests between frames is fast enough, and a pause would show.

        One that answers keys gets its regions in spare time; or, if it has none, one for each key.
        """
        pacer, code = self._pacer, step.code
        kept = next((region for region in code.regions if all(map(self._current.has_run, region.members))), None)
        if kept or step.is_early:
            step.heat, step.is_early = 0 if kept else self.hot_after, False
            self._take_up(step, kept)
            return
        answers_keys = pacer.waited_since(step.since)
        must_wait = self.has_spare_time or not pacer.waited_since(self._last_compiled)
        if pacer.rested_since(step.since) or (answers_keys and must_wait):
            step.since, step.heat, step.is_overdue = pacer.mark(), self.hot_after, True
        else:
            self.compile_region(step, answers_keys)

    def compile_region(self, step: Step, answers_keys: bool) -> None:
        """For code that answers keys it is small, and assumes no signs: those guards gain least, and fail most."""
        code, step.heat = step.code, 0
        if len(code.regions) == _MOST_REGIONS:
            return
        self._last_compiled = self._pacer.mark()
        code.profile = code.profile or Profile(assumes_signs=not answers_keys)
        small = _SPARE_TIME_REGION if self.has_spare_time else _SMALL_REGION
        size = small if answers_keys else self._size_from(step)
        self._members = {}
        try:
            hot = self._compiler.region(step.plan.position, self._plan_for_region, size, code.profile)
        except RecursionError:
            return
        if hot:
            code.regions = [KeptRegion(hot, list(self._members.values())), *code.regions]
            self._take_up(step, code.regions[0])

    def _size_from(self, step: Step) -> int:
        """A large region may return inside any of its loops. Each then gets a region for itself alone."""
        if step.code.is_in_large_region or step.code.natives:
            for size in range(4, _SMALL_REGION, 4):
                graph = Graph(step.plan.position, self._plan_for_region, size)
                if any(graph.entry in cycle.members for cycle, _ in cycles(graph.layout)):
                    return size
        return _LARGE_REGION

    def _take_up(self, step: Step, region: KeptRegion | None) -> None:
        if region:
            self._current.give(step, region)
            for plan in region.members:
                member = self.table[plan.position]
                member.code.is_in_large_region |= len(region.members) > 2 * _SMALL_REGION
                self._put_off(member)

    def _put_off(self, member: Step) -> None:
        """Or each statement of a loop would get a region of its own."""
        if member.heat > 0 and not member.is_early:
            member.heat, member.is_overdue = self.hot_after, False

    def _plan_for_region(self, position: int) -> Plan | None:
        step = self.table.get(position)
        if not step or not self._current.has_run(step.plan):
            return None
        self._put_off(step)
        self._members[position] = step.plan
        return step.plan

    def cool(self, step: Step) -> None:
        """A guard of the step's region has failed. It is compiled again, on what is known by then."""
        code = step.code
        assert code.profile
        self._compiler.observe(code.profile)
        code.regions = [region for region in code.regions if region.code is not step.hot]
        code.failures += 1
        self._current.take_back(step)
        step.heat = self.hot_after * code.failures if code.failures < _MOST_FAILURES else 0
