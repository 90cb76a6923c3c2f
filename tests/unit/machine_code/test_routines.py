"""What the recordings in tests/conformance/machine-code can't show: errors, guards, pace, and the user's devices."""

import struct
import subprocess
import sys

import pytest

from gwbasic import Session
from gwbasic.engine.outcome import StopReason
from gwbasic.machine.keys import Keystroke
from gwbasic.machine.video.monitor import Monitor
from tests.basic import CLOCK, printed

DATA = 0x200  # in the routine's segment, 6000h
OWN_DATA = "0E 1F 0E 07"  # DS and ES become CS


def call(basic, code, data=b""):
    basic.machine.bus.write(0x60000, bytes.fromhex(code))
    basic.machine.bus.write(0x60000 + DATA, data)
    return basic.run("DEF SEG=&H6000: R=0: CALL R")


def ask(basic, number, ax, bx=0, cx=0, dx=DATA, di=0, data=b""):
    """AX, BX, CX and DX after an interrupt, and the carry."""
    moves = zip((0xB8, 0xBB, 0xB9, 0xBA, 0xBF), (ax, bx, cx, dx, di), strict=True)
    loads = "".join(f"{opcode:02X}{value.to_bytes(2, 'little').hex()}" for opcode, value in moves)
    stores = "A3 00 01 89 1E 02 01 89 0E 04 01 89 16 06 01 9C 8F 06 08 01"
    call(basic, f"{OWN_DATA} {loads} CD {number:02X} {stores} CB", data).raise_failure()
    *registers, flags = memoryview(basic.machine.bus.read(0x60100, 10)).cast("H")
    return *registers, flags & 1


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("B8 01 02 CD 13 CB", "INT 13h with AX=0201h, at 6000:0003, is not supported"),
        ("B8 00 4B CD 21 CB", "INT 21h with AX=4B00h, at 6000:0003, is not supported"),
        ("CD 60 CB", "INT 60h at 6000:0000 has no handler"),
        ("EA 00 00 FF FF", "FFFF:0000, in ROM"),
        ("9A 00 10 00 F6", "F600:1000, in ROM"),
        ("90", "6000:0001, where memory is empty"),
        ("31 DB F7 F3 CB", "INT 00h: the division before 6000:0004"),
    ],
)
def test_what_cannot_be_done_is_named(session, code, reason):
    error = call(session, code).error
    assert error.code == 5 and reason in error.reason


@pytest.mark.parametrize("code", ["EB FE", "FA F4 EB FD", "B4 0B CD 21 EB FA"])
def test_break_stops_a_routine_and_keeps_what_it_did(session, code):
    session.press("{WAIT 0.05}{BREAK}")
    assert call(session, f"2E C6 06 00 01 07 {code}").reason is StopReason.BREAK
    assert session.evaluate("PEEK(256)") == 7


def test_the_screen_is_up_to_date_while_a_routine_runs(session):
    seen = []
    session.machine.alarm = session.machine.clock.now() + 0.05, lambda: seen.append(session.screen.text[:1])
    call(session, "B8 00 B8 8E D8 C6 06 00 00 41 31 C9 E2 FE CB").raise_failure()
    assert seen == ["A"]


@pytest.mark.parametrize(("speed", "seconds"), [("auto", 0.233), ("pc", 0.233), ("at", 0.058)])
def test_a_delay_loop_takes_its_time(speed, seconds):
    with Session(speed=speed, clock=CLOCK) as basic:
        call(basic, "31 C9 E2 FE CB")  # 65,536 turns of 17 cycles
        assert basic.machine.clock.now() == pytest.approx(seconds, abs=0.015)


def test_a_speaker_that_is_moved_by_hand_keeps_its_pitch(session):
    call(session, "BB 14 00 E4 61 34 02 E6 61 B9 64 00 E2 FE 4B 75 F4 CB")
    starts = [tone.start for tone in session.machine.sound.track.tones]
    periods = [later - earlier for earlier, later in zip(starts, starts[1:], strict=False)]
    assert periods == pytest.approx([2 * 1744 / 4772727] * 9)


