"""Reads what a built-in takes and gives from its annotations."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple, get_args

from gwbasic.runtime.declare import Builtin, Form, Within

Builtins = Mapping[tuple[str, bool], Builtin]
_HAS_STAR_ARGUMENTS = 4


class Parameter(NamedTuple):
    name: str
    form: Form
    within: Within | None
    optional: bool
    default: object
    repeats: bool


class Signature(NamedTuple):
    parameters: tuple[Parameter, ...]
    result: Form
    within: Within | None


def signature(builtin: Builtin) -> Signature:
    return _signature(builtin.run.__func__)  # type: ignore[attr-defined]


@cache
def _signature(method: Any) -> Signature:
    code, annotations, defaults = method.__code__, method.__annotations__, method.__defaults__ or ()
    names = code.co_varnames[1 : code.co_argcount]
    by_name = dict(zip(reversed(names), reversed(defaults), strict=False))
    parameters = [
        Parameter(
            name.strip("_").replace("_", " "),
            *_form(annotations[name]),
            name in by_name or _allows_none(annotations[name]),
            by_name.get(name),
            False,
        )
        for name in names
    ]
    if code.co_flags & _HAS_STAR_ARGUMENTS:
        name = code.co_varnames[code.co_argcount + code.co_kwonlyargcount]
        annotation = annotations[name]
        parameters.append(Parameter(name, *_form(annotation), True, None, True))
    return Signature(tuple(parameters), *_form(annotations["return"]))


def _allows_none(annotation: Any) -> bool:
    return type(None) in get_args(annotation)


def _form(annotation: Any) -> tuple[Form, Within | None]:
    if _allows_none(annotation):
        annotation = get_args(annotation)[0]
    marks = getattr(annotation, "__metadata__", ())
    form = next((mark for mark in marks if isinstance(mark, Form)), Form.SYNTAX)
    return form, next((mark for mark in reversed(marks) if isinstance(mark, Within)), None)
