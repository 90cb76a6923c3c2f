"""Reads what a built-in takes and gives from its annotations. One that means nothing is a TypeError."""

from collections.abc import Callable
from functools import cache
from types import NoneType, UnionType
from typing import Any, NamedTuple, NoReturn, Union, get_args, get_origin, get_type_hints

from gwbasic.runtime.catalogue import Form, Parameter, Signature, Within

ASSIGNED = "assigned"  # marks the annotation of a variable that the built-in may give a value
_STAR, _TWO_STARS = 4, 8  # a code object's flags for *args and **kwargs
_REQUIRED = object()
_SYNTAX = (bool, int, str, bytes, NoneType)
_RESULTS = (Form.INTEGER, Form.SINGLE, Form.DOUBLE, Form.STRING, Form.NUMBER, Form.VALUE, Form.LIKE_ARGUMENT)


class Holding(NamedTuple):
    """Marks the annotation of a variable that must be a STRING or a NUMBER."""

    form: Form


class _Meaning(NamedTuple):
    form: Form | None
    within: Within | None
    allows_none: bool
    assigned: bool
    holds: Form | None


def signature_of(method: Callable[..., Any]) -> Signature:
    """It reads the function itself, because `inspect` would add a tenth to a short run."""
    code, hints = method.__code__, method.__annotations__
    if any(isinstance(hint, str) for hint in hints.values()):
        hints = get_type_hints(method, include_extras=True)
    if code.co_kwonlyargcount or code.co_flags & _TWO_STARS:
        raise TypeError("BASIC can't pass an argument by its name")
    names = code.co_varnames[1 : code.co_argcount]
    defaults = dict(zip(reversed(names), reversed(method.__defaults__ or ()), strict=False))
    parameters = [_parameter(name, hints.get(name, Any), defaults.get(name, _REQUIRED)) for name in names]
    if code.co_flags & _STAR:
        name = code.co_varnames[code.co_argcount]
        parameters.append(_parameter(name, hints.get(name, Any), None)._replace(repeats=True))
    return Signature(tuple(parameters), *_result(hints.get("return", Any)))


def _parameter(name: str, annotation: Any, default: object) -> Parameter:
    form, within, allows_none, assigned, holds = _meaning(annotation)
    if form is None or form is Form.LIKE_ARGUMENT:
        kind = getattr(annotation, "__name__", annotation)
        raise TypeError(f"BASIC can't pass {name}: {kind}: use a type from declare.py, such as Single or String")
    title = name.strip("_").replace("_", " ")
    if default is _REQUIRED:
        return Parameter(title, form, within, allows_none, None, False, assigned, holds)
    return Parameter(title, form, within, True, default, False, assigned, holds)


def _result(annotation: Any) -> tuple[Form, Within | None]:
    if annotation in (None, NoneType, NoReturn):
        return Form.NOTHING, None
    form, within, allows_none, *_ = _meaning(annotation)
    if form is None or form not in _RESULTS or allows_none:
        raise TypeError(f"BASIC can't take the result {annotation}: use None, or a type from declare.py")
    return form, within


@cache
def _meaning(annotation: Any) -> _Meaning:
    choices = get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)
    marks = getattr(choices[0], "__metadata__", ())
    form = next((mark for mark in marks if isinstance(mark, Form)), Form.SYNTAX if _is_syntax(annotation) else None)
    within = next((mark for mark in reversed(marks) if isinstance(mark, Within)), None)
    holds = next((mark.form for mark in marks if isinstance(mark, Holding)), None)
    return _Meaning(form, within, NoneType in choices, ASSIGNED in marks, holds)


def _is_syntax(annotation: Any) -> bool:
    if get_origin(annotation) in (Union, UnionType, tuple):
        return all(part is ... or _is_syntax(part) for part in get_args(annotation))
    return annotation in _SYNTAX
