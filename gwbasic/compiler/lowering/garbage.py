"""Makes a plan report its strings to string space, so that FRE counts their garbage as the original does.

Only programs that use FRE are compiled so. The strings' values never change.
"""

from typing import Any

from gwbasic.compiler import ops
from gwbasic.compiler.lowering.signatures import Builtins
from gwbasic.numbers.types import Type
from gwbasic.runtime.declare import Builtin


def with_garbage(plan: ops.Plan, builtins: Builtins) -> ops.Plan:
    def report(event: str, text: Any, *more: ops.Argument) -> ops.Invoke:
        return ops.Invoke(Type.STRING, builtins[f"STRING {event}", True], (text, *more), True, None, False, plan.at)

    def value(op: Any) -> Any:
        """The operation, with its result left as a temporary if it makes one."""
        operands: tuple[ops.Argument, ...]
        if isinstance(op, ops.Join):
            operands = op.left, op.right
            op = op._replace(left=value(op.left), right=value(op.right))
        elif isinstance(op, ops.Invoke) and op.type is Type.STRING:
            operands = op.arguments
            op = op._replace(arguments=tuple(map(value, operands)))
        elif isinstance(op, ops.Bind):
            return op._replace(values=consumed(op.values), body=value(op.body))
        elif isinstance(op, ops.Assign) and op.target.type is Type.STRING:
            return ops.Assign(consumed(op.target), report("KEPT", value(op.value)))
        elif isinstance(op, ops.Const | ops.Verbatim | Builtin) or not isinstance(op, tuple):
            return op
        else:
            return getattr(op, "_make", tuple)(map(consumed, op))
        return report("MADE", op, ops.Verbatim(sum(map(_is_temporary, operands))))

    def consumed(op: Any) -> Any:
        return report("USED", value(op)) if _is_temporary(op) else value(op)

    return plan._replace(actions=consumed(plan.actions), ending=consumed(plan.ending))


def _is_temporary(op: object) -> bool:
    if isinstance(op, ops.Bind):
        return _is_temporary(op.body)
    return isinstance(op, ops.Join | ops.Invoke) and op.type is Type.STRING
