import random

import pytest

from gwbasic.errors import BasicError
from gwbasic.program.formats import Format, read_program, write_program
from gwbasic.program.lister import column_of, list_line
from gwbasic.program.pcjr import looks_like_pcjr
from gwbasic.program.scanner import scan
from gwbasic.program.store import Program
from tests.unit.numbers.test_fast_forms import TRIALS

CLEAN = '10 PRINT "CAFÉ ─┐";-1\n20 IF A>=2 THEN GOTO 10 \'DONE\n30 DATA 1, -2\n'
TITLES = ["8 Queens", "CAFE\n5 May 1986", "21 for the IBM PC", "64 Color Demo", "1986: a game", "Use it\nIf you like"]
SAVED = CLEAN.replace("\n", "\r\n").encode("cp437") + b"\x1a"


def loaded(data, lenient=False):
    program = Program()
    read_program(data, lenient=lenient).put_into(program)
    return program


def as_text(data, lenient=False):
    return write_program(loaded(data, lenient), "text")


@pytest.mark.parametrize("encoding", ["cp437", "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\n\r", "\r\r\n"])
def test_encodings_and_line_ends(encoding, line_end):
    assert as_text(CLEAN.replace("\n", line_end).encode(encoding)) == SAVED


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        (CLEAN.rstrip(), ""),
        (CLEAN + "\x1a\0junk\n5 A", ""),
        (CLEAN + "\x1a\n40 DATA 3", "after the Ctrl+Z character in line 4 of the file"),
        ((CLEAN + "\x1a0 DATA 3\n").encode().ljust(128).decode(), ""),
        ("\n \n".join(" \t" + line for line in reversed(CLEAN.splitlines())), ""),
        (CLEAN.replace("PRINT", "print").replace("GOTO", "Go To"), ""),
        (CLEAN.replace('"C', "“C").replace('";', "”;").replace("'", "‘"), "typographic"),
        (CLEAN.replace('";', "”;"), "typographic"),
        (CLEAN.replace("-", "−").replace("0 ", "0\xa0").replace(", ", ",\xa0").replace(">=", "≥"), "typographic"),
        (CLEAN.replace("É", "E\u0301"), "typographic"),
        (CLEAN.replace("\n", "\r\n", 1), "line ends are mixed"),
        ("CAFE\nby A. Reader\n\n" + CLEAN, "line 4 of the file"),
        ("3D CAFE\n1986 by A. Reader\n=====\n" + CLEAN, "skipped a title"),
        *((f"{title}\n{CLEAN}", "skipped a title") for title in TITLES),
        (CLEAN.replace("\n", "\u2028"), "line breaks"),
        (CLEAN.replace("20", "\f20"), "page breaks"),
    ],
)
def test_files_as_people_save_them(text, notice):
    notices = read_program(text.encode(), lenient=True).notices
    assert as_text(text.encode(), lenient=True) == SAVED
    assert notice in notices[0] if notice else not notices


@pytest.mark.parametrize(
    ("data", "line"),
    [
        (b"10 PRINT \x93HI\x94\r\n", b'10 PRINT "HI"'),
        ('10 PRINT "SAY “HI”";"€"'.encode(), b'10 PRINT "SAY \'HI\'";"?"'),
        (b'10 PRINT "\xc4\xbf\xda\xbf"', b'10 PRINT "\xc4\xbf\xda\xbf"'),
        (b"10 A=1+\n\r2:\n B=3\r\n", b"10 A=1+\n2:\n B=3"),
        (b"10 REM A\n20 B\r\n", b"10 REM A"),
        (b"70000 C", b"7000 0 C"),
        (b"10 PRNT 1\n20 END", b"10 PRNT 1"),
        (b"10 Home\n20 End", b"10 HOME"),
        (b"5 Key Off\n20 END", b"5 KEY OFF"),
        (b"20 key off\n10 rem\n5 data one, two", b"5 DATA one, two"),
        (b"10 A=7\x962:PRINT\xa0A", b"10 A=7-2:PRINT A"),
        (b'10 PRINT "\x96\xa0" \'\x96', b'10 PRINT "\x96\xa0" \'\x96'),
    ],
)
def test_forms_that_could_be_misread(data, line):
    assert list_line(*loaded(data, lenient=True).lines[0]) == line


@pytest.mark.parametrize(
    ("data", "code", "reason", "kept"),
    [
        (b"TITLE\n10 A", 66, "line 1 of the file", 0),
        (b"10 A\n\nB\n20 C", 66, "line 3 of the file", 1),
        (b"10 A\n20 " + b"A" * 253, 23, "256 characters", 1),
        (b"10 A\n\x1b[1m20 B", 66, "colour code", 1),
        (b"CLS\nDO\nLOOP", 66, "QBasic", 0),
        (b"\xfd\0\xb8\0\0\1\0A", 66, "BSAVE", 0),
        (b"{\\rtf1\n10 A\\\n", 66, "Rich Text", 0),
    ],
)
def test_a_load_that_stops_names_the_cause(data, code, reason, kept):
    listing = read_program(data)
    assert (listing.error.code, len(listing.lines)) == (code, kept)
    assert reason in listing.error.reason