def test_ibms_entry_points_convert_the_argument_and_the_result(session):
    session.machine.bus.write(0x60000, bytes.fromhex("9A 03 00 00 F6 D1 E3 9A 07 00 00 F6 CB"))
    assert printed(session, "DEF SEG=&H6000: DEF USR=0: PRINT USR(20.6); USR(4#)") == " 42  8 \n"
    assert session.run("PRINT USR(1E6)").error.code == 6


@pytest.mark.parametrize(
    "program",
    [
        "C$=CHR$(&HFF)+CHR$(7)+CHR$(&HCB): V=VARPTR(C$): DEF USR=PEEK(V+1)+256*PEEK(V+2)",
        "N%=0: DIM C%(1): C%(0)=&H7FF: C%(1)=&HCB: DEF USR=VARPTR(C%(0))",
    ],
)
def test_a_routine_may_lie_in_a_variable(session, program):
    assert printed(session, f"{program}: N%=USR(41): PRINT N%") == " 42 \n"


@pytest.mark.parametrize(
    ("code", "text", "shown"),
    [
        ("CB", "PRINT USR(1.1);USR(1.1)*3;USR(1.1#);USR(7)/3;-USR(.1)", " 1.1  3.3  1.1  2.333333 -.1 "),
        ("C6 06 3E 04 04 C7 07 00 00 C7 47 02 40 81 CB", "PRINT USR(3);USR(3)*3;USR(3#)", " 1.5  4.5  1.5 "),
        ("89 D3 8B 77 01 FE 04 CB", 'A$="a"+"b":B$=A$:C$(1)=A$:PRINT USR(B$);USR(C$(1));A$;B$;C$(1)', "bbbbabbbbb"),
        ("89 D3 8B 77 01 FE 04 CB", 'A$="a"+"b":DEF FNU$(X$)=USR(X$):PRINT FNU$(A$+"c");USR(N$);A$', "bbcab"),
    ],
)
def test_usr_keeps_its_argument_s_type_and_variable(session, code, text, shown):
    session.machine.bus.write(0x60000, bytes.fromhex(code))
    assert printed(session, f"10 DEF SEG=&H6000:DEF USR=0:{text}\nRUN") == shown + "\n"


def test_a_routine_that_is_poked_between_calls_is_read_again(session):
    session.machine.bus.write(0x60000, bytes.fromhex("C6 07 00 CB"))
    assert printed(session, "DEF SEG=&H6000: DEF USR=0: FOR I=1 TO 2: POKE 2,I: PRINT USR(0);: NEXT") == " 1  2 "


def test_a_timer_handler_that_crashes_is_removed(session, capsys):
    call(session, f"{OWN_DATA} B8 1C 25 BA 00 02 CD 21 CB", b"\xcd\x13")
    session.machine.clock.jump_to(1)
    session.machine.poll()
    session.machine.poll()
    assert "handler has been removed: INT 13h" in capsys.readouterr().err
    assert session.machine.bus.read(4 * 0x1C + 2, 2) == b"\0\xf0"


HOOK_KEYS = f"{OWN_DATA} B8 09 35 CD 21 89 1E 10 01 8C 06 12 01 B8 09 25 BA 00 02 CD 21 CB"
# It lists the scan codes from 0121h, with their count before them; and passes on all but X's.
NOTE_KEYS = bytes.fromhex(
    "50 53 E4 60 2E FE 06 20 01 2E 8A 1E 20 01 B7 00 2E 88 87 20 01 3C 2D 5B 58 74 05 2E FF 2E 10 01 CF"
)


def scan_codes(basic):
    return list(basic.machine.bus.read(0x60121, basic.machine.bus.peek(0x60120)))


