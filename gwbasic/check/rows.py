"""The rows of a text file, read to the end whatever is wrong with them, and the faults of their numbering."""

import re
from functools import lru_cache
from typing import NamedTuple

from gwbasic.check.findings import Finding, Mend, Severity, finding_in
from gwbasic.check.spelling import as_digits, qbasic_advice
from gwbasic.codepage import CodePage
from gwbasic.errors import BasicError, Code, SoftError
from gwbasic.program import formats, prose
from gwbasic.program.keywords import TOKENS
from gwbasic.program.text_files import Row, read_rows, stray_text
from gwbasic.program.tokeniser import LAST_LINE_NUMBER, LONGEST_LINE, has_surplus_digits, pieces, split_number

_LABEL = re.compile(rb"[ \t]*[A-Za-z][\w.]*:[ \t]*")
_MOST_READ = 2 * LONGEST_LINE  # characters of a line that is too long
_MOST_REMEMBERED = 8000  # rows; an editor has nearly the same ones checked after every key
_sound_rows: dict[tuple[bytes | None, bytes, bool, CodePage], int] = {}  # their numbers, by all that `_read` looks at


class TextLine(NamedTuple):
    number: int
    row: Row  # with any wrapped part joined on, after an LF
    own_length: int | None = None  # without that part

    def body(self, cartridge: bool) -> bytes:
        return _body(self.row.text[:_MOST_READ], cartridge)


@lru_cache(maxsize=_MOST_REMEMBERED)
def _body(text: bytes, cartridge: bool) -> bytes:
    text = text.partition(b"\0")[0]
    try:
        return b"".join(piece for _, piece in pieces(text, split_number(text)[1], cartridge))
    except BasicError:
        return TOKENS["REM"]


@lru_cache(maxsize=_MOST_REMEMBERED)
def _loaded(text: bytes, cartridge: bool) -> tuple[bytes, list[SoftError]]:
    overflows: list[SoftError] = []
    return formats.read_line(text, cartridge, overflows).body, overflows


class RowReader:
    """`lines` are in the file's order, and hold both lines of a pair with the same number."""

    def __init__(self, data: bytes, cartridge: bool, codepage: CodePage) -> None:
        self._codepage = codepage
        self.lines: list[TextLine] = []
        self.findings: list[Finding] = []
        self.label_rows: list[Row] = []  # which are left to `labels`
        self._cartridge = cartridge
        self._seen: dict[int, Row] = {}
        notices: list[str] = []
        rows = formats.listing_rows(data, notices, lenient=True, codepage=codepage)
        for notice in notices:
            row_named = re.search(r"line ([0-9]+) of the file", notice)
            self.findings.append(Finding(int(row_named[1]) if row_named else 1, 1, "note", notice))
        if message := prose.unnumbered_program(rows):
            self._add(next(row for row in rows if split_number(row.text)[0] is None), 0, "error", message)
            return
        with_title = read_rows(data, [], lenient=True, codepage=codepage) if notices else rows
        self.label_rows = [row for row in with_title if _LABEL.fullmatch(row.text)]
        for row in rows:
            if not _LABEL.fullmatch(row.text):
                self._take(row)

    def _take(self, row: Row) -> None:
        """A row that had nothing wrong with it before can now only be out of order."""
        key = self.lines[-1].row.text if self.lines else None, row.text, self._cartridge, self._codepage
        if key in _sound_rows:
            self._keep(row, _sound_rows[key])
            return
        findings = len(self.findings)
        self._read(row)
        if len(self.findings) == findings:
            if len(_sound_rows) == _MOST_REMEMBERED:
                _sound_rows.clear()
            _sound_rows[key] = self.lines[-1].number

    def _add(self, row: Row, place: int, severity: Severity, message: str, mend: Mend | None = None) -> None:
        self.findings.append(finding_in(row, place, severity, message, mend))

    def _read(self, row: Row) -> None:
        word, *rest = row.text.split(None, 1) or [b""]
        indent = row.text.index(word)
        if rest and (digits := as_digits(word)) and digits.isdigit():
            is_in_order = not self.lines or self.lines[-1].number < int(digits)
            mend = Mend(indent, indent + len(word), digits, is_in_order)
            self._add(row, indent, "error", f"{word.decode()} has letters for digits; write {digits.decode()}", mend)
            row = row._replace(text=row.text.replace(word, digits, 1))
        number = split_number(row.text)[0]
        if number is None or self.lines and prose.continues(self.lines[-1].row.text, row.text):
            self._without_number(row, indent)
        elif has_surplus_digits(row.text):
            self._add(row, indent, "error", f"a line number can be {LAST_LINE_NUMBER} at most")
        elif self._has_body(row, number):
            self._keep(row, number)
            if stray := stray_text(row.text, self._cartridge, self._codepage):
                self._add(row, stray[0], "warning", f"line {number}: {stray[1]}")

    def _without_number(self, row: Row, indent: int) -> None:
        if not self.lines:
            return self._add(row, indent, "error", "this line has no line number")
        last, above, own_length = self.lines[-1]
        problem = f"the line after line {last} has no line number"
        if advice := qbasic_advice(row.text):
            return self._add(row, indent, "error", f"{problem}, and {advice}")
        if row.row > above.row + above.text.count(b"\n") and len(above.text) < _MOST_READ:
            joined = above._replace(text=above.text + b"\n" + row.text)
            self.lines[-1] = TextLine(last, joined, own_length or len(above.text))
        return self._add(row, indent, "error", f"{problem}: if the page wrapped it, join the two; if not, give it one")

    def _has_body(self, row: Row, number: int) -> bool:
        try:
            body, overflows = _loaded(row.text, self._cartridge)
        except BasicError as error:
            if error.code == Code.LINE_BUFFER_OVERFLOW:
                self._add(row, min(LONGEST_LINE, len(row.text) - 1), "error", f"line {number}: {error.reason}")
            else:
                self._add(row, row.text.rfind(b"&"), "error", f"line {number}: {error.message}: {error.reason}")
            return True
        if overflows:
            self._add(row, 0, "warning", f"line {number}: Overflow: {overflows[0].reason}")
        if not body:
            effect = "deletes the line of that number" if number in self._seen else "stops LOAD"
            self._add(row, 0, "error", f"line {number} is a number alone, which {effect}")
        return bool(body)

    def _keep(self, row: Row, number: int) -> None:
        problem: tuple[Severity, str] | None = None
        if number in self._seen:
            problem = "error", f"duplicate line number; it replaces line {self._seen[number].row} of the file"
        elif self.lines and number < (last := self.lines[-1].number):
            problem = "warning", f"out of order after line {last}; is either mistyped?"
        if problem:
            self._add(row, len(row.text) - len(row.text.lstrip()), problem[0], f"line {number}: {problem[1]}")
        self._seen[number] = row
        self.lines.append(TextLine(number, row))
