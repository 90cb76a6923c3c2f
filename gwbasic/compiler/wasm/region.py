"""A region as one function. It starts at the point that POINT names, and returns with a `Reason`.

A point is a statement, or what is left of one after its excursion. Points are numbered in the order of the graph's
layout. Each is written after the end of a block of its own, so a jump forwards leaves that block. A cycle is a loop.
Since it may be entered anywhere, `point` is set before each jump to it, and it begins by looking at that.
"""

from typing import NamedTuple

from gwbasic.compiler import ops, printer
from gwbasic.compiler.analysis import blocks
from gwbasic.compiler.analysis.dataflow import analyse_statement
from gwbasic.compiler.analysis.graph import Cycle, Graph, Node, cycles
from gwbasic.compiler.analysis.inference import Known
from gwbasic.compiler.wasm.attempt import Attempt
from gwbasic.compiler.wasm.builder import BYTE, Code, Label
from gwbasic.compiler.wasm.coverage import Split, calls
from gwbasic.compiler.wasm.expressions import Expressions
from gwbasic.compiler.wasm.frames import Frames
from gwbasic.compiler.wasm.layout import DETAIL, FUEL, POINT, REASON, TOP, Layout, Reason, TooLarge, note
from gwbasic.runtime import stack
from gwbasic.runtime.catalogue import Primitive
from gwbasic.runtime.variables import Variables

_MOST_INSTRUCTIONS, _MOST_LOCALS = 150_000, 10_000  # FN is written out in full, and an engine takes 50,000 locals
_POLLS = {Primitive.KEY, Primitive.CLOCK}
_WAYS_OUT = Reason.RARE, Reason.FULL, Reason.POLL, Reason.COLD, Reason.EXCURSION, Reason.TURN


class Compiled(NamedTuple):
    code: Code
    layout: Layout
    points: list[Node]


def compile_region(
    graph: Graph, splits: dict[int, Split], cold: list[int], variables: Variables, is_shown: bool
) -> Compiled:
    """`splits` has each statement of the graph, by its position. Those that are `cold` get gates."""
    plans = [plan for split in splits.values() for plan in split if plan]
    used = [op for plan in plans for op in ops.walk(plan)]
    scalars = {op.name: None for op in used if isinstance(op, ops.Load)}
    ranks = {op.name: len(op.subscripts) for op in used if isinstance(op, ops.Element)}
    sensed = {at: {call.builtin.primitive for call in calls(split.rest)} for at, split in splits.items()}
    polls = {at: _POLLS & primitives for at, primitives in sensed.items() if _POLLS & primitives}
    layout = Layout(scalars, ranks, variables.base or 0, cold, polls)
    writer = _Region(graph, splits, layout, is_shown)
    return Compiled(writer.code, layout, writer.points)


def _nodes(parts: list[Node | Cycle]) -> list[Node]:
    return [node for part in parts for node in (_nodes(part.parts) if isinstance(part, Cycle) else [part])]