def test_a_keyboard_handler_chooses_what_the_program_gets(session):
    call(session, HOOK_KEYS, NOTE_KEYS)
    session.press("axb")
    assert printed(session, "10 PRINT INPUT$(2)\nRUN") == "ab\n"
    assert scan_codes(session) == [30, 158, 45, 173, 48]
    session.press("x")
    assert printed(session, "PRINT INPUT$(1)") == "x\n"  # a direct statement, like the prompt, gets every key


def test_a_keyboard_handler_gets_a_person_s_presses_and_releases(session):
    def strike():
        keyboard.switch(42, down=True)
        keyboard.switch(30, down=True)
        keyboard.press(Keystroke(b"A", 30))
        keyboard.switch(30, down=False)

    keyboard = session.machine.keyboard
    session.machine.alarm = session.machine.clock.now() + 0.05, strike
    call(session, HOOK_KEYS.removesuffix("CB") + "B4 00 CD 16 A2 00 01 CB", NOTE_KEYS).raise_failure()
    assert (scan_codes(session), session.evaluate("PEEK(256)")) == ([42, 30, 158], 65)


@pytest.mark.parametrize(("vector", "keys"), [("08", ""), ("09", "a")])
def test_break_removes_a_handler_that_never_returns(session, capsys, vector, keys):
    call(session, f"{OWN_DATA} B8 {vector} 25 BA 00 02 CD 21 CB", b"\xeb\xfe")
    session.press(keys + "{WAIT 0.1}{BREAK}")
    assert session.run("10 GOTO 10\nRUN").reason is StopReason.BREAK
    assert "handler has been removed" in capsys.readouterr().err
    assert not session.run("SOUND 99,3:SOUND 99,3").error


@pytest.mark.parametrize(("divisor", "ticks"), [(0, 9), (11932, 50)])
def test_the_timer_s_rate_can_be_changed(session, divisor, ticks):
    session.execute(f"OUT &H43,&H36: OUT &H40,{divisor % 256}: OUT &H40,{divisor // 256}")
    call(session, f"{OWN_DATA} B8 08 25 BA 00 02 CD 21 CB", bytes.fromhex("2E FF 06 00 01 CF"))
    session.machine.wait(session.machine.clock.now() + 0.505)
    assert session.evaluate("PEEK(256)") == ticks


def test_a_handler_passes_on_to_ibm_s_fixed_entry_and_loses_no_tick_to_a_long_wait(session):
    call(session, f"{OWN_DATA} B8 08 25 BA 00 02 CD 21 CB", bytes.fromhex("2E FF 06 00 01 EA A5 FE 00 F0"))
    session.machine.wait(session.machine.clock.now() + 5.01)
    assert session.evaluate("PEEK(256)") == 91


def test_a_mouse_handler_is_called_for_its_events(session):
    session.execute("SCREEN 2")
    ask(session, 0x33, 0x0C, cx=2, data=bytes.fromhex("2E 01 06 20 01 2E 89 0E 22 01 CB"))  # adds up AX; keeps CX
    for x, down in (0.1, False), (0.25, True), (0.5, False):
        session.machine.pen.move(x, 0, down)
        session.machine.poll()
    assert list(session.machine.bus.read(0x60120, 3)) == [2, 0, 160]


def test_keys_and_lines(session):
    session.press("a{UP}xy{BACKSPACE}z{ENTER}")
    assert [ask(session, 0x16, 0)[0], *(ask(session, 0x21, 0x0800)[0] & 0xFF for _ in "12")] == [0x1E61, 0, 72]
    ask(session, 0x21, 0x0A00, data=b"\x09")
    assert session.machine.bus.read(0x60000 + DATA, 5) == b"\x09\x02xz\r"


