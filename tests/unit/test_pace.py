"""How much machine time programs take. The clock is driven, so nothing here depends on the host's speed."""

import pytest

from gwbasic import InputEnded, Session
from gwbasic.compiler import ops
from gwbasic.numbers.types import Type
from gwbasic.pacing.habits import delays
from gwbasic.pacing.trust import Trust
from gwbasic.runtime.declare import PURE, STATE, Single, Variable, part
from tests.basic import CLOCK

LINE_OF_WORK = "30 A=K/2*3+4-5:GOSUB 900:IF K<1000 THEN 30\n40 END\n900 K=K+1:RETURN"
THOUGHT = "A=SIN(1)*COS(2)"  # about 50 ms
SPRITE = "5 SCREEN 1:DIM S%(20):GET (0,0)-(7,7),S%\n"


def seconds(program, speed="auto", keys=""):
    with Session(speed=speed, clock=CLOCK) as basic:
        basic.press(keys)
        basic.execute(program + "\nRUN")
        return basic.machine.clock.now()


@pytest.mark.parametrize(
    ("speed", "program", "wanted"),
    [
        ("pc", "10 FOR I=1 TO 2000:NEXT", 2),
        ("at", "10 FOR I=1 TO 2000:NEXT", 0.5),
        ("auto", "10 FOR I=1 TO 2000:NEXT", 2),
        ("auto", "10 FOR I=1 TO 20:FOR J=1 TO 100\n20 REM\n30 NEXT J,I", 2.6),
        ("pc", LINE_OF_WORK, 13),
        ("at", LINE_OF_WORK, 3.3),
    ],
)
def test_speeds(speed, program, wanted):
    assert seconds(program, speed) == pytest.approx(wanted, rel=0.15)


# Measured on GW-BASIC under DOSBox at 315 cycles, in turns of an empty FOR loop.
@pytest.mark.parametrize(
    ("statement", "turns"),
    [
        ('LOCATE 5,5:PRINT "*";', 6.3),
        ('LOCATE 5,5:PRINT "1234567890";', 21),
        ("LINE (0,0)-(5,3),1", 5.6),
        ("LINE (0,0)-(200,0),1", 27),
        ("LINE (0,0)-(100,100),1,BF", 52),
        ("CIRCLE (99,99),3,1", 42),
        ("CIRCLE (99,99),50,1", 191),
        ("PUT (9,9),S%", 6.6),
        ('DRAW "BM50,50U40R40D40L40"', 27),
        ('DRAW "C1C1C1C1C1"', 5),
        ('DRAW "BR1BL1BR1BL1"', 5),
        ('DRAW "TA30R1L1R1L1TA0"', 80),
        ("CLS", 122),
    ],
)
def test_text_and_shapes_cost_by_their_size(statement, turns):
    assert seconds(f"{SPRITE}10 FOR I=1 TO 200:{statement}:NEXT", "pc") * 5 == pytest.approx(turns + 1, rel=0.2)


@pytest.mark.parametrize(("screen", "turns"), [("2", 134), ("9", 246), ("1:VIEW (0,0)-(299,99)", 67)])
def test_cls_costs_by_what_it_clears(screen, turns):
    assert seconds(f"10 SCREEN {screen}:FOR I=1 TO 40:CLS:NEXT", "pc") * 25 == pytest.approx(turns + 1, rel=0.1)


@pytest.mark.parametrize(("turn", "is_trusted"), [(f'{THOUGHT}:IF INKEY$>"" THEN END', True), ("K$=INKEY$", False)])
def test_only_a_calculation_may_go_on_without_looking_for_a_key(turn, is_trusted, monkeypatch):
    """A game's frames may be too short for each to end in a wait, which would end the trust as well."""
    passes, note_turn = [], Trust.note_turn

    def note_and_ask(trust, position, calculates):
        note_turn(trust, position, calculates)
        passes.append(trust.take_pass(position))

    monkeypatch.setattr(Trust, "note_turn", note_and_ask)
    seconds(f"10 FOR I=1 TO 40:{turn}\n20 NEXT")
    assert any(passes[10:]) == is_trusted