class _Region:
    def __init__(self, graph: Graph, splits: dict[int, Split], layout: Layout, is_shown: bool) -> None:
        self._is_shown = is_shown
        self._graph, self._splits, self._layout = graph, splits, layout
        self.points: list[Node] = []
        self._numbers: dict[Node, int] = {}
        for node in _nodes(graph.layout):
            self._numbers[node] = len(self.points)
            self.points += [node, node] if splits[node.position].excursion else [node]
        self._costs = {cycle.header: self._cost(cycle) for cycle, _ in cycles(graph.layout)}
        self._labels: dict[int, Label] = {}  # where a jump to each point now goes
        self._direct: set[int] = set()  # the points that such a jump reaches without `point`

        self.code = code = Code("run")
        self._point, self._fuel, top = (register.get(code) for register in (POINT, FUEL, TOP))
        self._frames = Frames(code, layout, top)
        self._stop = code.begin()
        self._ways_out = {reason: code.begin() for reason in _WAYS_OUT}
        self._sequence(graph.layout)
        for reason in reversed(self._ways_out):
            code.end()
            note(code, reason)
            code.jump(self._stop)
        code.end()
        for register, value in (POINT, self._point), (FUEL, self._fuel), (TOP, top):
            register.set(code, value)

    def _cost(self, cycle: Cycle) -> int:
        splits = [self._splits[part.position] for part in cycle.parts if isinstance(part, Node)]
        return 1 + int(sum(split.rest.cost for split in splits))

    def _points_of(self, node: Node) -> range:
        return range(self._numbers[node], self._numbers[node] + (2 if self._splits[node.position].excursion else 1))

    def _sequence(self, parts: list[Node | Cycle], again: Label | None = None) -> None:
        """`again` is the loop that these are the body of."""
        code, labels = self.code, self._labels
        inside: list[int] = []
        for part in reversed(parts):
            if isinstance(part, Cycle):
                points = [point for node in part.members for point in self._points_of(node)]
                labels.update(dict.fromkeys(points, code.begin()))
            else:
                points = list(self._points_of(part))
                labels.update({point: code.begin() for point in reversed(points)})
                self._direct.update(points)
            inside += points
        first, *_ = inside = sorted(inside)
        with code.temporaries():
            code.jump(labels[first], self._point.equals(first))
            code.switch(self._point - first, [labels[point] for point in inside])
        if again is not None:
            labels[first] = again
            self._direct.remove(first)
        for part in parts:
            code.end()
            if isinstance(part, Cycle):
                self._sequence(part.parts, code.begin("loop"))
                code.end()
            else:
                with code.temporaries():
                    self._statement(part)
                if len(code.instructions) > _MOST_INSTRUCTIONS or code.local_count > _MOST_LOCALS:
                    raise TooLarge

    def _statement(self, node: Node) -> None:
        code, split = self.code, self._splits[node.position]
        opening, _, plan = split
        if self._is_shown:
            for part in filter(None, split):
                code.remark(
                    ("in Python: " if part is split.excursion else "") + "; ".join(printer.plan_text(part).splitlines())
                )
        self._node = node
        self._point.set(self._numbers[node])
        self._pass_gate(self._layout.gates, Reason.COLD)
        if node in self._costs:
            code.jump(self._ways_out[Reason.TURN], self._fuel < 0)
            self._fuel.set(self._fuel - self._costs[node])
        self._pass_gate(self._layout.poll_gates, Reason.POLL)  # after the fuel, since pacing goes by a turn's work
        self._attempt = Attempt(code, self._ways_out[Reason.RARE], self._ways_out[Reason.FULL])
        if any(isinstance(exit, ops.Call) for exit in blocks.exits(self._graph.blocks[node])):
            self._frames.require_room(self._attempt)
        if opening:
            expressions = Expressions(self._attempt, self._layout, self._frames)
            for action in analyse_statement(opening).parts[:-1]:
                expressions.act(action)
            code.jump(self._ways_out[Reason.EXCURSION])
            code.end()
        self._expressions = Expressions(self._attempt, self._layout, self._frames)
        self._block(analyse_statement(plan))

    def _pass_gate(self, gates: dict[int, int], reason: Reason) -> None:
        if address := gates.get(self._node.position):
            self.code.jump(self._ways_out[reason], self.code.load(BYTE, address).equals(0))

    def _block(self, block: Known) -> None:
        code, attempt = self.code, self._attempt
        *actions, terminator = block.parts
        if isinstance(terminator.op, ops.Fail):
            attempt.give_up()
            return
        for action in actions:
            self._action(action)
        match terminator.op:
            case ops.Jump() | ops.Call():
                attempt.finish()
                self._go(*self._graph.targets(self._node, terminator.op))
            case ops.Return():
                self._return()
            case blocks.If():
                condition, yes, no = terminator.parts
                test = self._expressions.test(condition)
                attempt.check()
                with code.when(test):
                    self._block(yes)
                self._block(no)
            case blocks.Select():
                value, *cases = terminator.parts
                choice = self._expressions.value(value).rounded()
                attempt.check()
                code.switch(choice - 1, [code.begin() for _ in cases][::-1])
                for case in cases:
                    code.end()
                    self._block(case)

    def _action(self, action: Known) -> None:
        frames, attempt = self._frames, self._attempt
        match action.op:
            case blocks.PushFor(loop):
                frames.push_for(
                    loop, *[self._expressions.value(part).plain(loop.counter.type) for part in action.parts]
                )
            case blocks.FindFor(loop, named):
                frames.find_loop(attempt, loop.key, loop.counter.name if named else "")
            case blocks.FindWhile(key):
                frames.find_loop(attempt, key, None)
            case blocks.DropWhile(key):
                frames.drop_loop(key)
            case blocks.PushWhile(key):
                frames.push(key)
            case blocks.PushCall(back):
                frames.push(stack.call_key(back))
            case blocks.PopLoop():
                frames.pop()
            case blocks.PopCall():
                frames.find_call(attempt)
                frames.pop()
            case _:
                self._expressions.act(action)

    def _return(self) -> None:
        key, targets = self._frames.find_call(self._attempt), self._graph.targets(self._node, ops.Return(None))
        self._frames.pop()
        if self._node.calls:
            self._go(*targets)
            return
        for target in targets:
            with self.code.when(key.equals(stack.call_key(target.position))):
                self._go(target)
        DETAIL.set(self.code, stack.call_key(0) - key)
        self._leave()

    def _go(self, target: Node) -> None:
        if target not in self._numbers:
            DETAIL.set(self.code, target.position)
            self._leave()
            return
        point = self._numbers[target]
        if point not in self._direct:
            self._point.set(point)
        self.code.jump(self._labels[point])

    def _leave(self) -> None:
        REASON.set(self.code, Reason.LEFT)
        self.code.jump(self._stop)