def test_the_mouse(session):
    session.execute("SCREEN 1")
    assert ask(session, 0x33, 0)[:2] == (0xFFFF, 2)
    session.machine.pen.move(0.25, 0.5, down=True)
    session.machine.pen.move(0.5, 0.25, down=False)
    session.machine.right_button.move(0.5, 0.25, down=True)
    assert [ask(session, 0x33, function)[1:4] for function in (3, 5, 6)] == [(2, 320, 50), (1, 160, 100), (1, 320, 50)]
    ask(session, 0x33, 7, cx=0, dx=100)
    assert (ask(session, 0x33, 3)[2], ask(session, 0x33, 5)[1]) == (100, 0)


def test_the_printer_and_the_clock(tmp_path):
    with Session(clock=CLOCK, printer=tmp_path / "paper") as basic:
        ask(basic, 0x17, 0x0041, dx=0)
        ask(basic, 0x21, 0x0500, dx=0x42)
        assert [ask(basic, 0x1A, ax)[2:4] for ax in (0x0200, 0x0400)] == [(0x1200, 0), (0x1986, 0x1001)]
        assert ask(basic, 0x21, 0x2B00, cx=1987, dx=0x021E)[0] & 0xFF == 0xFF
        basic.execute('CLS: PRINT "C"')
        ask(basic, 0x05, 0)
    assert (tmp_path / "paper").read_bytes().startswith(b"ABC\r\n")


def test_a_routine_loads_glyphs_of_its_own(session):
    session.execute('KEY OFF: CLS: PRINT "AB"')
    monitor = Monitor(session.machine.video)
    assert monitor.frame(0).pixels[:9] == bytes(9)
    call(session, f"{OWN_DATA} B8 00 11 BB 00 10 B9 01 00 BA 41 00 BD 00 02 CD 10 CB", b"\xff" * 16).raise_failure()
    assert monitor.frame(0).pixels[:9] == bytes([7] * 8 + [0])


@pytest.mark.parametrize(("machine", "rows"), [("ega", 43), ("vga", 50)])
def test_short_glyphs_give_more_rows_and_keep_the_text(machine, rows):
    with Session(machine) as basic:
        basic.execute('KEY OFF: CLS: PRINT "Kept"')
        ask(basic, 0x10, 0x1112)
        basic.execute(f'PRINT "Next": LOCATE {rows},1: PRINT "Last";: DEF SEG=&HB800: C=PEEK(160*{rows - 1})')
        assert (basic.screen.text.split(), basic["C"]) == (["Kept", "Next", "Last"], ord("L"))
        assert len(Monitor(basic.machine.video).frame(0).pixels) == 640 * 8 * rows
        ask(basic, 0x10, 0x1111)
        assert ask(basic, 0x10, 0x1130)[3] & 255 == 24


def test_a_page_of_the_vga_s_colours_is_chosen(session):
    ask(session, 0x10, 0x1010, bx=0x21, cx=0, dx=0x3F00)
    ask(session, 0x10, 0x1013, bx=0x0100)
    ask(session, 0x10, 0x1013, bx=0x0201)
    assert Monitor(session.machine.video).frame(0).palette[1] == (255, 0, 0)
    assert ask(session, 0x10, 0x101A)[1] == 0x0201


def test_the_vga_describes_itself(session):
    assert ask(session, 0x10, 0x1B00, di=DATA)[0] & 255 == 0x1B
    state = session.machine.bus.read(0x60000 + DATA, 64)
    assert (state[4], state[5], state[0x22], state[0x23], state[0x27], state[0x2A], state[0x31]) == (
        3,
        80,
        25,
        16,
        16,
        2,
        3,
    )


