"""Parses one statement with Lark.

The original runs a statement as it reads it, so all that stands before a mistake takes effect. A statement that
does not parse is therefore mended: cut at the mistake, given a Fault there, and closed with the fewest terminals.
"""

import contextlib
import os
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from lark import Lark, Token, UnexpectedInput
from lark.lexer import Lexer
from lark.parsers.lalr_interactive_parser import InteractiveParser

from gwbasic.errors import Code
from gwbasic.syntax.builder import Builder
from gwbasic.syntax.lexer import LITERAL, Lexeme
from gwbasic.syntax.nodes import Action, Fault

GRAMMAR = Path(__file__).with_name("grammar.lark")
_END = "$END"
# What closes a mended statement, in order of choice.
_CLOSERS = (
    _END,
    ")",
    "FAULT",
    "THEN",
    "TO",
    "GOTO",
    "GOSUB",
    "AS",
    "ON",
    "LINE_NUMBER",
    "WORD",
    ";",
    ",",
    "=",
    "-",
    "(",
)
# What leads to a place for the Fault. An operator's left side is evaluated before its right side fails.
_BRIDGES = ((), (",",), ("IMP",))
# The original's statements differ in what they make of a bad ending.
_IGNORE_THE_REST = ("GOTO", "GOSUB", "RETURN", "RUN")
_CHECK_THE_END_FIRST = ("LOAD", "RUN FILE", "RENUM", "STOP", "RESUME", "RESUME NEXT")
_MAY_END_IN_COMMA = ("PRINT", "LPRINT", "WRITE", "LOCATE", "WIDTH", "AUTO", "RENUM", "ON")
# Functions that look at their arguments before they miss their ")", each with one that makes the same checks.
_CHECK_BEFORE_BRACKET = {"SCREEN": "SCREEN", "INPUT$": "INPUT$", "VARPTR": "VARPTR", "IOCTL$": "LOF"}
_SPARE_COMMAS = {"CLEAR": 1, "SOUND": 2}  # ending in the nth comma or a later one is a Syntax error
_DESCRIPTIONS = {"WORD": "a variable", "LINE_NUMBER": "a line number", "FAULT": "a value", _END: "the end"}


