"""Graphics where no original is at hand to ask: the PCjr's and VGA's modes, colours as shown, and bad input."""

import contextlib
import random

import pytest

from gwbasic import Session
from gwbasic.errors import BasicError
from gwbasic.machine.signals import Break

MACHINES = {**dict.fromkeys(range(3, 7), {"machine": "pcjr"}), 10: {"machine": "ega", "monitor": "mono"}}


@pytest.fixture
def start(tmp_path):
    with contextlib.ExitStack() as stack:

        def start(text="", **options):
            basic = stack.enter_context(Session(folder=tmp_path, speed="max", **{"machine": "svga", **options}))
            basic.execute(f"KEY OFF:{text}")
            return basic

        yield start


def error_of(basic, text):
    with pytest.raises(BasicError) as raised:
        basic.execute(text)
    return raised.value.code


def shown(basic, attribute):
    return basic.machine.video.frame().palette[attribute]


@pytest.mark.parametrize(
    ("options", "modes"),
    [
        ({"machine": "cga"}, [0, 1, 2]),
        ({"machine": "ega"}, [0, 1, 2, 7, 8, 9]),
        ({"machine": "ega", "monitor": "mono"}, [0, 10]),
        ({"machine": "vga"}, [0, 1, 2, 7, 8, 9, 11, 12, 13]),
        ({"machine": "svga", "video_memory": 256}, [0, 1, 2, 7, 8, 9, 11, 12, 13, 14]),
        ({"machine": "svga", "monitor": "mono"}, [0, 1, 2, 7, 8, 9, 11, 12, 13, 14, 15]),
    ],
)
def test_a_machine_has_just_its_own_modes(start, options, modes):
    basic = start(**options)
    for number in range(17):
        if number in modes:
            basic.execute(f"SCREEN {number}")
            assert basic.machine.video.mode.number == number
        else:
            assert error_of(basic, f"SCREEN {number}") == 5


@pytest.mark.parametrize("number", range(1, 16))
def test_everything_draws_in_every_mode(start, number):
    basic = start("CLEAR ,,,32768" if number in (5, 6) else "", **MACHINES.get(number, {}))
    basic.execute(
        f"SCREEN {number}:DIM S%(999):CIRCLE (50,50),20,255:PAINT (50,50),1,255:DRAW 'C0 NU9'".replace("'", '"')
    )
    basic.execute("GET (35,40)-(64,59),S%:S%(1)=19:PUT (100,100),S%,PSET:LINE (0,0)-(999,999),255,B")
    mode, pixels = basic.machine.video.mode, basic.machine.video.active.pixels
    copy, source = (
        [pixels[row * mode.width + x :][:30] for row in range(y, y + 19)] for x, y in ((100, 100), (35, 40))
    )
    assert copy == source
    assert list(copy[5][14:17]) == [1, 0, 1]
    assert basic.evaluate(f"POINT(0,{mode.height - 1})") == mode.colours - 1


@pytest.mark.parametrize(
    ("number", "words"),
    [(3, [12, 1, 0x0060]), (6, [3, 1, -0x8000]), (12, [3, 1, -0x8000, 0x0080]), (13, [24, 1, 6, 0])],
)
def test_the_layout_of_an_image(start, number, words):
    basic = start("CLEAR ,,,32768" if number == 6 else "", **MACHINES.get(number, {}))
    basic.execute(f"SCREEN {number}:DIM S%(9):PSET (0,0),{2 if number == 6 else 6}:GET (0,0)-(2,0),S%")
    assert basic["S%()"][: len(words)] == words


def test_a_tandy_gets_twice_the_width_in_screen_6(start):
    assert start("CLEAR ,,,32768:SCREEN 6:DIM S%(99):GET (0,0)-(7,7),S%", machine="tandy")["S%(0)"] == 16


def test_put_sees_a_change_that_leaves_a_single_zero(start):
    basic = start("SCREEN 13:DIM S(9):GET (0,0)-(3,0),S:S(1)=CVS(CHR$(7)+STRING$(3,0)):PUT (0,0),S")
    assert basic.evaluate("POINT(0,0)") == 7


def test_a_pcjr_needs_memory_for_its_modes_and_pages(start):
    basic = start(machine="pcjr")
    assert basic.machine.video.mode.columns == 40
    assert (error_of(basic, "SCREEN 5"), error_of(basic, "SCREEN 3,,1")) == (7, 5)
    basic.execute("CLEAR ,,,65535:SCREEN 5,,1,0:PSET (1,1),9:PCOPY 1,0:SCREEN ,,0")
    assert basic.evaluate("POINT(1,1)") == 9
    basic.execute("CLEAR ,,,16384")
    assert basic.machine.video.mode.number == 0


def test_a_pcjr_erases_when_it_is_told_to(start):
    basic = start("SCREEN 3:PSET (0,0),14:SCREEN 4,,,,0", machine="pcjr")
    assert [basic.evaluate(f"POINT({x},0)") for x in (0, 1)] == [3, 2]
    basic.execute("SCREEN 4,,,,2")
    assert basic.evaluate("POINT(0,0)") == 0


