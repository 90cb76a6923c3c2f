"""The compiler's front door: a statement, a hot region or an expression becomes a Python function."""

from collections.abc import Callable
from typing import Any, NamedTuple

from gwbasic.compiler import ops, printer
from gwbasic.compiler.analysis.dataflow import Analysis, analyse_argument, analyse_region, analyse_statement
from gwbasic.compiler.analysis.facts import FRACTIONAL
from gwbasic.compiler.analysis.graph import Graph, Node, cycles
from gwbasic.compiler.analysis.speculation import Profile
from gwbasic.compiler.lowering import expressions, statements
from gwbasic.compiler.python.arithmetic import Arithmetic
from gwbasic.compiler.python.conversions import Conversions
from gwbasic.compiler.python.expressions import Expressions
from gwbasic.compiler.python.flow import LoneStatement
from gwbasic.compiler.python.region import Region
from gwbasic.compiler.python.storage import Cells, Locals
from gwbasic.compiler.python.writer import Origin, Writer
from gwbasic.errors import SoftError
from gwbasic.runtime import stack
from gwbasic.runtime.catalogue import Bound
from gwbasic.runtime.control import Control
from gwbasic.runtime.positions import DIRECT
from gwbasic.runtime.variables import Variables
from gwbasic.syntax import lexer
from gwbasic.syntax.source import Source

_DEEPEST_CYCLES = 14  # Python allows 20 nested blocks
_FEWEST_STRAIGHT = 6  # without a loop, fewer statements don't repay loading the variables
# The work after which a region lets the host have a turn. A built-in statement may be far slower than it seems.
_WORK = 40000.0
WORK_WITH_STATEMENTS = 1000.0


class HotCode(NamedTuple):
    run: Callable[[], int]
    turns: int
    turn_cost: float  # an estimate, in milliseconds on a 4.77 MHz PC


class Compiler:
    def __init__(
        self,
        source: Source,
        variables: Variables,
        control: Control,
        builtins: Bound,
        soften: Callable[[SoftError], Any],
    ) -> None:
        self._source = source
        self._variables = variables
        self._control = control
        self.builtins = builtins
        self._soften = soften
        self.show: Callable[[str, int, str], None] | None = None  # is given what was compiled, where, and its code

    def plan(self, position: int) -> ops.Plan:
        return statements.plan(position, self._source, self._variables)

    def statement(self, plan: ops.Plan, variables: Variables | None = None) -> Callable[[], int]:
        """It works on the program's variables, unless it is given a stand-in for them."""
        writer = Writer(Origin(plan.position, plan.at))
        LoneStatement(self._plain(writer, variables)).write(plan, analyse_statement(plan), self._control)
        if self.show:
            self.show("statement", plan.position, _commented(printer.plan_text(plan).splitlines()) + writer.text)
        return writer.function()

    def expression(self, body: bytes) -> Callable[[], Any]:
        """A function that gives the value of a tokenised expression."""
        lowering = expressions.Expressions(
            self._variables, self._source.catalogue, None, self._source.program.has_double_functions
        )
        try:
            op = lowering.formula([lexer.Lexeme(lexer.LITERAL, "=", 0), *lexer.expression(body)])
        except expressions.Failure as failure:
            op = failure.op
        writer = Writer(Origin(DIRECT, 0))
        writer.write(f"return {self._plain(writer).argument(analyse_argument(ops.Boxed(op)))}")
        return writer.function()

    def region(
        self, entry: int, plan_at: Callable[[int], ops.Plan | None], most_statements: int, profile: Profile
    ) -> HotCode | None:
        """The code that is reached from `entry` as one function; None if that would gain nothing."""
        graph = Graph(entry, plan_at, most_statements)
        loops = list(cycles(graph.layout))
        if any(depth > _DEEPEST_CYCLES for _, depth in loops) or (not loops and len(graph.plans) < _FEWEST_STRAIGHT):
            return None
        does_output = any(isinstance(action, ops.Invoke) for plan in graph.plans.values() for action in plan.actions)
        bodies = [cycle.parts for cycle, _ in loops] or [graph.layout]
        costs = [sum(graph.plans[part].cost for part in body if isinstance(part, Node)) for body in bodies]
        turns = _DEEPEST_CYCLES + 1 + int((WORK_WITH_STATEMENTS if does_output else _WORK) / max(costs))
        self.observe(profile)
        run = self._region_code(analyse_region(graph, self._variables, profile), turns)
        return HotCode(run, turns, sum(costs) / len(costs))

    def observe(self, profile: Profile) -> None:
        """Add the present state to the profile. After a guard has failed, that keeps it from being made again."""
        for name in profile.scalars:
            profile.observe(name, self._variables)
        for counter in stack.fractional_counters(self._control.top):
            profile.admit(counter, FRACTIONAL)

    def _region_code(self, analysis: Analysis, turns: int) -> Callable[[], int]:
        entry = analysis.graph.entry.position
        writer = Writer(Origin(entry, 0))
        storage = Locals(Conversions(writer, self._soften), self._variables, analysis)
        Region(self._expressions(storage, inline=True), storage, analysis, self._control).write(turns)
        if self.show:
            self.show("hot region", entry, _commented([f"guard: {guard}" for guard in analysis.guards]) + writer.text)
        return writer.function()

    def _plain(self, writer: Writer, variables: Variables | None = None) -> Expressions:
        return self._expressions(Cells(Conversions(writer, self._soften), variables or self._variables), inline=False)

    def _expressions(self, storage: Cells, inline: bool) -> Expressions:
        return Expressions(storage, Arithmetic(storage.conversions, inline), self.builtins)


def _commented(lines: list[str]) -> str:
    return "".join(f"#   {line}\n" for line in lines)