@pytest.mark.parametrize(
    "program",
    [
        "10 N=N+1:IF N<500 THEN 10",
        "10 WHILE N<500:N=N+1:WEND",
        '10 FOR I=1 TO 300:X=X+I*2:IF INKEY$="" THEN NEXT',
        "10 FOR I=1 TO 300:J=STICK(0)+I:NEXT",
        SPRITE + "10 FOR X=0 TO 200:PUT (X,9),S%:PUT (X,9),S%:NEXT",
        "10 SCREEN 1:FOR X=0 TO 300:PSET (X,9),3:PSET (X-1,9),0:NEXT",
        '10 FOR X=1 TO 79:LOCATE 5,X:PRINT "*";:LOCATE 5,X:PRINT " ";:NEXT',
        # Steered by a trap alone.
        "10 ON KEY(12) GOSUB 30:KEY(12) ON:DEF SEG=&HB800\n20 FOR X=0 TO 500:POKE X,2:NEXT:END\n30 RETURN",
        # Steered by the keys, with nothing erased and little drawn.
        f'10 SCREEN 1:FOR X=0 TO 99:{THOUGHT}:PSET (X,Y):K$=INKEY$:Y=Y-(K$="Z"):NEXT',
        f'10 FOR X=0 TO 99:{THOUGHT}:K$=INKEY$:IF K$<>"" THEN GOSUB 30\n20 NEXT:END\n30 RETURN',
        # A show that any key stops.
        '10 SCREEN 1:FOR X=0 TO 99:LINE (X,0)-(319-X,199),X AND 3:IF INKEY$="" THEN NEXT',
        # Frames of nearly a second's drawing.
        "10 SCREEN 1:FOR F=1 TO 30:CLS:FOR R=1 TO 5:CIRCLE (99,99),40+R:NEXT R,F",
        # Work before a delay loop is part of the frame.
        f"10 FOR X=0 TO 50:K$=INKEY$:{THOUGHT}:FOR D=1 TO 9:NEXT D,X",
    ],
)
def test_auto_runs_what_a_person_watches_as_a_pc_did(program):
    assert seconds(program) == pytest.approx(seconds(program, "pc"), rel=0.2)
    assert seconds(program, "max") < 0.1


@pytest.mark.parametrize(
    "program",
    [
        "10 FOR I=1 TO 20000:A=A+1:NEXT",
        LINE_OF_WORK,
        "10 X=50000:WHILE X>10:X=X-10:WEND",
        "10 FOR I=1 TO 2000:LOCATE 1,1:PRINT I:NEXT",
        "10 SCREEN 1:FOR X=0 TO 319:LINE (X,120)-(X,100),0:NEXT",
        "10 SCREEN 1:FOR Y=0 TO 20:FOR X=0 TO 99:PSET (X,Y),X AND 3:NEXT X,Y",
        "10 FOR R=1 TO 5:FOR I=1 TO 2000:A=A+I:NEXT:K$=INKEY$:NEXT",
        f'10 SCREEN 1:FOR X=0 TO 319:{THOUGHT}:PSET (X,9):IF INKEY$="" THEN NEXT',
        f"10 FOR X=0 TO 319:{THOUGHT}:PRINT X;:K$=INKEY$:IF K$=CHR$(27) THEN END ELSE NEXT",
        f'10 WHILE X<319 AND A<9:{THOUGHT}:X=X+1:K$=INKEY$:IF K$="Q" OR K$="q" THEN END ELSE WEND',
        "10 SCREEN 1:FOR X=0 TO 319:IF X AND 1 THEN PSET (X,9),0 ELSE PSET (X,9),2\n20 NEXT",
        '10 FOR I=1 TO 500:LOCATE 1,1:PRINT "     ":LOCATE 1,1:PRINT I:NEXT',
        "10 FOR R=1 TO 23:LOCATE R,1:PRINT SPACE$(79);:NEXT",
        "10 ON KEY(10) GOSUB 30:KEY(10) ON\n20 FOR I=1 TO 900:A=A+I:NEXT:END\n30 RETURN",
    ],
)
def test_auto_runs_calculations_flat_out(program):
    assert seconds(program) < 0.2 < 1 < seconds(program, "pc")


