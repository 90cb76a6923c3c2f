"""Gives expressions their types, and makes every conversion explicit.

A mistake found here is not reported here: it becomes an operation that fails when the program gets to it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from gwbasic.compiler import ops
from gwbasic.compiler.lowering.calls import Calls
from gwbasic.compiler.lowering.signatures import Builtins
from gwbasic.errors import Code
from gwbasic.numbers.types import Type, mismatch, type_of
from gwbasic.runtime.strings import Literal
from gwbasic.runtime.variables import TYPES, Variables
from gwbasic.syntax import lexer, nodes
from gwbasic.syntax.parser import parse

INTEGER, STRING, SINGLE, DOUBLE = Type.INTEGER, Type.STRING, Type.SINGLE, Type.DOUBLE
_TRUE = ops.Const(INTEGER, -1)
# Milliseconds on a 4.77 MHz PC.
_COSTS = {
    "^": 8.0,
    "*": 0.9,
    "/": 1.4,
    "operator": 0.5,
    "variable": 0.25,
    "search": 0.015,
    "comparison": 1.0,
    "constant": 0.15,
    "conversion": 0.3,
}
_LONGEST_NAME = 40
_MOST_CALLS = 500  # of FN in one statement, where each is written out in full
_DEEPEST_CALLS = 20


class Failure(Exception):
    """Lowering can't go on. `op` does what comes before the mistake, and then fails."""

    def __init__(self, code: int, reason: str, at: int) -> None:
        self.fail = ops.Fail(SINGLE, code, reason, at)
        self.op: ops.Expression = self.fail


