import pytest

from gwbasic.errors import BasicError
from gwbasic.program.lister import list_line
from gwbasic.program.store import Program
from gwbasic.program.tokeniser import tokenise


def program_of(*lines):
    program = Program()
    for line in lines:
        program.store(*tokenise(line))
    return program


def listed(program):
    return [list_line(*line) for line in program.lines]


def test_lines_are_sorted_replaced_and_deleted():
    program = program_of(b"30 C", b"10 A", b"20 B", b"10 AA", b"30", b"40 D", b"50 E")
    program.delete(35, 45)
    assert listed(program) == [b"10 AA", b"20 B", b"50 E"]
    assert (program.index_of(20), program.index_of(30), program.first_from(30)) == (1, None, 2)
    assert (program.version, program.size) == (8, len(program.image()))
    with pytest.raises(BasicError, match="Undefined line number"):
        program.store(15, b"")


def test_the_image_has_the_originals_links():
    program = program_of(b"10 A", b"20 B")
    assert program.image() == b"\x74\x12\n\0A\0\x7a\x12\x14\0B\0\0\0"
    assert program.address_of(1) == 0x1274


def test_poke_changes_bodies_and_numbers():
    program = program_of(b"10 A", b"20 B")
    for offset, byte in [(10, 0x91), (2, 5), (0, 0), (500, 1), (-1, 1)]:
        program.poke(offset, byte)
    assert listed(program) == [b"5 A", b"20 PRINT"]


def test_renumber():
    program = program_of(b"0 ON ERROR GOTO 0:GOTO 0", b"5 ON A GOSUB 7,99:IF ERL=5 THEN 0", b'7 PRINT 5;"7"')
    assert program.renumber(100, 0, 5) == ({0: 100, 5: 105, 7: 110}, [(99, 5)])
    assert listed(program) == [
        b"100  ON ERROR GOTO 0:GOTO 100",
        b"105 ON A GOSUB 110,99:IF ERL=105 THEN 100",
        b'110 PRINT 5;"7"',
    ]


@pytest.mark.parametrize("arguments", [(10, 20, 10), (65529, 0, 1), (10, 0, 0)])
def test_renumber_refuses_and_changes_nothing(arguments):
    program = program_of(b"10 A", b"20 B")
    with pytest.raises(BasicError, match="Illegal function call"):
        program.renumber(*arguments)
    assert listed(program) == [b"10 A", b"20 B"]