@pytest.mark.parametrize(
    ("data", "notice"),
    [
        (b"10 DATA 1,\n3,4", "line 2 of the file became line 3; if the page wrapped"),
        (b"10 CLS\n20 END\n10 BEEP", "line 3 of the file replaces line 1"),
        (b"10 IF A&gt;1 THEN END", "line 1 of the file: &gt; is a web page's code for >"),
        (b"10 PRINT \xd2HI\xd3", "line 1 of the file: ╥ is ignored"),
    ],
)
def test_a_doubtful_line_that_loads_gets_a_notice(data, notice):
    (given,) = read_program(data, lenient=True).notices
    assert notice in given


@pytest.mark.parametrize(
    ("data", "reason"),
    [(b"CLS\nINPUT A\nx = a * 2\n10 PRINT X", "QBasic"), (b"Dear reader\nFor sale", "no GW-BASIC listing")],
)
def test_unnumbered_text_is_not_skipped_as_a_title(data, reason):
    assert reason in read_program(data, lenient=True).error.reason


def test_load_keeps_a_lone_line_feed_in_a_remark_as_the_original_does():
    listing = read_program(b"10 REM A\n20 B\r\n")
    assert listing.lines == [(10, b"\x8f A\n20 B")] and "part of it" in listing.notices[0]


def test_a_huge_file_is_refused():
    with pytest.raises(BasicError) as caught:
        read_program(b"\n" * (2**20 + 1))
    assert "1 MB" in caught.value.reason


@pytest.mark.parametrize("form", list(Format))
def test_round_trip(form):
    data = write_program(loaded(SAVED), form)
    assert (read_program(data).format, loaded(data).protected) == (form, form is Format.PROTECTED)
    assert as_text(data) == SAVED


def test_a_file_protected_by_the_original():
    data = b"\xfe\xf9\xa9\xc8T\xe2\x12`\x8aa\x02I\xd9yk\x0fd\xc1h|>\xe4u\xc3\x03\xd6\x1a\xfe\x1a"
    assert as_text(data) == b"1 PRINT PEEK(48)+256*PEEK(49)\r\n\x1a"


def test_a_tokenised_file_that_starts_like_utf16():
    assert as_text(b'\xff\xfe\x12\n\0\x91"HELLO"\0\0\0\x1a') == b'10 PRINT"HELLO"\r\n\x1a'


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *((sign, True) for sign in ["SCREEN 5", "CLEAR ,,,32768", "IF A THEN SOUND 440,1,F(1,2)", "BEEP OFF", "TERM"]),
        *((sign, True) for sign in ["sound on", 'PLAY "A","B"', 'PLAY "V8 C"', "NOISE 4,15,N", "SCREEN 1,,,,2"]),
        *((other, False) for other in ["SCREEN 1", "SOUND F(1,2),1", "NOISE=3:TERM(1,2,3)=4", "PCOPY 0,1", "CLEAR ,9"]),
        *((other, False) for other in ['PRINT "SCREEN 5"', "REM SOUND ON", "SCREEN 3:SCREEN 9", "A=SCREEN(3,4)"]),
        ('PLAY "XV1$;"', False),
    ],
)
def test_signs_of_a_pcjr(text, expected):
    data = b"10 " + text.encode()
    program = Program()
    read_program(data, cartridge=expected).put_into(program)
    assert looks_like_pcjr(data) == looks_like_pcjr(write_program(program, "protected")) == expected


def test_damaged_files_give_lines_or_a_basic_error():
    rng = random.Random(6)
    originals = [write_program(loaded(SAVED), form) for form in Format] + [CLEAN.encode(e) for e in ("utf-8", "utf-16")]
    splinters = ["“".encode(), b"\r", b"\n", b"&H", b"1E99", b'"', b"\x1d", b"\xff", b"9" * 60, b"SCREEN ", b"\0"]
    for _ in range(1200 * TRIALS):
        data = bytearray(rng.choice(originals))
        for _ in range(rng.randrange(1, 6)):
            at = rng.randrange(len(data) + 1)
            data[at : at + rng.choice([0, 1, 9])] = rng.choice([rng.randbytes(2), rng.choice(splinters)])
        assert looks_like_pcjr(bytes(data)) in (True, False)
        try:
            program = loaded(bytes(data), lenient=rng.random() < 0.5)
        except BasicError as error:
            assert error.reason
            continue
        assert program.size == len(program.image())
        for number, body in program.lines:
            columns = [column_of(number, body, item.start) for item in scan(body)[:4]]
            assert columns == sorted(columns) and list_line(number, body).startswith(b"%d" % number)
