"""Gives expressions their types, and makes every conversion explicit.

A mistake found here is not reported here: it becomes an operation that fails when the program gets to it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from gwbasic.compiler import ops
from gwbasic.compiler.lowering.signatures import Builtins, Parameter, signature
from gwbasic.errors import Code
from gwbasic.numbers.types import Type, mismatch, type_of
from gwbasic.runtime.declare import Builtin, Form, Within
from gwbasic.runtime.strings import Literal
from gwbasic.runtime.variables import TYPES, Variables
from gwbasic.syntax import lexer, nodes
from gwbasic.syntax.parser import parse

INTEGER, STRING, SINGLE, DOUBLE = Type.INTEGER, Type.STRING, Type.SINGLE, Type.DOUBLE
_FORM_TYPES = {Form.INTEGER: INTEGER, Form.SINGLE: SINGLE, Form.DOUBLE: DOUBLE, Form.STRING: STRING}
_CONVERSIONS = {"CINT": INTEGER, "CSNG": SINGLE, "CDBL": DOUBLE}
# The order in which the original finds two mistakes in one call differs from one built-in to the next.
_CUTTERS = ("LEFT$", "RIGHT$", "MID$")
_CONVERT_AT_ONCE = ("PLAY", "IOCTL$")
_NUMBER_RANGES = {"INSTR": Within(1, 255), "PAINT": Within(0, 255)}  # where a string would do too
_ANY_COMMAS = ("COLOR", "SCREEN")
_TRUE = ops.Const(INTEGER, -1)
# Milliseconds on a 4.77 MHz PC.
_COSTS = {"^": 8.0, "*": 0.9, "/": 1.4, "operator": 0.5, "variable": 0.35, "constant": 0.15, "conversion": 0.3}
_MOST_CALLS = 500  # of FN in one statement, where each is written out in full
_DEEPEST_CALLS = 20


class Failure(Exception):
    """Lowering can't go on. `op` does what comes before the mistake, and then fails."""

    def __init__(self, code: int, reason: str, at: int) -> None:
        self.fail = ops.Fail(SINGLE, code, reason, at)
        self.op: ops.Expression = self.fail


def offset(node: object, default: int) -> int:
    """Where an expression starts."""
    match node:
        case nodes.Constant(_, at) | nodes.Fault(_, _, at):
            return at
        case nodes.Name(word, _) | nodes.Apply(word, _) | nodes.UserFunction(word, _) | nodes.Unary(word, _):
            return word.at
        case nodes.Binary(inner, _, _) | nodes.Bracket(inner):
            return offset(inner, default)
    return default


def _is_syntax_fault(node: object) -> bool:
    return isinstance(node, nodes.Fault) and node.code == Code.SYNTAX_ERROR


