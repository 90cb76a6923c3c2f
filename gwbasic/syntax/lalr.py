"""Runs Lark's tables over a statement's lexemes."""

from collections.abc import Callable
from functools import cache
from typing import Any

from gwbasic.syntax import builder, tables
from gwbasic.syntax.lexer import LITERAL, Lexeme
from gwbasic.syntax.nodes import Action
from gwbasic.syntax.tables import END, PLACEHOLDER

_END = Lexeme(END, None, 0)


def terminal(lexeme: Lexeme) -> str:
    kind, value, _ = lexeme
    if kind != LITERAL:
        return kind
    return value if value in tables.load()[4] else "KEYWORD" if len(value) > 1 else "UNKNOWN"


@cache
def _reduction(number: int) -> tuple[str, int, Callable[[list[Any]], Any] | None]:
    """A rule's name and length, and what builds its node; None if that is just its one symbol."""
    name, length, method, may_vanish, children = tables.load()[1][number]
    make = builder.for_rule(method)

    def build(symbols: list[Any]) -> Any:
        found: list[Any] = []
        for place, is_list in children:
            found += symbols[place] if is_list else [None if place == PLACEHOLDER else symbols[place]]
        return found[0] if may_vanish and len(found) == 1 else make(*found)

    return name, length, None if may_vanish and length == 1 and children == [(0, False)] else build


def parse(lexemes: list[Lexeme]) -> list[Action] | None:
    """The steps of a statement; None if it is not one."""
    rows, _, first, last, _ = tables.load()
    states: list[int] = [first]
    values: list[Any] = []
    for lexeme in (*lexemes, _END):
        word = terminal(lexeme)
        while (action := rows[states[-1]].get(word)) is not None and action < 0:
            name, length, build = _reduction(~action)
            if build:
                values[len(values) - length :] = [build(values[len(values) - length :])]
            del states[len(states) - length :]
            states.append(rows[states[-1]][name])
            if states[-1] == last and lexeme is _END:
                return values[0] if isinstance(values[0], list) else values
        if action is None:
            break
        states.append(action)
        values.append(lexeme)
    return None


class Prefix:
    """As many of the lexemes as can begin a statement."""

    def __init__(self, lexemes: list[Lexeme]) -> None:
        self.lexemes: list[Lexeme] = []
        self._states = [tables.load()[2]]
        all(map(self.take, lexemes))

    def accepts(self, word: str) -> bool:
        return self._after(word) is not None

    def take(self, lexeme: Lexeme) -> bool:
        if states := self._after(terminal(lexeme)):
            self._states = states
            self.lexemes.append(lexeme)
        return bool(states)

    def _after(self, word: str) -> list[int] | None:
        rows, rules, _, last, _ = tables.load()
        states = list(self._states)
        while (action := rows[states[-1]].get(word)) is not None and action < 0:
            name, length = rules[~action][:2]
            del states[len(states) - length :]
            states.append(rows[states[-1]][name])
            if states[-1] == last and word == END:
                return states
        return None if action is None else [*states, action]
