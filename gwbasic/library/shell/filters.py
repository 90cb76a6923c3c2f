"""DOS's filters: each takes the rest of its command and the lines that come in, and gives those that go out."""

import re
from collections.abc import Callable

from gwbasic.codepage import encode
from gwbasic.errors import BasicError, Code


def _sort(rest: str, lines: list[bytes]) -> list[bytes]:
    column = re.search(r"/\+(\d{1,5})", rest)
    start = max(int(column[1]) - 1, 0) if column else 0
    return sorted(lines, key=lambda line: line[start:].upper(), reverse="/R" in rest.upper())


def _find(rest: str, lines: list[bytes]) -> list[bytes]:
    if not (quoted := re.search(r'"([^"]*)"', rest)):
        raise BasicError(Code.SYNTAX_ERROR, "FIND needs a text in quotes")
    switches = rest.replace(quoted[0], "").upper()
    fold = bytes.upper if "/I" in switches else bytes
    wanted = fold(encode(quoted[1]))
    found = [(n, line) for n, line in enumerate(lines, 1) if (wanted in fold(line)) != ("/V" in switches)]
    if "/C" in switches:
        return [b"%d" % len(found)]
    return [b"[%d]%b" % entry if "/N" in switches else entry[1] for entry in found]


FILTERS: dict[str, Callable[[str, list[bytes]], list[bytes]]] = {
    "SORT": _sort,
    "FIND": _find,
    "MORE": lambda rest, lines: lines,
}