@pytest.mark.parametrize(
    ("text", "attribute", "colour"),
    [
        ("SCREEN 1", 1, (85, 255, 255)),
        ("SCREEN 1:COLOR 1", 1, (85, 255, 255)),
        ("SCREEN 1:COLOR 1,0", 3, (170, 85, 0)),
        ("SCREEN 1:COLOR 9,0", 0, (85, 85, 255)),
        ("SCREEN 7:PALETTE 1,14", 1, (255, 255, 85)),
        ("SCREEN 7:PALETTE 1,14:SCREEN ,,1,1", 1, (255, 255, 85)),
        ("SCREEN 9:PALETTE 1,14", 1, (170, 170, 85)),
        ("SCREEN 9:COLOR ,4", 0, (170, 0, 0)),
        ("SCREEN 9:PALETTE 1,14:PALETTE", 1, (0, 0, 170)),
        ("SCREEN 12:PALETTE 9,65536*63+256*21", 9, (0, 85, 255)),
        ("SCREEN 15:DIM P#(256):P#(201)=63:PALETTE USING P#(1)", 200, (255, 0, 0)),
        ("SCREEN 13:DIM P(255):P(1)=-1:PALETTE USING P(0)", 1, (0, 0, 170)),
    ],
)
def test_colours_as_they_show(start, text, attribute, colour):
    assert shown(start(text), attribute) == colour


def test_a_bad_colour_changes_none(start):
    basic = start("SCREEN 13:DIM P(255):P(255)=64")
    assert error_of(basic, "PALETTE USING P(0)") == 5
    assert shown(basic, 1) == (0, 0, 170)


def test_width_changes_the_mode(start):
    basic = start("SCREEN 8:WIDTH 40")
    assert basic.machine.video.mode.number == 7
    assert error_of(basic, "WIDTH 20") == 5


def test_cls_clears_the_viewport_or_the_text_window(start):
    basic = start("SCREEN 7:LINE (0,0)-(319,199),5,BF:VIEW SCREEN (0,100)-(9,109):VIEW PRINT 1 TO 2:CLS 1:CLS 2:VIEW")
    assert [basic.evaluate(f"POINT(5,{y})") for y in (15, 16, 100)] == [0, 5, 0]


def test_huge_shapes_are_drawn_where_they_cross_the_screen(start):
    basic = start("SCREEN 12:CIRCLE (320,32767),32667,1:LINE (-32768,-32768)-(32767,32767),2")
    assert (basic.evaluate("POINT(320,100)"), basic.evaluate("POINT(400,400)")) == (1, 2)


def test_a_blank_tile_goes_round_an_island_once(start):
    basic = start("SCREEN 1:LINE (0,0)-(319,199),1,BF:CIRCLE (99,99),9,3:PAINT (0,0),CHR$(0),3")
    assert (basic.evaluate("POINT(319,199)"), basic.evaluate("POINT(99,99)")) == (0, 1)


def test_paint_gets_through_a_dither(start):
    basic = start("SCREEN 1:FOR X=0 TO 319 STEP 2:LINE (X,1)-(X,199),3,,&HAAAA:NEXT:PAINT (1,0),1,3")
    assert set(basic.machine.video.active.pixels) == {1, 3}


def test_break_gets_into_a_long_paint(start):
    basic = start("SCREEN 1:FOR X=0 TO 319 STEP 2:LINE (X,1)-(X,199),3,,&HAAAA:NEXT")
    pixels, keyboard = basic.machine.video.active.pixels, basic.machine.keyboard

    def break_once_begun():
        if pixels[1]:
            del keyboard.poll
            raise Break

    keyboard.poll = break_once_begun
    basic.execute("PAINT (1,0),1,3")
    assert (pixels[320 * 4 + 319], pixels[320 * 180 + 319]) == (1, 0)


def test_draw_that_calls_itself_ends(start):
    assert error_of(start('SCREEN 1:A$="R1 XA$;"'), "DRAW A$") == 7


def test_damaged_draw_strings_and_images_give_basic_errors(start):
    basic = start('SCREEN 9:N=3:B$="U2":DIM S%(5)')
    pieces = [*"UEMBNCSAPX=+-,;( ", "TA", "9", "45", "32767", "=N;", "XB$;", "\2", "é"]
    chance, codes = random.Random(1), set()
    for _ in range(150):
        basic["A$"] = "".join(chance.choices(pieces, k=chance.randrange(8)))
        basic["S%(0)"], basic["S%(1)"] = chance.randint(-2, 700), chance.randint(-2, 400)
        for text in "DRAW A$", "PUT (9,9),S%":
            try:
                basic.execute(text)
            except BasicError as error:
                codes.add(error.code)
    assert {5} <= codes <= {2, 5, 6, 9, 13}
    assert len(basic.machine.video.active.pixels) == 640 * 350
