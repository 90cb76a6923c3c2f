"""Has Lark generate the module that parses: Lark's stand-alone runtime, and in PARSER a pickled parser for the grammar.

The parser is pickled ready for use, because Lark_StandAlone() takes a third as long as a whole short run. Where it
calls the transformer, the pickle has the rule's name as a persistent id. The build runs this file by itself
(see hatch_build.py), so it imports nothing of the package.
"""

import io
import os
import pickle
import re
import sys
import zlib
from collections.abc import Callable
from types import ModuleType
from typing import Any

GRAMMAR = os.path.join(os.path.dirname(__file__), "grammar.lark")
_RUNTIME = "gwbasic_lark_runtime"  # the module's name within the pickle
# These imports would add a fifth to a short run. They serve only Lark's log, its own lexer's TextSlice, and v_args.
_SLOW_AND_UNUSED = (
    r"^(import logging|logger\b.*|from (inspect|dataclasses) import .*|@dataclass.*(?=\nclass TextSlice))$"
)

Callback = Callable[[list[Any]], Any]


def module_name() -> str:
    """Changes with the grammar and with this file, so that an edit takes effect on the next run."""
    with open(GRAMMAR, "rb") as grammar, open(__file__, "rb") as generator:
        return f"generated_{zlib.crc32(grammar.read() + generator.read()):08x}"


def module_source() -> str:
    """Lark's part of it is under the Mozilla Public License, and says so."""
    from pickletools import optimize

    with open(GRAMMAR, encoding="utf-8") as grammar:
        module = as_module(_stand_alone(grammar.read()))
    pickled = io.BytesIO()
    _Pickler(pickled, protocol=5).dump(module.Lark_StandAlone(transformer=_Transformer()))
    runtime = _stand_alone("start:")  # for an empty grammar, so that it has no tables to load
    runtime = re.sub(_SLOW_AND_UNUSED, "", runtime, flags=re.MULTILINE)
    return f"from __future__ import annotations\n{runtime}\nPARSER = {optimize(pickled.getvalue())!r}\n"


def as_module(code: Any) -> ModuleType:
    """Runs source or compiled code as the generated module, where pickle will look for it."""
    module = sys.modules[_RUNTIME] = ModuleType(_RUNTIME)
    exec(code, vars(module))
    return module


def _stand_alone(grammar: str) -> str:
    from lark import Lark
    from lark.tools.standalone import gen_standalone

    source = io.StringIO()
    gen_standalone(Lark(grammar, parser="lalr", lexer="basic"), out=source)  # type: ignore[no-untyped-call]
    return source.getvalue()


class _RuleName(str):
    """Stands in for the transformer's method of that name."""


class _Transformer:
    def __getattr__(self, name: str) -> _RuleName:
        if name.startswith("_") or name.isupper():  # Lark splices in the one, and the other is a terminal
            raise AttributeError(name)
        return _RuleName(name)


class _Pickler(pickle.Pickler):
    def persistent_id(self, value: object) -> str | None:
        if isinstance(value, _RuleName):
            return str(value)
        return "" if value is re or isinstance(value, _Transformer) else None  # neither is needed any more


class Unpickler(pickle.Unpickler):
    """Loads the module's parser, with `for_rule(name)` as the method of its transformer for each rule."""

    def __init__(self, module: ModuleType, for_rule: Callable[[str], Callback]) -> None:
        super().__init__(io.BytesIO(module.PARSER))
        self._module = module
        self._for_rule = for_rule

    def find_class(self, module: str, name: str) -> Any:
        return getattr(self._module, name) if module == _RUNTIME else super().find_class(module, name)

    def persistent_load(self, name: str) -> Callback | None:
        return self._for_rule(name) if name else None