class _Tokens(Lexer):
    """The tokens are made beforehand."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, tokens: Any) -> Iterator[Token]:  # type: ignore[override]
        return iter(tokens)


def _cache_file() -> str | bool:
    from platformdirs import user_cache_dir

    folder = user_cache_dir("pybasic", appauthor=False)
    with contextlib.suppress(OSError):
        os.makedirs(folder, mode=0o700, exist_ok=True)
        return os.path.join(folder, "grammar-{}.{}.cache".format(*sys.version_info))
    return False


def build(**options: Any) -> Lark:
    return Lark(GRAMMAR.read_text("utf-8"), parser="lalr", lexer=_Tokens, transformer=Builder(), **options)


@cache
def _lark() -> Lark:
    try:
        return build(cache=_cache_file())
    except OSError:
        return build()


@cache
def _terminal_names() -> dict[str, str]:
    return {terminal.pattern.value: terminal.name for terminal in _lark().terminals}


def _token(lexeme: Lexeme) -> Token:
    kind, value, at = lexeme
    if kind == LITERAL:
        kind = _terminal_names().get(value) or ("KEYWORD" if value[:2].isalpha() and len(value) > 1 else "UNKNOWN")
    token = Token(kind, "", at)
    token.value = value
    return token


def _actions(tokens: list[Token]) -> list[Action]:
    result: Any = _lark().parse(tokens)  # type: ignore[arg-type]
    return result if isinstance(result, list) else [result]


def parse(lexemes: list[Lexeme]) -> list[Action]:
    """The steps of a statement. One that is wrong holds a Fault, or ends with the action FAULT."""
    tokens = [_token(lexeme) for lexeme in lexemes]
    keyword = lexemes[0].value if lexemes[0].kind == LITERAL else ""
    if keyword == "WIDTH" and len(lexemes) > 2 and lexemes[1].kind == "NUMBER" and lexemes[2].value != ",":
        reason = "a width that starts with a number must be just that number; put a formula in brackets"
        return [Action("FAULT", (Fault(Code.ILLEGAL_FUNCTION_CALL, reason, lexemes[2].at),))]
    if lexemes[-1][:2] != (LITERAL, ",") or keyword in _MAY_END_IN_COMMA:
        with contextlib.suppress(UnexpectedInput):
            return _actions(tokens)
    return _mended(keyword, tokens)


def _feed(tokens: list[Token]) -> tuple[InteractiveParser, int]:
    """A parser that has taken as many of the tokens as make sense, and their number."""
    parser = _lark().parse_interactive()
    for count, token in enumerate(tokens):
        try:
            parser.feed_token(token)
        except UnexpectedInput:
            return _feed(tokens[:count])
    return parser, len(tokens)


def _terminal(text: str) -> str:
    return _terminal_names().get(text, text)


def _accepts(tokens: list[Token], text: str) -> bool:
    try:
        _feed(tokens)[0].feed_token(Token(_terminal(text), "A"))
    except UnexpectedInput:
        return False
    return True


def _mended(keyword: str, tokens: list[Token]) -> list[Action]:
    good = tokens[: _feed(tokens)[1]]
    fault = _fault(keyword, good, tokens[len(good)] if len(good) < len(tokens) else None)
    mark = _token(Lexeme("FAULT", fault, fault.at))
    failure = [Action("FAULT", (fault,))]
    if len(good) == 1 and keyword in ("RETURN", "RESTORE"):
        return [Action(keyword, (fault if keyword == "RETURN" else 0,))]  # RESTORE reads what it finds as line 0
    if not _accepts(good, "FAULT") and _accepts(good, _END):
        actions = _actions(good)
        if actions[0].name in _IGNORE_THE_REST:
            return actions
        lists_on_screen = actions[0].name == "LIST" and actions[0].arguments[1] is None
        if lists_on_screen or actions[0].name in _CHECK_THE_END_FIRST:
            return failure
        return _without_line_end(actions) + failure
    if keyword == "ON" and _accepts(good, "GOTO") and len(good) > 1 and (closed := _closed(good, mark)):
        return _actions(closed) + failure
    good = _with_call_closed(good)
    for bridge in _BRIDGES:
        start = [*good, *(_token(Lexeme(LITERAL, text, 0)) for text in bridge), mark]
        if _feed(start)[1] == len(start) and (closed := _closed(start, mark)):
            return _actions(closed) + failure
    if len(good) > 1 and good[-1].value == "," and _accepts(good[:-1], _END):
        actions = _actions(good[:-1])
        return failure if actions[0].name in _CHECK_THE_END_FIRST else actions + failure
    return failure


def _with_call_closed(tokens: list[Token]) -> list[Token]:
    depth = 0
    for index in range(len(tokens) - 1, 0, -1):
        depth += (tokens[index].value == ")") - (tokens[index].value == "(")
        if depth < 0:
            name = _CHECK_BEFORE_BRACKET.get(tokens[index - 1].value)
            if name and tokens[index - 1].type != "WORD" and _accepts(tokens, ")"):
                arguments = [token for token in tokens[index:] if token.value != "#" or name != "LOF"]
                function, close, operator = (_token(Lexeme(LITERAL, text, 0)) for text in (name, ")", "IMP"))
                return [*tokens[: index - 1], function, *arguments, close, operator]
            break
    return tokens


def _without_line_end(actions: list[Action]) -> list[Action]:
    return actions[:-1] if actions[-1].name.endswith(" END") else actions


def _closed(tokens: list[Token], mark: Token) -> list[Token] | None:
    parser = _feed(tokens)[0]
    for _ in range(len(tokens) + 20):
        choices = parser.choices()
        text = next((text for text in _CLOSERS if _terminal(text) in choices and _accepts(tokens, text)), None)
        if text is None or text == _END:
            return tokens if text else None
        token = mark if text == "FAULT" else _token(Lexeme(_terminal(text), 0 if text == "LINE_NUMBER" else text, 0))
        tokens = [*tokens, token]
        parser.feed_token(token)
    return None


def _fault(keyword: str, good: list[Token], culprit: Token | None) -> Fault:
    if culprit is None and _accepts(good, "NOT"):
        commas = sum(token.value == "," for token in good)
        is_spare = good[-1].value == "," and commas >= _SPARE_COMMAS.get(keyword, commas + 1)
        code = Code.SYNTAX_ERROR if is_spare else Code.MISSING_OPERAND
        return Fault(code, "a value is missing at the end", (good[-1].start_pos or 0) + 1)
    wanted = next((text for text in _CLOSERS if _accepts(good, text)), None) if good else None
    if good and good[0].type == "WORD" and len(good) == 1:
        reason = f"{good[0].value} is not a statement, and no = follows it"
    elif wanted is None:
        reason = "no statement is written like this"
    elif wanted == "FAULT" and not _accepts(good, "NOT"):
        reason = "a variable is expected here"
    elif wanted == _END:
        reason = "the statement should end here"
    else:
        reason = f"{_DESCRIPTIONS.get(wanted, wanted)} is expected here"
    at = (culprit.start_pos or 0) if culprit is not None else (good[-1].start_pos or 0) + 1
    return Fault(Code.SYNTAX_ERROR, reason, at)