def test_dos_s_blocks_of_memory_make_a_chain(session):
    def chain():
        call(session, "B4 52 CD 21 26 8B 47 FE 2E A3 00 01 CB")
        read, owners = session.machine.bus.read, []
        header, mark = int.from_bytes(read(0x60100, 2), "little"), b"M"
        while mark == b"M":
            mark, owner, size = struct.unpack("<cHH", read(16 * header, 5))
            header, owners = header + 1 + size, [*owners, bool(owner)]
        assert (mark, header) == (b"Z", 0xA000)
        return owners

    assert chain() == [True, True] and ask(session, 0x21, 0x4800, bx=1)[:2] == (8, 0)
    call(session, "B4 62 CD 21 8E C3 BB 00 20 B4 4A CD 21 CB")
    first, second = (ask(session, 0x21, 0x4800, bx=0x100)[0] for _ in range(2))
    call(session, f"B8 {first.to_bytes(2, 'little').hex()} 8E C0 B4 49 CD 21 CB")
    assert (second - first, chain()) == (0x101, [True, True, False, True, False])
    assert ask(session, 0x21, 0x4900)[::4] == (9, 1)


def test_dos_makes_a_capital_of_a_foreign_letter(session):
    call(session, f"{OWN_DATA} BA 00 02 B8 00 38 CD 21 B0 82 FF 1E 12 02 A2 00 01 CB")
    assert session.evaluate("CHR$(PEEK(256))") == "É"


def test_a_file_that_is_read_for_a_missing_drive_keeps_its_time(tmp_path):
    (tmp_path / "F").touch()
    with Session(folder=tmp_path) as basic:
        handles = [ask(basic, 0x21, 0x3D00, data=name)[0] for name in (b"A:F\0", b"C:F\0")]
        assert [ask(basic, 0x21, 0x5701, bx=handle, dx=0x0C21)[4] for handle in handles] == [1, 0]


def test_an_at_s_pause(session):
    start = session.machine.clock.now()
    assert ask(session, 0x15, 0x8600, cx=3, dx=0)[4] == 0
    assert session.machine.clock.now() - start == pytest.approx(0.197, abs=0.01)


def test_basic_follows_a_change_of_mode(session):
    ask(session, 0x10, 0x0013)
    ask(session, 0x10, 0x1010, bx=5, cx=0x0203, dx=0x0100)
    call(session, "B8 00 A0 8E D8 C6 06 41 01 C8 CB")
    assert (session.evaluate("POINT(1,1)"), session.machine.video.palette.dac[5]) == (200, (1, 2, 3))


@pytest.mark.parametrize("name", [b"..\\KEEP.TXT", b"LINK.TXT", b"\\..\\KEEP.TXT", b"OPEN.TXT", b"LOCKED.TXT"])
@pytest.mark.parametrize("ax", [0x3C00, 0x3D01, 0x4100, 0x5600])
def test_files_have_the_same_guards_as_in_basic(tmp_path, name, ax):
    drive = tmp_path / "c"
    drive.mkdir()
    files = [tmp_path / "KEEP.TXT", drive / "OPEN.TXT", drive / "LOCKED.TXT"]
    for file in files:
        file.write_text("kept")
    files[2].chmod(0o444)
    if sys.platform != "win32":
        (drive / "LINK.TXT").symlink_to(files[0])
    elif name == b"LINK.TXT":
        pytest.skip("Windows lets few users make links")
    with Session(folder=drive) as basic:
        basic.execute('OPEN "I",1,"OPEN.TXT"')
        assert ask(basic, 0x21, ax, di=DATA + 20, data=name.ljust(20, b"\0") + b"NEW\0")[4] == 1
    assert [file.read_text() for file in files] == ["kept"] * 3


def test_the_command_line_is_in_the_program_prefix():
    with Session(words=["ONE", "two"]) as basic:
        assert basic.machine.bus.read(16 * ask(basic, 0x21, 0x6200)[1] + 0x80, 10) == b"\x08 ONE two\r"


def test_the_processor_is_not_imported_until_it_is_called():
    script = "import sys, gwbasic; gwbasic.Session().execute('DEF USR=0'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "gwbasic.library.machine_code" in modules
    assert not any(f"gwbasic.machine.{part}" in modules for part in ("cpu", "routines", "services"))
