"""Fits the arguments of a call to what its built-in declares."""

from typing import TYPE_CHECKING

from gwbasic.compiler import ops
from gwbasic.compiler.lowering.signatures import Builtins, Parameter, signature
from gwbasic.errors import Code
from gwbasic.numbers.types import Type
from gwbasic.runtime.declare import Builtin, Form, Within
from gwbasic.syntax import nodes

if TYPE_CHECKING:
    from gwbasic.compiler.lowering.expressions import Expressions, Failure

INTEGER, STRING, SINGLE, DOUBLE = Type.INTEGER, Type.STRING, Type.SINGLE, Type.DOUBLE
_FORM_TYPES = {Form.INTEGER: INTEGER, Form.SINGLE: SINGLE, Form.DOUBLE: DOUBLE, Form.STRING: STRING}
_CONVERSIONS = {"CINT": INTEGER, "CSNG": SINGLE, "CDBL": DOUBLE}
_LET_STRINGS_BY = ("ABS", "INT")
# The order in which the original finds two mistakes in one call differs from one built-in to the next.
_CUTTERS = ("LEFT$", "RIGHT$", "MID$")
_CONVERT_AT_ONCE = ("PLAY", "IOCTL$")
_NUMBER_RANGES = {"INSTR": Within(1, 255), "PAINT": Within(0, 255)}  # where a string would do too
_ANY_COMMAS = ("COLOR", "SCREEN")


def _is_syntax_fault(node: object) -> bool:
    return isinstance(node, nodes.Fault) and node.code == Code.SYNTAX_ERROR


