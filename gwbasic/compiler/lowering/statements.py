"""Turns a statement into a plan: its actions, and where the program goes after them."""

from collections.abc import Callable
from typing import Any

from gwbasic.compiler import ops
from gwbasic.compiler.lowering.expressions import INTEGER, SINGLE, STRING, Expressions, Failure
from gwbasic.compiler.lowering.signatures import Builtins
from gwbasic.errors import Code
from gwbasic.runtime.declare import Within
from gwbasic.runtime.positions import DIRECT, line_of
from gwbasic.runtime.stack import loop_key
from gwbasic.runtime.variables import TYPES, Variables
from gwbasic.syntax import nodes
from gwbasic.syntax.source import Source

# Milliseconds on a 4.77 MHz PC.
_STATEMENT_COST = 0.6
_JUMP_COST = 0.2
_NEXT_COST = 1.0
_DRAWING = ("PSET", "PRESET", "LINE", "CIRCLE", "PAINT", "DRAW", "VIEW", "WINDOW")


def plan(position: int, source: Source, variables: Variables, builtins: Builtins) -> ops.Plan:
    return _Statement(position, source, variables, builtins).plan()


class _Statement:
    def __init__(self, position: int, source: Source, variables: Variables, builtins: Builtins) -> None:
        self.position = position
        self.source = source
        self.expressions = Expressions(variables, builtins, None if position >= DIRECT else line_of(position))
        self.calls = self.expressions.calls
        self.at = source.statement(position).at
        self.following = source.after(position)
        self.actions: list[ops.Action] = []

    def plan(self) -> ops.Plan:
        expressions = self.expressions
        ending: ops.Ending = self._onwards(self.position)
        try:
            if self.source.statement(self.position).keyword == "CIRCLE":
                self._builtin("NEED GRAPHICS", ())
            for name, arguments in self.source.actions(self.position):
                if name not in _SPECIAL:
                    self._builtin(name, arguments)
                elif result := _SPECIAL[name](self, *arguments):
                    ending = result
                    break
        except Failure as failure:
            if self._draws():
                self._builtin("NEED GRAPHICS", ())
            self.actions.append(failure.op)
            ending = failure.fail
        cost = _NEXT_COST if isinstance(ending, ops.Next) else _STATEMENT_COST + expressions.cost
        actions, assigned = tuple(self.actions), tuple(expressions.assigned)
        return ops.Plan(self.position, self.following, self.at, actions, ending, expressions.alone, cost, assigned)

    def _draws(self) -> bool:
        """In a text mode, the original refuses such a statement before it reads on."""
        first, *rest = self.source.statement(self.position).lexemes
        second = rest[0].value if rest else None
        if first.value in ("GET", "PUT"):
            return second == "("
        return first.value in _DRAWING and second not in ("INPUT", "PRINT")

    def _onwards(self, position: int) -> ops.Jump | ops.Fail:
        """Past the statement at this position, which fails if something follows its proper end."""
        name, arguments = self.source.actions(position)[-1]
        return ops.Fail(SINGLE, *arguments[0]) if name == "FAULT" else ops.Jump(self.source.after(position))

    def _line(self, number: int) -> ops.Jump | ops.Fail:
        target = self.source.find(number)
        if target is not None:
            return ops.Jump(target)
        lexemes = self.source.statement(self.position).lexemes
        at = next((lexeme.at for lexeme in lexemes if lexeme[:2] == ("LINE_NUMBER", number)), self.at)
        return ops.Fail(SINGLE, Code.UNDEFINED_LINE_NUMBER, f"there is no line {number}", at)

    def _builtin(self, name: str, arguments: tuple[Any, ...]) -> None:
        builtins = self.calls.builtins
        if name == "DRAW" and len(arguments) > 1:  # it has drawn by the time it meets the comma
            self._builtin(name, arguments[:1])
        if (name, False) in builtins:
            self.actions.append(self.calls.invoke(builtins[name, False], arguments, self.at))
        elif " " in name and (name, True) in builtins:
            self._fetch(name, *arguments)
        else:
            raise Failure(Code.SYNTAX_ERROR, f"{name} is a keyword that can't start a statement", self.at)

    def _fetch(self, name: str, variable: nodes.Name, *more: object) -> None:
        """Assign what a built-in reads from somewhere."""
        target = self.expressions.target(variable)
        builtin = self.calls.builtins[name, True]
        value = self.calls.invoke(builtin, (target.type, *more), variable.name.at, target.type)
        self.actions.append(ops.Assign(target, self.expressions.convert(value, target.type, variable.name.at)))

    def read_item(self, variable: nodes.Name) -> None:
        steps = self.source.actions(self.position)
        self._fetch("READ ITEM", variable, steps[0].arguments[0] is variable)
        self._builtin("READ DONE", (steps[-1].name == "READ ITEM" and steps[-1].arguments[0] is variable,))

    def ask(self, same_line: bool | None, prompt: bytes | None, end: str | None, names: tuple[nodes.Name]) -> None:
        full_name = self.expressions.variables.full_name
        types = tuple(TYPES[full_name(node.name)[-1]] if isinstance(node, nodes.Name) else STRING for node in names)
        self._builtin("ASK", (bool(same_line), prompt, end, types))
        for name in names:
            self._fetch("ASK ITEM", name)

    def ask_line(self, same_line: bool | None, prompt: bytes | None, variable: nodes.Name) -> None:
        target = self.expressions.target(variable)
        self.expressions.convert(ops.Const(STRING, b""), target.type, variable.name.at)
        builtin = self.calls.builtins["ASK LINE", True]
        value = self.calls.invoke(builtin, (bool(same_line), prompt), self.at)
        self.actions.append(ops.Assign(target, value))

    def print_value(self, node: nodes.Expression) -> None:
        value = self.expressions.lower(node)
        name, argument = ("PRINT STRING", value) if value.type is STRING else ("PRINT VALUE", ops.Marked(value))
        builtin = self.calls.builtins[name, False]
        self.expressions.cost += builtin.declaration.cost
        self.expressions.alone |= builtin.declaration.alone
        self.actions.append(ops.Invoke(SINGLE, builtin, (argument,), True, None, False, self.at))

    def let(self, variable: nodes.Name, node: nodes.Expression) -> None:
        target = self.expressions.target(variable)
        with self.expressions.after([target]):
            self.actions.append(ops.Assign(target, self.expressions.typed(node, target.type)))

    def set_mid(self, variable: nodes.Name, start: object, count: object, text: nodes.Expression) -> None:
        own = isinstance(text, nodes.Name) and text.name == variable.name
        self._builtin("SET MID", (variable, start, count, text, own))

    def swap(self, one: nodes.Name, other: nodes.Name) -> None:
        left, right = self.expressions.target(one), self.expressions.variable(other)
        exists = isinstance(right, ops.Element) or right.name in self.expressions.variables.scalars
        fielded = left.type is STRING and self.source.may_use("FIELD")
        if left.type is right.type and exists and not fielded:
            self.actions.append(ops.Swap(left, self.expressions.target(other)))
        else:
            builtin = self.calls.builtins["SWAP", False]
            self.expressions.alone = True
            places = ops.Place(left), ops.Place(right)
            self.actions.append(ops.Invoke(SINGLE, builtin, places, True, None, False, self.at))

    def fault(self, fault: nodes.Fault) -> None:
        raise Failure(*fault)

    def function_body(self, _: nodes.Expression) -> None:
        raise Failure(Code.SYNTAX_ERROR, "a variable is expected before =", self.at)

    def remark(self, *_: object) -> None:
        self.expressions.cost -= _STATEMENT_COST / 2

    def else_(self) -> ops.Ending:
        return ops.Jump(self.source.next_line(self.position))

    def if_(self, condition: nodes.Expression) -> ops.Ending:
        value = self.expressions.number(condition)
        if isinstance(onwards := self._onwards(self.position), ops.Fail):
            self.actions.append(value)
            return onwards
        return ops.Branch(value, self.following, self.source.otherwise(self.position))

    def goto(self, number: int) -> ops.Jump | ops.Fail:
        self.expressions.cost += _JUMP_COST
        return self._line(number)

    def gosub(self, number: int) -> ops.Call | ops.Fail:
        jump = self.goto(number)
        return ops.Call(jump.target, self.following) if isinstance(jump, ops.Jump) else jump

    def return_(self, line: int | nodes.Fault | None) -> ops.Ending:
        if isinstance(line, nodes.Fault):
            return ops.Return(ops.Fail(SINGLE, *line))
        return ops.Return(None if line is None else self._line(line))

    def on(self, node: nodes.Expression, verb: nodes.Word, *numbers: int | None) -> ops.Ending:
        value = ops.Checked(INTEGER, self.expressions.typed(node, INTEGER), Within(0, 255), "the value of ON", self.at)
        gap = ops.Fail(SINGLE, Code.SYNTAX_ERROR, "a line number is missing from the list", verb.at)
        go = self.goto if verb == "GOTO" else self.gosub
        cost = self.expressions.cost
        cases = tuple(gap if number is None else go(number) for number in numbers)
        self.expressions.cost = cost + _JUMP_COST
        return ops.Switch(value, cases, self._onwards(self.position))

    def for_(
        self, counter: nodes.Name, start: nodes.Expression, limit: nodes.Expression, step: nodes.Expression | None
    ) -> ops.Ending:
        kind = self.expressions.target(counter).type
        values = [self.expressions.typed(start, kind)]
        if kind not in (INTEGER, SINGLE):
            raise Failure(Code.TYPE_MISMATCH, "FOR counts only with an integer or a single", counter.name.at)
        values += [self.expressions.typed(node, kind) for node in (limit, step or nodes.Constant(1, 0))]
        closer = self.source.partner(self.position)
        if closer is None:
            self.actions += values
            raise Failure(Code.FOR_WITHOUT_NEXT, f"no NEXT after this line pairs with FOR {counter.name}", self.at)
        loop = self._loop(self.position, closer)
        if loop is None:
            self.actions += values
            reason = f"this NEXT pairs with FOR {counter.name} in line {self.source.number(self.position)}"
            where = self.source.statement(closer).at, self.source.number(closer)
            return ops.Fail(SINGLE, Code.NEXT_WITHOUT_FOR, reason, *where)
        if isinstance(fault := self._onwards(self.position), ops.Fail):
            self.actions += values
            return fault
        return ops.For(loop, *values)

    def _loop(self, opener: int, closer: int) -> ops.Loop | None:
        """None if the FOR and the NEXT don't belong together."""
        opening, closing = self.source.actions(opener)[0], self.source.actions(closer)[0]
        if opening.name != "FOR" or closing.name != "NEXT":
            return None
        name, _, limit, step = opening.arguments
        counter = self.expressions.variable(name)
        if closing.arguments[0] is not None and self.expressions.variable(closing.arguments[0]) != counter:
            return None
        if not isinstance(counter, ops.Load) or counter.type not in (INTEGER, SINGLE):
            return None
        limit, step = _constant(limit), 1 if step is None else _constant(step)
        key = loop_key(closer, counter.type is INTEGER)
        return ops.Loop(key, counter, limit, step, self.source.after(opener), self._onwards(closer))

    def next_(self, counter: nodes.Name | None) -> ops.Ending:
        opener = self.source.partner(self.position)
        loop = None if opener is None else self._loop(opener, self.position)
        if loop is None:
            reason = "no FOR before this line pairs with this NEXT"
            if opener is not None:
                reason = (
                    f"this NEXT pairs with the FOR in line {self.source.number(opener)}, which has another variable"
                )
            raise Failure(Code.NEXT_WITHOUT_FOR, reason, self.at)
        self.expressions.assigned.append(loop.counter.name)
        return ops.Next(loop, counter is not None)

    def while_(self, condition: nodes.Expression) -> ops.Ending:
        closer = self.source.partner(self.position)
        if closer is None:
            raise Failure(Code.WHILE_WITHOUT_WEND, "no WEND after this line pairs with this WHILE", self.at)
        value = self.expressions.number(condition)
        return ops.While(loop_key(closer), value, self._onwards(self.position), self.source.after(closer))

    def wend(self) -> ops.Ending:
        if isinstance(fault := self._onwards(self.position), ops.Fail):
            return fault
        opener = self.source.partner(self.position)
        if opener is None:
            raise Failure(Code.WEND_WITHOUT_WHILE, "no WHILE before this line pairs with this WEND", self.at)
        return ops.Wend(loop_key(self.position), opener)


def _constant(node: nodes.Expression) -> int | None:
    match node:
        case nodes.Constant(value, _) if type(value) is int:
            return value
        case nodes.Unary("-", nodes.Constant(value, _)) if type(value) is int and value > 0:
            return -value
    return None


_SPECIAL: dict[str, Callable[..., ops.Ending | None]] = {
    name.rstrip("_").replace("_", " ").upper(): method
    for name, method in vars(_Statement).items()
    if not name.startswith("_") and name != "plan"
}
