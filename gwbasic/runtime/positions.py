"""A statement's position is one int: the index of its line in the program, then its index in the line."""

_SHIFT = 10
_DIRECT_LINE = 1 << 18

DIRECT = _DIRECT_LINE << _SHIFT  # the first statement typed at the prompt
PROMPT = _DIRECT_LINE + 1 << _SHIFT  # going here ends the run
DIRECT_LINE_NUMBER = 65535  # what ERL and PEEK give for a direct statement


def position(line: int, statement: int = 0) -> int:
    return line << _SHIFT | statement


def line_of(position: int) -> int:
    return position >> _SHIFT


def index_of(position: int) -> int:
    return position & (1 << _SHIFT) - 1
