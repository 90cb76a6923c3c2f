"""Cuts a tokenised line into statements, and each statement into the grammar's terminals."""

from typing import Any, NamedTuple

from gwbasic.program.scanner import Item, Kind, scan
from gwbasic.syntax.nodes import Raw


class Lexeme(NamedTuple):
    """`kind` is a terminal that the grammar declares, or LITERAL for one that it may spell out."""

    kind: str
    value: Any
    at: int


class Statement(NamedTuple):
    keyword: str  # the first keyword, or "" for an assignment
    lexemes: list[Lexeme]
    at: int
    after_colon: bool  # false after THEN or ELSE, and for the J of NEXT I,J


LITERAL = "LITERAL"
MOST_STATEMENTS = 1000

# Words that are not reserved, and mean something only in these statements.
_PLAIN_WORDS = {
    "OPEN": ("AS", "OUTPUT", "APPEND", "RANDOM", "ACCESS", "SHARED"),
    "FIELD": ("AS",),
    "NAME": ("AS",),
    "OPTION": ("BASE",),
    "DEF": ("SEG",),
}
# Letters that mean something after so many commas.
_OPTIONS = {
    "LINE": (2, ("BF", "B")),
    "SAVE": (1, ("A", "P")),
    "LOAD": (1, ("R",)),
    "RUN": (1, ("R",)),
    "CHAIN": (2, ("ALL",)),
}
_EVENTS = ("KEY", "TIMER", "PLAY", "PEN", "STRIG", "COM")
_DOLLAR_FUNCTIONS = ("INPUT", "VARPTR", "ENVIRON", "IOCTL", "ERDEV")
_DEFAULT_TYPES = ("DEFINT", "DEFSNG", "DEFDBL", "DEFSTR")
_RELATIONS = {"<": 1, "=": 2, ">": 4}
_RELATION_NAMES = ("", "<", "=", "<=", ">", "<>", ">=", "<=>")
_KINDS = {Kind.NAME: "WORD", Kind.NUMBER: "NUMBER", Kind.LINE: "LINE_NUMBER", Kind.STRING: "STRING"}


def statements(body: bytes) -> list[Statement]:
    """A line's statements, of which there is always one. ELSE is a statement, and so is IF up to its THEN."""
    found: list[Statement] = []
    items: list[Item] = []
    after_colon = True

    def finish(end: int, next_after_colon: bool) -> None:
        nonlocal after_colon
        if items:
            found.extend(_statement(body[:end], items, after_colon))
            items.clear()
        after_colon = next_after_colon

    for item in scan(body):
        keyword = item.value if item.kind is Kind.KEYWORD else None
        if item.kind is Kind.SYMBOL and item.value == ":":
            finish(item.start, True)
            continue
        if keyword == "GOTO" and items and items[0].value == "IF" and items[0].kind is Kind.KEYWORD:
            item, keyword = item._replace(value="THEN"), "THEN"
        if item.kind is Kind.LINE and not items and not after_colon:
            items.append(Item(Kind.KEYWORD, "GOTO", item.start, item.start))
        items.append(item)
        if keyword == "THEN" or (keyword == "ELSE" and len(items) == 1):
            finish(item.end, False)
    finish(len(body), True)
    return found[:MOST_STATEMENTS] or [Statement("REM", [Lexeme(LITERAL, "REM", 0)], 0, True)]


def expression(body: bytes, start: int = 0) -> list[Lexeme]:
    """The terminals of the text from `start` on, which holds no statement."""
    return _lexemes(body, "", _scan_from(body, start))


def _statement(body: bytes, items: list[Item], after_colon: bool) -> list[Statement]:
    first = items[0]
    keyword = str(first.value) if first.kind is Kind.KEYWORD else ""
    lexemes = _lexemes(body, keyword, list(items))
    if keyword == "NEXT":
        return _each_next(lexemes, after_colon)
    if keyword == "COMMON":
        del lexemes[1:]
    elif keyword == "RUN" and len(lexemes) > 1 and lexemes[1].kind == "LINE_NUMBER":
        lexemes[0] = lexemes[0]._replace(value="RUN LINE")
    elif keyword == "WHILE" and lexemes[1:] and lexemes[1][:2] == (LITERAL, "+"):
        del lexemes[1]  # the tokeniser puts it there, and LIST hides it
    elif keyword == "DEF":
        lexemes = _with_raw_formula(body, lexemes)
    elif keyword == "ON" and _is_event(lexemes[1:], {"GOSUB"}):
        lexemes.insert(1, Lexeme(LITERAL, "EVENT", first.start))
    elif _switches_trap(keyword, lexemes):
        lexemes.insert(0, Lexeme(LITERAL, "EVENT", first.start))
    return [Statement(keyword, lexemes, first.start, after_colon)]