class Expressions:
    """Lowers the expressions of one statement, and keeps a tally of what they need."""

    def __init__(self, variables: Variables, builtins: Builtins, line: int | None) -> None:
        self.variables = variables
        self.calls = Calls(self, builtins)
        self.cost = 0.0
        self.alone = False
        self.assigned: list[str] = []
        self._line = line
        self._parameters: dict[str, ops.Parameter] = {}
        self._slots = count()
        self._calls = 0
        self._callers: list[nodes.Word] = []

    @contextmanager
    def after(self, done: list[ops.Argument]) -> Iterator[None]:
        """If lowering fails in this block, these are still evaluated first."""
        try:
            yield
        except Failure as failure:
            failure.op = ops.Bind(SINGLE, tuple((next(self._slots), value) for value in done), failure.op)
            raise

    def at(self, offset: int) -> int:
        """An error inside FN points to its call."""
        return self._callers[0].at if self._callers else offset

    def failure(self, code: int, reason: str, at: int) -> Failure:
        where = f" (in the formula of FN{self._callers[-1]})" if self._callers else ""
        return Failure(code, reason + where, self.at(at))

    def lower(self, node: nodes.Expression) -> ops.Expression:
        match node:
            case nodes.Constant(bytes(text), at):
                return ops.Const(STRING, Literal(text, self._line, at + 1))
            case nodes.Constant(value, _):
                self.cost += _COSTS["constant"]
                return ops.Const(type_of(value), value)
            case nodes.Name(name, subscripts):
                parameter = None if subscripts else self._parameters.get(self.variables.full_name(name))
                return parameter or self.variable(node)
            case nodes.Bracket(inner):
                return self.lower(inner)
            case nodes.Unary(operator, operand):
                return self._unary(operator, operand)
            case nodes.Binary(left, operator, right):
                lowered = self.lower(left)
                with self.after([lowered]):
                    return self._binary(lowered, operator, self.lower(right))
            case nodes.Apply(name, arguments):
                return self.calls.function(name, arguments)
            case nodes.UserFunction(name, arguments):
                return self._user_function(name, arguments)
            case nodes.Fault(code, reason, at):
                raise self.failure(code, reason, at)

    def typed(self, node: nodes.Expression, wanted: Type) -> ops.Expression:
        return self.convert(self.lower(node), wanted, nodes.offset(node, 0))

    def number(self, node: nodes.Expression) -> ops.Expression:
        value = self.lower(node)
        return value if value.type is not STRING else self.convert(value, SINGLE, nodes.offset(node, 0))

    def convert(self, value: ops.Expression, wanted: Type, at: int) -> ops.Expression:
        if value.type is wanted and (wanted is INTEGER or not ops.is_integral(value)):
            return value
        if STRING in (value.type, wanted):
            with self.after([value]):
                raise self.failure(Code.TYPE_MISMATCH, mismatch(wanted).reason, at)
        self.cost += _COSTS["conversion"]
        return ops.Convert(wanted, value, self.at(at))

    def variable(self, node: nodes.Name | nodes.Fault) -> ops.Load | ops.Element:
        if isinstance(node, nodes.Fault):
            raise self.failure(*node)
        name = self.variables.full_name(node.name)
        if len(name) > _LONGEST_NAME + 1:
            raise self.failure(Code.SYNTAX_ERROR, f"a name has at most {_LONGEST_NAME} characters", node.name.at)
        searched = min(len(self.variables.scalars), 40)  # the original goes through them; the busy ones come early
        self.cost += _COSTS["variable"] * (1 + len(node.subscripts)) + _COSTS["search"] * searched
        if not node.subscripts:
            return ops.Load(TYPES[name[-1]], name)
        subscripts: list[ops.Expression] = []
        done: list[ops.Argument] = []
        with self.after(done):
            for subscript in node.subscripts:
                subscripts.append(self.typed(subscript, INTEGER))
                done.append(subscripts[-1])
        return ops.Element(TYPES[name[-1]], name, tuple(subscripts), self.at(node.name.at))

    def target(self, node: nodes.Name) -> ops.Load | ops.Element:
        variable = self.variable(node)
        if isinstance(variable, ops.Load):
            self.assigned.append(variable.name)
        return variable

    def _unary(self, operator: nodes.Word, node: nodes.Expression) -> ops.Expression:
        if operator == "NOT":
            return ops.Logic(INTEGER, "XOR", self.typed(node, INTEGER), _TRUE)
        operand = self.lower(node)
        if operator == "+" or operand.type is STRING:
            return operand
        if isinstance(operand, ops.Const) and operand.value not in (0, -32768):
            return ops.Const(operand.type, -operand.value)  # type: ignore[operator]
        integral = ops.is_integral(operand)
        return ops.Negate(SINGLE if integral else operand.type, operand, integral)

    def _binary(self, left: ops.Expression, operator: nodes.Word, right: ops.Expression) -> ops.Expression:
        at = self.at(operator.at)
        comparing = operator[0] in "<=>"
        self.cost += _COSTS.get("comparison" if comparing else operator, _COSTS["operator"])
        if left.type is right.type is STRING and comparing:
            return ops.Compare(INTEGER, operator, left, right)
        if left.type is right.type is STRING and operator == "+":
            return ops.Join(STRING, left, right, at)
        if STRING in (left.type, right.type):
            mixed = "a string and a number" if left.type is not right.type else "two strings"
            with self.after([right]):
                raise self.failure(Code.TYPE_MISMATCH, f"{operator} can't take {mixed}", at)
        if operator == "^":
            left, right = self.convert(left, SINGLE, at), self.convert(right, SINGLE, at)
            return ops.Arithmetic(SINGLE, operator, left, right, False, at)
        if operator in "+-*/" and (ops.is_mixed(left) or ops.is_mixed(right)):
            arguments = ops.Verbatim(str(operator)), ops.Marked(left), ops.Marked(right)
            return ops.Invoke(DOUBLE, self.calls.builtins["MIXED ARITHMETIC", True], arguments, False, None, False, at)
        if comparing or operator in "+-*/":
            if ops.is_integral(left) and ops.is_integral(right) and operator != "/":
                wider, integral = SINGLE, True
            else:
                wider, integral = max(left.type, right.type, SINGLE), False
                left, right = self.convert(left, wider, at), self.convert(right, wider, at)
            if comparing:
                return ops.Compare(INTEGER, operator, left, right)
            return ops.Arithmetic(wider, operator, left, right, integral, at)
        left, right = self.convert(left, INTEGER, at), self.convert(right, INTEGER, at)
        if operator in ("\\", "MOD"):
            return ops.Arithmetic(SINGLE, operator, left, right, True, at)
        if operator in ("EQV", "IMP"):
            left = ops.Logic(INTEGER, "XOR", left, _TRUE)
        return ops.Logic(INTEGER, {"EQV": "XOR", "IMP": "OR"}.get(operator, operator), left, right)

    def _user_function(self, name: nodes.Word, arguments: tuple[nodes.Expression, ...]) -> ops.Expression:
        full_name = self.variables.full_name(name)
        definition = self.variables.functions.get(full_name)
        if definition is None:
            raise self.failure(Code.UNDEFINED_USER_FUNCTION, f"no DEF FN{name} has been run yet", name.at)
        parameters: dict[str, ops.Parameter] = {}
        values: list[tuple[int, ops.Argument]] = []
        try:
            for parameter, node in zip(map(self.variables.full_name, definition.parameters), arguments, strict=False):
                parameters[parameter] = ops.Parameter(TYPES[parameter[-1]], next(self._slots))
                values.append((parameters[parameter].slot, self.typed(node, parameters[parameter].type)))
            if len(arguments) != len(definition.parameters):
                reason = f"FN{name} takes {len(definition.parameters)} arguments, not {len(arguments)}"
                raise self.failure(Code.SYNTAX_ERROR, reason, name.at)
            self._calls += 1
            if name in self._callers or self._calls > _MOST_CALLS or len(self._callers) > _DEEPEST_CALLS:
                raise self.failure(Code.OUT_OF_MEMORY, f"FN{name} calls itself, or is nested too deeply", name.at)
            outside = self._parameters, self._line
            self._parameters, self._line = parameters, definition.line
            self._callers.append(name)
            try:
                body = self.formula(lexer.expression(definition.body, definition.start), TYPES[full_name[-1]])
            finally:
                self._parameters, self._line = outside
                self._callers.pop()
        except Failure as failure:
            failure.op = ops.Bind(SINGLE, tuple(values), failure.op)
            raise
        return ops.Bind(body.type, tuple(values), body)

    def formula(self, lexemes: list[lexer.Lexeme], wanted: Type | None = None) -> ops.Expression:
        """An expression that stands by itself after "="."""
        if not lexemes or lexemes[0].value != "=":
            raise self.failure(Code.SYNTAX_ERROR, "= is expected", 0)
        first, *faults = parse(lexemes)
        value = self.lower(first.arguments[0]) if wanted is None else self.typed(first.arguments[0], wanted)
        with self.after([value]):
            return self.lower(faults[0].arguments[0]) if faults else value
