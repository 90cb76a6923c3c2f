"""The LALR tables that Lark makes from the grammar, as plain data.

Making them takes a second, and even importing Lark takes longer than the rest of a short run, so they are kept in
the user's own cache folder. If that can't be read or written, they are made anew.
"""

import contextlib
import marshal
import os
import sys
import zlib
from collections.abc import Iterator
from functools import cache
from typing import Any

GRAMMAR = os.path.join(os.path.dirname(__file__), "grammar.lark")
END = "$END"
PLACEHOLDER = -1
_FORMAT = b"tables 1"

# For each state and terminal (by its spelling) or rule name: the next state, or ~n to reduce by rule n.
States = list[dict[str, int]]
# What it makes, how many symbols it takes, the builder's method, whether a lone child stands for it, and its
# children: each a symbol's place (or PLACEHOLDER), and whether that symbol is a list to splice in.
Rule = tuple[str, int, str, bool, list[tuple[int, bool]]]
Tables = tuple[States, list[Rule], int, int, frozenset[str]]  # with the first and last state, and the spellings


def make(grammar: str) -> Tables:
    from lark import Lark
    from lark.lexer import Lexer
    from lark.parsers.lalr_analysis import Shift

    class NoLexer(Lexer):
        def __init__(self, configuration: object) -> None:
            pass

        def lex(self, text: Any) -> Iterator[Any]:  # type: ignore[override]
            return iter(())

    lark = Lark(grammar, parser="lalr", lexer=NoLexer)
    table = lark.parse_interactive().parser_state.parse_conf.parse_table
    spellings = {terminal.name: terminal.pattern.value for terminal in lark.terminals}
    numbers = {rule: number for number, rule in enumerate(lark.rules)}
    states = [
        {
            spellings.get(name, str(name)): target if action is Shift else ~numbers[target]
            for name, (action, target) in table.states[state].items()
        }
        for state in range(len(table.states))
    ]
    ends = table.start_states["start"], table.end_states["start"]
    return states, [_rule(rule) for rule in lark.rules], *ends, frozenset(spellings.values())


def _rule(rule: Any) -> Rule:
    children: list[tuple[int, bool]] = []
    symbols = enumerate(rule.expansion)
    for is_left_out in rule.options.empty_indices or [False] * len(rule.expansion):
        place, symbol = (PLACEHOLDER, None) if is_left_out else next(symbols)
        if symbol is None or not symbol.is_term or not symbol.filter_out or rule.options.keep_all_tokens:
            children.append((place, symbol is not None and not symbol.is_term and symbol.name.startswith("_")))
    name = str(rule.origin.name)
    return name, len(rule.expansion), str(rule.alias or name), rule.options.expand1 and not rule.alias, children


@cache
def load() -> Tables:
    with open(GRAMMAR, "rb") as file:
        grammar = file.read()
    folder = _cache_folder()
    path = os.path.join(folder, f"grammar-{zlib.crc32(_FORMAT + grammar):08x}-{marshal.version}")
    with contextlib.suppress(OSError), open(path, "rb") as file:
        checksum, data = file.read(4), file.read()
        if checksum == _checksum(data) and data:
            return marshal.loads(data)  # type: ignore[no-any-return]
    tables = make(grammar.decode())
    with contextlib.suppress(OSError):
        os.makedirs(folder, mode=0o700, exist_ok=True)
        data = marshal.dumps(tables)
        with open(path, "wb") as file:
            file.write(_checksum(data) + data)
    return tables


def _cache_folder() -> str:
    """As platformdirs would say, but importing that adds a twentieth to a short run."""
    usual = os.path.expanduser("~/Library/Caches" if sys.platform == "darwin" else "~/.cache")
    chosen = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME", "")
    return os.path.join(chosen if os.path.isabs(chosen) else usual, "pybasic")


def _checksum(data: bytes) -> bytes:
    """Tells a cache that is whole from one that was cut short, or is still being written."""
    return zlib.crc32(data).to_bytes(4, "little")