def _lexemes(body: bytes, keyword: str, items: list[Item]) -> list[Lexeme]:
    lexemes: list[Lexeme] = []
    commas_needed, options = _OPTIONS.get(keyword, (0, ()))
    commas = depth = 0
    items.reverse()
    while items:
        kind, value, start, end = item = items.pop()
        last = lexemes[-1] if lexemes else Lexeme("", None, 0)
        if kind is Kind.NAME:
            if keyword in _DEFAULT_TYPES and len(str(value)) == 1:
                lexemes.append(Lexeme("LETTER", value, start))
                continue
            words = options if commas == commas_needed and last.value == "," else ()
            if word := _opening_word(item, words or _plain_words(keyword, last, depth)):
                lexemes.append(Lexeme(LITERAL, word, start))
                items = _scan_from(body, start + len(word))[::-1]
                continue
        if kind in _KINDS:
            lexemes.append(Lexeme(_KINDS[kind], value, start))
        elif kind is Kind.RAW:
            lexemes.append(Lexeme("RAW", Raw(body[start:end], start), start))
        elif value == "$" and last.kind == LITERAL and last.value in _DOLLAR_FUNCTIONS:
            lexemes[-1] = last._replace(value=last.value + "$")
        elif value in _RELATIONS and kind is Kind.KEYWORD:
            _add_relation(lexemes, str(value), start)
        else:
            depth += (value in ("(", "[")) - (value in (")", "]"))
            commas += value == "," and not depth
            lexemes.append(Lexeme(LITERAL, value, start))
    return lexemes


def _scan_from(body: bytes, start: int) -> list[Item]:
    return [item._replace(start=item.start + start, end=item.end + start) for item in scan(body[start:])]


def _plain_words(keyword: str, last: Lexeme, depth: int) -> tuple[str, ...]:
    """The unreserved words that may come next: never where an operand must."""
    follows_operand = last.kind in ("WORD", "NUMBER", "STRING") or last.value in (")", "]")
    follows_word = last.value in ("FOR", "INPUT", "READ", "WRITE", "OPTION", "DEF", *_PLAIN_WORDS["OPEN"][1:])
    return _PLAIN_WORDS.get(keyword, ()) if (follows_operand or follows_word) and not depth else ()


def _opening_word(name: Item, words: tuple[str, ...]) -> str:
    """The original matches these words letter by letter, so AS#1 and ASN$ both start with AS."""
    return next((word for word in words if str(name.value).startswith(word)), "")


def _add_relation(lexemes: list[Lexeme], sign: str, at: int) -> None:
    """The signs <, = and > join in any order, each at most once."""
    last = lexemes[-1] if lexemes else None
    if last and (last.kind == "RELATION" or last[:2] == (LITERAL, "=")) and sign not in last.value:
        bits = _RELATION_NAMES.index(last.value) | _RELATIONS[sign]
        lexemes[-1] = Lexeme("RELATION", _RELATION_NAMES[bits], last.at)
    else:
        lexemes.append(Lexeme(LITERAL if sign == "=" else "RELATION", sign, at))


def _is_event(lexemes: list[Lexeme], verbs: set[str]) -> bool:
    literals = [lexeme.value if lexeme.kind == LITERAL else None for lexeme in lexemes]
    return bool(literals) and literals[0] in _EVENTS and not verbs.isdisjoint(literals)


def _switches_trap(keyword: str, lexemes: list[Lexeme]) -> bool:
    if keyword == "KEY":  # KEY ON is about the key line
        return len(lexemes) > 1 and lexemes[1][:2] == (LITERAL, "(")
    return _is_event(lexemes, {"ON", "OFF", "STOP"})


def _each_next(lexemes: list[Lexeme], after_colon: bool) -> list[Statement]:
    """NEXT I,J is NEXT I:NEXT J."""
    found = [Statement("NEXT", [lexemes[0]], lexemes[0].at, after_colon)]
    for lexeme in lexemes[1:]:
        if lexeme[:2] == (LITERAL, ",") and len(found[-1].lexemes) == 2:
            found.append(Statement("NEXT", [Lexeme(LITERAL, "NEXT", lexeme.at)], lexeme.at, False))
        else:
            found[-1].lexemes.append(lexeme)
    return found


def _with_raw_formula(body: bytes, lexemes: list[Lexeme]) -> list[Lexeme]:
    """DEF FN reads only its heading; the formula is read when the function is called."""
    if len(lexemes) < 3 or lexemes[1][:2] != (LITERAL, "FN"):
        return lexemes
    length = 3
    if len(lexemes) > 3 and lexemes[3][:2] == (LITERAL, "("):
        length = next((index + 1 for index, lexeme in enumerate(lexemes) if lexeme.value == ")"), len(lexemes))
    start = lexemes[length].at if length < len(lexemes) else len(body)
    return [*lexemes[:length], Lexeme("RAW", Raw(body, start), start)]
