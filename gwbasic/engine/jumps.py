"""On first taking a jump, the original swaps its line number for an address, and PEEK can see that."""

from gwbasic.runtime.catalogue import Quirk
from gwbasic.runtime.memory.segment import DataSegment
from gwbasic.runtime.positions import DIRECT, line_of
from gwbasic.syntax import nodes
from gwbasic.syntax.source import Source


def jump_at(position: int, source: Source) -> nodes.LineNumber | None:
    if position >= DIRECT:
        return None
    match source.tree(position).first:
        case nodes.Goto(line) | nodes.Gosub(line):
            return line
        case nodes.Command(name, (int(number),)) if number:
            builtin = source.catalogue.statement(name)
            if builtin and Quirk.MARKS_JUMP in builtin.quirks:
                return nodes.LineNumber(number, source.statement(position).lexemes[1].at)
    return None


def mark_jump(position: int, line: nodes.LineNumber, source: Source, segment: DataSegment) -> None:
    """Call it as the statement first runs."""
    if (target := source.find(line.number)) is not None:
        segment.note_jump(line_of(position), line.at, line_of(target))