@pytest.mark.parametrize(
    ("timing", "wanted"),
    [("WAIT &H3DA,8,8:WAIT &H3DA,8", 20 / 60), ("T=TIMER:WHILE TIMER=T:WEND", 20 / 18.2), ("SOUND 440,18.2", 18.5)],
)
def test_a_program_that_times_itself_is_not_slowed(timing, wanted):
    program = f"10 FOR F=1 TO 20:FOR I=1 TO 100:A=A+I:NEXT:K$=INKEY$:{timing}:NEXT"
    assert seconds(program) == pytest.approx(wanted, rel=0.1)


@pytest.mark.parametrize("speed", ["auto", "pc"])
@pytest.mark.parametrize("frame", ["CLS:PSET (9,9)", "PUT (9,9),S%:PUT (9,9),S%", "PSET (9,9),0:PSET (9,9),3"])
def test_a_frame_is_held_while_its_picture_is_whole(frame, speed, tmp_path):
    program = f"4 SCREEN 1:PSET (0,0):PSET (9,9)\n{SPRITE}10 {frame}:{THOUGHT}:GOTO 10"
    (tmp_path / "SHOW.BAS").write_text(program)
    with Session(folder=tmp_path, speed=speed, clock=CLOCK) as basic:
        basic.start("SHOW")
        shown = 0
        for _ in range(100):
            basic.advance(seconds=0.017)
            shown += basic.evaluate("POINT(9,9)") > 0
        assert shown > 80


def test_a_timed_game_takes_a_run_of_keys_within_one_frame():
    program = f"""10 FOR F=1 TO 20:T=TIMER:WHILE TIMER=T:WEND:{THOUGHT}
20 IF INKEY$<>"" THEN N=N+1:{THOUGHT}:GOTO 20
30 NEXT"""
    assert seconds(program, keys="{WAIT .5}" + "x" * 30) == pytest.approx(20 / 18.2, rel=0.1)


def test_a_game_timed_by_the_retrace_may_skip_it_to_go_fast():
    assert seconds(f"10 WAIT &H3DA,8:FOR F=1 TO 99:{THOUGHT}:K$=INKEY$:NEXT") < 0.1


@pytest.mark.parametrize(
    ("game", "opening", "play"),
    [
        ("BALLTRIS", "{WAIT 2}x", "{WAIT .5}{LEFT}{LEFT}{LEFT}{LEFT}{UP}{WAIT .5} "),
        ("LINES", "{WAIT 2} ", "{WAIT 1}+\r"),
        ("LUMPIES", "{WAIT 2} " + "{WAIT 1}\r" * 3, "{WAIT .5}{UP}{UP}{WAIT .5}{LEFT}"),
    ],
)
def test_the_bundled_games_play_under_auto_as_under_max(game, opening, play, tmp_path_factory):
    def pictures(speed):
        with Session("vga", tmp_path_factory.mktemp(speed), speed=speed, clock=CLOCK) as basic:
            basic.start(game)
            basic.press(opening + play * 60)
            for _ in range(12):
                basic.advance(seconds=1)
                yield hash(bytes(basic.machine.video.visible.pixels)), basic.machine.keyboard.taken

    seen = list(pictures("auto"))
    assert seen == list(pictures("max"))
    assert len({picture for picture, _ in seen}) > 4


def test_a_pause_by_the_clock_does_not_time_the_game_that_follows():
    program = f"10 T=TIMER+.2:WHILE TIMER<T:WEND:FOR X=0 TO 99:{THOUGHT}:K$=INKEY$:NEXT"
    assert seconds(program) == pytest.approx(seconds(program, "pc"), rel=0.1)


def test_a_game_that_keeps_its_state_in_an_array_is_not_hurried():
    program = f'10 P(0)=P(0)+1:{THOUGHT}:IF INKEY$<>"Z" AND P(0)<50 THEN 10'
    assert seconds(program) == pytest.approx(50 * 0.055, rel=0.15)


def test_a_key_that_only_quits_is_seen_through_types_brackets_and_functions():
    program = f"""5 DEFSTR K:DEFINT X:SCREEN 1:F=FRE("")
10 FOR X=0 TO 319:{THOUGHT}:K=INKEY$:IF (K=CHR$(113)) OR (LEN(K)) THEN END ELSE NEXT"""
    assert seconds(program) < 0.2


