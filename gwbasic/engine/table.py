"""The steps of the statements that have been reached, and what becomes of them when the program or its names change.

A step is made just before its statement first runs, and that makes the statement's variables exist. So they lie in
memory in the original's order, and a region, which holds only statements that have steps, need never make one.
"""

from collections.abc import Callable, Iterable

from gwbasic.compiler.compile import HotCode
from gwbasic.compiler.ops import Plan
from gwbasic.engine.cache import Compiled, KeptRegion
from gwbasic.pacing import Site
from gwbasic.program.store import Line
from gwbasic.runtime.positions import DIRECT, line_of
from gwbasic.runtime.variables import Variables

WARM = 8  # runs before a step looks for a region that it has had before


class Step:
    def __init__(
        self, code: Compiled, variables: Variables, site: Site, is_watched: bool, heat: int, since: int
    ) -> None:
        self._variables = variables
        self.code = code
        self.plan = code.plan
        self.run: Callable[[], int] = code.run
        self.cost = code.plan.cost
        self.site = site
        self.is_watched = is_watched  # by pacing, TRON or an observer, so that it must always run alone
        self.ordinary = not (is_watched or code.plan.barrier)  # nothing needs doing before or after it
        self.heat = heat  # counts down to 0, where it is hot
        self.is_early = False  # its count is a short one, after which it may take up a region but not compile one
        self.is_overdue = False  # it has been hot, and its region was left for a moment to spare
        self.since = since  # the pacer's mark of when the count began
        self.hot: HotCode | None = None

    def make_variables(self) -> None:
        for name in self.plan.assigned:
            self._variables.create(name)

    def first_run(self) -> int:
        """Stands in for `run` after CLEAR."""
        self.make_variables()
        self.run = self.code.run
        return self.run()


class StepTable:
    """For one outline of the program, one set of default types, and one way of running."""

    def __init__(self, variables: Variables) -> None:
        self.steps: dict[int, Step] = {}
        self._variables = variables
        self._regions: dict[int, KeptRegion] = {}  # by their entries
        self._fickle: set[int] = set()  # the steps whose inputs are more than their text
        self._version, self._clearings = -1, variables.clearings

    def add(self, step: Step) -> None:
        step.make_variables()
        self.steps[step.plan.position] = step
        if step.code.inputs.functions is not None or step.code.inputs.existing is not None:
            self._fickle.add(step.plan.position)

    def has_run(self, plan: Plan) -> bool:
        """Whether a region in Python may hold this statement."""
        return not plan.barrier and self.may_be_native(plan)

    def may_be_native(self, plan: Plan) -> bool:
        step = self.steps.get(plan.position)
        if step is None or step.plan is not plan or step.is_watched:
            return False
        return step.run is step.code.run or all(name in self._variables.scalars for name in plan.assigned)

    def give(self, step: Step, region: KeptRegion) -> None:
        step.hot, step.ordinary = region.code, False
        self._regions[step.plan.position] = region

    def take_back(self, step: Step) -> None:
        step.hot, step.ordinary = None, True
        self._regions.pop(step.plan.position, None)

    def follow(self, lines: list[Line], version: int) -> None:
        """Drop the steps that the changes since the last call have outdated, and the regions that hold them."""
        variables, steps = self._variables, self.steps
        is_cleared, self._clearings = self._clearings != variables.clearings, variables.clearings
        functions = frozenset(variables.functions.items())
        fickle = [steps[at].code.inputs for at in self._fickle]
        outdated = [old.position for old in fickle if old.functions not in (None, functions)]
        if is_cleared:
            outdated += [old.position for old in fickle if old.existing]
        if version != self._version:
            self._version = version
            outdated += [
                at
                for at, step in steps.items()
                if at < DIRECT and (step.code.jump or step.code.inputs.body != lines[line_of(at)].body)
            ]
        self.drop(outdated)
        if is_cleared:
            for step in steps.values():
                if step.plan.assigned:
                    step.run = step.first_run
        if outdated or is_cleared:
            for at, region in list(self._regions.items()):
                if not all(map(self.has_run, region.members)):
                    self.take_back(steps[at])
                    steps[at].heat, steps[at].is_early = WARM, True

    def drop(self, positions: Iterable[int]) -> None:
        for at in positions:
            self.steps.pop(at, None)
            self._regions.pop(at, None)
            self._fickle.discard(at)
