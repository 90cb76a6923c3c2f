"""The pace of pictures under `auto`, in machine time."""

import pytest

from gwbasic import Session
from tests.basic import CLOCK
from tests.unit.test_pace import THOUGHT, seconds

LINES = "FOR I=1 TO 100:LINE -(RND*320,RND*200),1+I MOD 3:NEXT"  # about 2.5 s
PIXELS = f"FOR X=0 TO 319:{THOUGHT}:PSET (X,9):NEXT"  # about 17 s


@pytest.mark.parametrize("wipe", ["CLS", "SCREEN 0:SCREEN 1"])
def test_pictures_that_are_wiped_take_the_time_that_they_took(wipe):
    program = f"10 SCREEN 1:FOR P=1 TO 6:{LINES}:{wipe}:NEXT"
    assert seconds(program) == pytest.approx(seconds(program, "pc"), rel=0.1)
    assert seconds(program, "max") < 0.1


@pytest.mark.parametrize(
    ("program", "wanted"),
    [
        (f"10 SCREEN 1:{PIXELS}:CLS", 4),
        (f"10 SCREEN 1:FOR P=1 TO 3:{PIXELS}:CLS:NEXT", 12),
        (f"10 SCREEN 1:{PIXELS}:FOR D=1 TO 5000:NEXT:CLS", 5),
        (f"10 SCREEN 1:{PIXELS}", 0),
        ("10 SCREEN 9:CLS:CLS:CLS:SCREEN 0", 0),
        (f"10 SCREEN 1:{PIXELS}:K$=INPUT$(1):CLS", 0),
        (f"10 SCREEN 7,,1,0:{PIXELS}:CLS", 0),
        (f'10 SCREEN 1:PRINT "Wait":FOR X=0 TO 319:{THOUGHT}:NEXT:CLS', 0),
        ("10 FOR P=1 TO 3:FOR I=1 TO 500:PRINT I:NEXT:CLS:NEXT", 0),
        (f"10 SCREEN 1:{PIXELS}:CLS:IF TIMER<0 THEN END", 0),
        (f'10 SCREEN 1:A$="XYZ"\n20 {LINES}:N=N+1:IF N>LEN(A$) THEN END\n30 GOTO 20', 0),
        (f"10 SCREEN 1\n20 GOSUB 40:GOTO 20\n40 {LINES}:N=N+1:IF N<4 THEN RETURN", 0),
    ],
)
def test_only_an_unseen_picture_is_held_and_not_for_long(program, wanted):
    assert seconds(program, keys="x") == pytest.approx(wanted, abs=0.3)


def turns(program, speed):
    with Session(speed=speed, clock=CLOCK) as basic:
        basic.execute(f"10 SCREEN 1:ON TIMER(20) GOSUB 90:TIMER ON\n{program}\n90 END\nRUN")
        return basic["N"]


@pytest.mark.parametrize(
    "program",
    [
        "20 N=N+1:LINE -(RND*320,RND*200),RND*3:GOTO 20",
        "20 WHILE 1:N=N+1:PSET (RND*320,RND*200),RND*3:WEND",
        '20 N=N+1:DRAW "BM9,9R40D40":GOTO 20',
        "20 N=N+1:GOSUB 30:GOTO 20\n30 CIRCLE (99,99),RND*50:RETURN",
        '20 SCREEN 0\n30 N=N+1:LOCATE 1+RND*20,1+RND*30:PRINT "*";:GOTO 30',
        '20 FOR I=1 TO 300:N=N+1:PSET (I,N MOD 99):NEXT:K$=INKEY$:IF K$="" THEN 20',
    ],
)
def test_an_endless_drawing_loop_runs_as_it_did(program):
    assert turns(program, "auto") == pytest.approx(turns(program, "pc"), rel=0.3)


@pytest.mark.parametrize(
    "program",
    [
        "FOR N=1 TO 40:FOR R=1 TO 30:CIRCLE (99,99),R,RND*3:NEXT R,N",
        "FOR N=1 TO 1500:LINE (RND*320,RND*200)-(RND*320,RND*200),RND*3,BF:NEXT",
        "FOR X=1 TO 300:FOR C=1 TO 0 STEP -1:CIRCLE (X,99),50,C:NEXT C,X",
        'CIRCLE (9,9),90:PAINT (9,9):FOR X=1 TO 300:DRAW "BM=X;,199 C1 U90E9D99 BM=X;,199 C0 U90E9D99 BU99":NEXT',
    ],
)
def test_a_counted_loop_whose_picture_moves_runs_much_as_it_did(program):
    program = "10 SCREEN 1:RANDOMIZE TIMER:" + program
    assert 0.6 < seconds(program) / seconds(program, "pc") < 1.1


@pytest.mark.parametrize(
    "program",
    [
        "FOR X=0 TO 319:LINE (X,0)-(319-X,199),X MOD 4:LINE (0,X*.62)-(319,199-X*.62),X MOD 4:NEXT",
        "LINE (0,0)-(319,199),3,BF:FOR R=1 TO 150:CIRCLE (160,99),R,0:NEXT",
        "FOR Z=0 TO 30:FOR X=0 TO 319 STEP 4:Y=40+4*Z+30*SIN(X/9+Z):LINE (X,Y)-(X,199),0:PSET (X,Y):NEXT X,Z",
        'FOR N=1 TO 900:LOCATE 1,1:PRINT "Working out";N:PSET (RND*320,RND*200):NEXT',
        "T=TIMER:FOR N=1 TO 900:LINE (RND*320,RND*200)-(RND*320,RND*200),RND*3,BF:NEXT",
    ],
)
def test_a_picture_that_is_being_made_or_timed_is_not_held_back(program):
    assert seconds("10 SCREEN 1:" + program) < 0.1


def test_an_endless_loop_that_mostly_calculates_runs_flat_out(tmp_path):
    (tmp_path / "A.BAS").write_text(f"10 SCREEN 1\n20 N=N+1:{THOUGHT}:PSET (N MOD 99,A):GOTO 20")
    with Session(folder=tmp_path, clock=CLOCK) as basic:
        basic.start("A.BAS")
        basic.advance(0.05)
        assert basic["N"] > 1000