class Expressions:
    """Lowers the expressions of one statement, and keeps a tally of what they need."""

    def __init__(self, variables: Variables, builtins: Builtins, line: int | None) -> None:
        self.variables = variables
        self.builtins = builtins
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
                return self._apply(name, arguments)
            case nodes.UserFunction(name, arguments):
                return self._user_function(name, arguments)
            case nodes.Fault(code, reason, at):
                raise self.failure(code, reason, at)

    def typed(self, node: nodes.Expression, wanted: Type) -> ops.Expression:
        return self.convert(self.lower(node), wanted, offset(node, 0))

    def number(self, node: nodes.Expression) -> ops.Expression:
        value = self.lower(node)
        return value if value.type is not STRING else self.convert(value, SINGLE, offset(node, 0))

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
        self.cost += _COSTS["variable"] * (1 + len(node.subscripts))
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
        self.cost += _COSTS.get(operator, _COSTS["operator"])
        comparing = operator[0] in "<=>"
        if left.type is right.type is STRING and comparing:
            return ops.Compare(INTEGER, operator, left, right)
        if left.type is right.type is STRING and operator == "+":
            return ops.Join(STRING, left, right, at)
        if STRING in (left.type, right.type):
            mixed = "a string and a number" if left.type is not right.type else "two strings"
            with self.after([right]):
                raise self.failure(Code.TYPE_MISMATCH, f"{operator} can't take {mixed}", at)
        if operator == "^":
            return ops.Arithmetic(
                SINGLE, "^", self.convert(left, SINGLE, at), self.convert(right, SINGLE, at), False, at
            )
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

    def _apply(self, name: nodes.Word, arguments: tuple[nodes.Expression, ...]) -> ops.Expression:
        builtin = self.builtins.get((name, True))
        if builtin is None:
            raise self.failure(Code.SYNTAX_ERROR, f"{name} is a keyword, and can't be used as a value", name.at)
        if name in _CONVERSIONS and len(arguments) == 1:
            return self.typed(arguments[0], _CONVERSIONS[name])
        parameters = signature(builtin).parameters
        is_lone = len(parameters) == 1 and not parameters[0].repeats and name not in _CONVERT_AT_ONCE
        if name in _CUTTERS and arguments and (len(arguments) == 1 or _is_syntax_fault(arguments[1])):
            with self.after([self.lower(arguments[0])]):
                raise self.failure(Code.SYNTAX_ERROR, f"{name} needs a comma and a number after its string", name.at)
        if name == "SCREEN" and len(arguments) == 1:
            missing = isinstance(arguments[0], nodes.Fault) and not _is_syntax_fault(arguments[0])
            with self.after([] if missing else [self.typed(arguments[0], INTEGER)]):
                raise self.failure(Code.ILLEGAL_FUNCTION_CALL, "SCREEN( needs a row and a column", name.at)
        if is_lone and len(arguments) > 1:
            # The original reads a lone argument with its brackets before it looks at the type.
            with self.after([self.lower(arguments[0])]):
                raise self._too_many(builtin, arguments[1], name.at)
        if name in ("ABS", "INT") and arguments and self._is_string(arguments[0]):
            return self.lower(arguments[0])
        return self.invoke(builtin, arguments, name.at)

    def _is_string(self, node: nodes.Expression) -> bool:
        if isinstance(node, nodes.Name | nodes.Apply | nodes.UserFunction):
            return self.variables.full_name(node.name).endswith("$") and not isinstance(node, nodes.Apply)
        return isinstance(node, nodes.Constant) and isinstance(node.value, bytes)

    def invoke(self, builtin: Builtin, given: tuple[object, ...], at: int, wanted: Type = DOUBLE) -> ops.Invoke:
        """Call a built-in. `wanted` is the type for a result whose own type is known only at run time."""
        name, is_function, _, alone, cost = builtin.declaration
        parameters, result, within = signature(builtin)
        self.cost += cost
        self.alone |= alone
        if parameters and parameters[-1].repeats:
            parameters = parameters[:-1] + parameters[-1:] * (len(given) - len(parameters) + 1)
        done: list[ops.Argument] = []
        with self.after(done):
            for index, parameter in enumerate(parameters):
                node = given[index] if index < len(given) else None
                if node is not None:
                    done.append(self._argument(node, parameter, builtin, at))
                elif parameter.optional or parameter.form is Form.SYNTAX:
                    done.append(ops.Verbatim(parameter.default))
                else:
                    code = Code.SYNTAX_ERROR if given or is_function else Code.MISSING_OPERAND
                    raise self.failure(code, f"{name} needs its {parameter.name}", at)
            if len(given) > len(parameters):
                raise self._too_many(builtin, given[-1] if name in _ANY_COMMAS else given[len(parameters)], at)
        if result is Form.LIKE_ARGUMENT:
            assert isinstance(done[0], ops.Marked)
            integral = ops.is_integral(done[0].operand)
            kind = SINGLE if integral else done[0].operand.type
            return ops.Invoke(kind, builtin, tuple(done), False, None, integral, self.at(at))
        bare = result in _FORM_TYPES or not is_function
        return ops.Invoke(_FORM_TYPES.get(result, wanted), builtin, tuple(done), bare, within, False, self.at(at))

    def _too_many(self, builtin: Builtin, surplus: object, at: int) -> Failure:
        if isinstance(surplus, nodes.Fault) and (_is_syntax_fault(surplus) or builtin.declaration.name in _ANY_COMMAS):
            return self.failure(*surplus)
        most = len(signature(builtin).parameters)
        reason = f"{builtin.declaration.name} takes at most {most} argument{'s' * (most != 1)}"
        return self.failure(Code.SYNTAX_ERROR, reason, offset(surplus, at))

    def _argument(self, node: object, parameter: Parameter, builtin: Builtin, at: int) -> ops.Argument:
        form, at = parameter.form, offset(node, at)
        if isinstance(node, nodes.Fault):
            raise self.failure(*node)
        if form is Form.SYNTAX:
            return ops.Verbatim(node)
        if isinstance(node, nodes.Point):
            x = self.typed(node.x, SINGLE)
            with self.after([x]):
                return ops.Coordinates(node.relative, x, self.typed(node.y, SINGLE))
        if form in (Form.VARIABLE, Form.ARRAY):
            if not isinstance(node, nodes.Name) or (form is Form.ARRAY and node.subscripts):
                needed = "the bare name of an array" if form is Form.ARRAY else "a variable"
                raise self.failure(Code.SYNTAX_ERROR, f"{builtin.declaration.name} needs {needed}", at)
            if form is Form.ARRAY:
                return ops.WholeArray(self.variables.full_name(node.name))
            self.alone = True
            return ops.Place(self.variable(node) if builtin.declaration.is_function else self.target(node))
        assert isinstance(node, nodes.Expression)
        if form is Form.WORD:
            return ops.Address(self.typed(node, SINGLE), self.at(at))
        if form in (Form.NUMBER, Form.VALUE):
            value = self.number(node) if form is Form.NUMBER else self.lower(node)
            name = builtin.declaration.name
            if name in _NUMBER_RANGES and value.type is not STRING:
                what = f"the number given to {name}"
                value = ops.Checked(INTEGER, self.convert(value, INTEGER, at), _NUMBER_RANGES[name], what, self.at(at))
            return ops.Marked(value)
        value = self.typed(node, _FORM_TYPES[form])
        what = f"the {parameter.name} of {builtin.declaration.name}"
        return ops.Checked(INTEGER, value, parameter.within, what, self.at(at)) if parameter.within else value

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