@pytest.mark.parametrize("blank", ['" "', "SPACE$(W)", "STRING$(2,32)", 'STRING$(W," ")', "CHR$(255)"])
@pytest.mark.parametrize("opening", ["W=1", 'W=1:F=FRE("")'])
def test_a_sprite_is_erased_by_any_kind_of_blank(opening, blank):
    assert seconds(f"10 {opening}:FOR X=1 TO 70:LOCATE 5,X:PRINT {blank};:NEXT") > 0.3


@pytest.mark.parametrize(
    ("effects", "by", "counts"),
    [
        (PURE, ops.Verbatim(1), True),
        (PURE, ops.Const(Type.INTEGER, 1), True),
        (PURE, ops.Const(Type.INTEGER, 10), False),
        (PURE, ops.Load(Type.SINGLE, "B!"), False),
        (STATE, ops.Verbatim(1), False),
    ],
)
def test_a_new_statement_that_steps_a_variable_makes_a_delay_loop(effects, by, counts, session):
    @part(effects)
    def increase(self, variable: Variable, by: Single = 1) -> None: ...

    session.execute("10 I=I+1:IF I<1000 THEN 10")
    let, test, jump = map(session.interpreter.compiler.plan, range(3))
    counter = ops.ByReference(let.actions[0].target)
    call = ops.Invoke(Type.SINGLE, increase.declaration, (counter, by), True, False, 0)
    assert delays.only_counts(jump, [let._replace(actions=(call,)), test]) is counts


def test_a_neighbour_that_is_too_deep_to_compile_does_no_harm():
    functions = "".join(f"{n} DEF FNF{n}={'-' * 200}FNF{n - 1}\n" for n in range(1, 10))
    assert seconds(f"0 DEF FNF0=1\n{functions}20 SCREEN 1:PSET (1,1),0:K$=INKEY$:END\n30 A=FNF9") < 0.1


def test_waiting_for_a_key_does_not_slow_what_follows():
    program = '10 K$=INKEY$:IF K$="" THEN 10\n20 FOR I=1 TO 200:A=A+I:NEXT:N=N+1:IF N<5 THEN 10'
    assert seconds(program, keys="{WAIT 3}abcde") == pytest.approx(3, abs=0.1)


@pytest.mark.parametrize("speed", ["auto", "pc", "max"])
@pytest.mark.parametrize("wait", ['K$=INKEY$:IF K$="" THEN 10', "IF TIMER<1E6 THEN 10", "GOTO 10"])
def test_a_loop_that_only_waits_sleeps(wait, speed, tmp_path):
    (tmp_path / "WAIT.BAS").write_text("10 " + wait)
    with Session(folder=tmp_path, speed=speed, clock=CLOCK) as basic:
        polls = []
        poll = basic.machine.poll
        basic.machine.poll = lambda: polls.append(poll())
        basic.start("WAIT")
        basic.advance(seconds=2)
        assert basic.running
        assert len(polls) < 3000  # spinning would take over 50,000


@pytest.mark.parametrize(
    "wait",
    [
        "INPUT A",
        'IF INKEY$="" THEN 20',
        'WHILE (INKEY$=""):N=N+1:WEND',
        'WHILE INKEY$<>"Y":LOCATE 1,1:PRINT "?":WEND',
        'GOSUB 30:IF K$="" THEN 20',
        'N=N+1:X=RND:K$=INKEY$:IF K$="" THEN 20',
        'WHILE INKEY$="":N%=(N%+1) MOD 999:RANDOMIZE N%:WEND',
    ],
)
def test_waiting_for_input_that_cannot_come_ends_the_run(wait, session):
    with pytest.raises(InputEnded, match="line [23]0 waits"):
        session.execute(f"20 {wait}\n30 K$=INKEY$:RETURN\nRUN")


@pytest.mark.parametrize(
    "loop",
    [
        'N=N+1:IF INKEY$="" AND N<3000 THEN 10',
        'A(0)=A(0)+1:IF INKEY$="" AND A(0)<100 THEN 10',
        'N=N+1:M=N\\3000:K$=INKEY$:IF K$="" AND M=0 THEN 10',
        'IF INKEY$="" AND TIMER<43230 THEN 10',
    ],
)
def test_a_wait_that_ends_by_itself_is_not_given_up(loop, session):
    session.execute(f"10 {loop}\n20 DONE=1\nRUN")
    assert session["DONE"] == 1