class Calls:
    def __init__(self, expressions: "Expressions", builtins: Builtins) -> None:
        self.builtins = builtins
        self._expressions = expressions

    def function(self, name: nodes.Word, arguments: tuple[nodes.Expression, ...]) -> ops.Expression:
        builtin = self.builtins.get((name, True))
        if builtin is None:
            reason = f"{name} is a keyword, and can't be used as a value"
            raise self._expressions.failure(Code.SYNTAX_ERROR, reason, name.at)
        if name in _CONVERSIONS and len(arguments) == 1:
            return self._expressions.typed(arguments[0], _CONVERSIONS[name])
        if arguments:
            self._check_shape(builtin, name, arguments)
        call = self.invoke(builtin, arguments, name.at)
        if name in _LET_STRINGS_BY and call.type is STRING and isinstance(call.arguments[0], ops.Marked):
            return call.arguments[0].operand
        return call

    def _check_shape(self, builtin: Builtin, name: nodes.Word, arguments: tuple[nodes.Expression, ...]) -> None:
        """Find what the original finds before it looks at the first argument's type."""
        expressions, parameters = self._expressions, signature(builtin).parameters
        first, *others = arguments
        if name in _CUTTERS and (not others or _is_syntax_fault(others[0])):
            with expressions.after([expressions.lower(first)]):
                raise expressions.failure(Code.SYNTAX_ERROR, f"{name} needs a comma and a number next", name.at)
        if name == "SCREEN" and not others:
            missing = isinstance(first, nodes.Fault) and not _is_syntax_fault(first)
            with expressions.after([] if missing else [expressions.typed(first, INTEGER)]):
                raise expressions.failure(Code.ILLEGAL_FUNCTION_CALL, "SCREEN( needs a row and a column", name.at)
        if others and len(parameters) == 1 and not parameters[0].repeats and name not in _CONVERT_AT_ONCE:
            with expressions.after([expressions.lower(first)]):
                raise self._too_many(builtin, others[0], name.at)

    def invoke(self, builtin: Builtin, given: tuple[object, ...], at: int, wanted: Type = DOUBLE) -> ops.Invoke:
        """Call a built-in. `wanted` is the type for a result whose own type is known only at run time."""
        expressions = self._expressions
        name, is_function, _, alone, cost = builtin.declaration
        parameters, result, within = signature(builtin)
        expressions.cost += cost
        expressions.alone |= alone
        if parameters and parameters[-1].repeats:
            parameters = parameters[:-1] + parameters[-1:] * (len(given) - len(parameters) + 1)
        done: list[ops.Argument] = []
        with expressions.after(done):
            for index, parameter in enumerate(parameters):
                node = given[index] if index < len(given) else None
                if node is not None:
                    done.append(self._argument(node, parameter, builtin, nodes.offset(node, at)))
                elif parameter.optional or parameter.form is Form.SYNTAX:
                    done.append(ops.Verbatim(parameter.default))
                else:
                    code = Code.SYNTAX_ERROR if given or is_function else Code.MISSING_OPERAND
                    raise expressions.failure(code, f"{name} needs its {parameter.name}", at)
            if len(given) > len(parameters):
                raise self._too_many(builtin, given[-1] if name in _ANY_COMMAS else given[len(parameters)], at)
        at = expressions.at(at)
        if result is Form.LIKE_ARGUMENT:
            assert isinstance(done[0], ops.Marked)
            integral = ops.is_integral(done[0].operand)
            kind = SINGLE if integral else done[0].operand.type
            return ops.Invoke(kind, builtin, tuple(done), False, None, integral, at)
        bare = result in _FORM_TYPES or not is_function
        return ops.Invoke(_FORM_TYPES.get(result, wanted), builtin, tuple(done), bare, within, False, at)

    def _too_many(self, builtin: Builtin, surplus: object, at: int) -> "Failure":
        name, most = builtin.declaration.name, len(signature(builtin).parameters)
        if isinstance(surplus, nodes.Fault) and (_is_syntax_fault(surplus) or name in _ANY_COMMAS):
            return self._expressions.failure(*surplus)
        reason = f"{name} takes at most {most} argument{'s' * (most != 1)}"
        return self._expressions.failure(Code.SYNTAX_ERROR, reason, nodes.offset(surplus, at))

    def _argument(self, node: object, parameter: Parameter, builtin: Builtin, at: int) -> ops.Argument:
        expressions, form, name = self._expressions, parameter.form, builtin.declaration.name
        if isinstance(node, nodes.Fault):
            raise expressions.failure(*node)
        if form is Form.SYNTAX:
            return ops.Verbatim(node)
        if isinstance(node, nodes.Point):
            x = expressions.typed(node.x, SINGLE)
            with expressions.after([x]):
                return ops.Coordinates(node.relative, x, expressions.typed(node.y, SINGLE))
        if form in (Form.VARIABLE, Form.ARRAY):
            return self._variable(node, form, builtin, at)
        assert isinstance(node, nodes.Expression)
        if form is Form.WORD:
            return ops.Address(expressions.typed(node, SINGLE), expressions.at(at))
        if form in (Form.NUMBER, Form.VALUE):
            takes_strings = form is Form.VALUE or name in _LET_STRINGS_BY
            value = expressions.lower(node) if takes_strings else expressions.number(node)
            if name in _NUMBER_RANGES and value.type is not STRING:
                value, what = expressions.convert(value, INTEGER, at), f"the number given to {name}"
                value = ops.Checked(INTEGER, value, _NUMBER_RANGES[name], what, expressions.at(at))
            return ops.Marked(value)
        value, what = expressions.typed(node, _FORM_TYPES[form]), f"the {parameter.name} of {name}"
        return ops.Checked(INTEGER, value, parameter.within, what, expressions.at(at)) if parameter.within else value

    def _variable(self, node: object, form: Form, builtin: Builtin, at: int) -> ops.Argument:
        expressions = self._expressions
        if not isinstance(node, nodes.Name) or (form is Form.ARRAY and node.subscripts):
            needed = "the bare name of an array" if form is Form.ARRAY else "a variable"
            raise expressions.failure(Code.SYNTAX_ERROR, f"{builtin.declaration.name} needs {needed}", at)
        if form is Form.ARRAY:
            return ops.WholeArray(expressions.variables.full_name(node.name))
        expressions.alone = True
        return ops.Place(expressions.variable(node) if builtin.declaration.is_function else expressions.target(node))
