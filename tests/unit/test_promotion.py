"""When code moves up to WebAssembly and back, and that a program can be stopped there as anywhere else."""

import subprocess
import sys

import pytest

from gwbasic import Session
from gwbasic.engine.outcome import StopReason
from gwbasic.engine.promotion import HeldBack, Prices
from tests.basic import CLOCK, printed

pytest.importorskip("wasmtime")

CHEAP = Prices(engine=0, region=0, statement=0, look=2000, worst_loss=20000)
ENDLESS = "10 DIM A(9)\n20 N=N+1:X=X*.9+1:A(N AND 7)=N:IF N=30000 THEN N=0:L=L+1\n30 GOTO 20\n"


@pytest.fixture
def basic(tmp_path):
    with Session(folder=tmp_path, speed="max", clock=CLOCK) as basic:
        basic.interpreter.promotion.prices = CHEAP
        yield basic


def native_lines(basic):
    regions = basic.interpreter.promotion.regions
    return {basic.interpreter.source.number(plan.position) for region in regions for plan in region.members}


def reasons(basic):
    return set(basic.interpreter.promotion.held_back.values())


@pytest.mark.parametrize(("turns", "is_loaded"), [(20000, False), (900000, True)])
def test_the_engine_is_loaded_only_once_it_pays(turns, is_loaded):
    script = (
        f"import sys, gwbasic; gwbasic.Session(clock='{CLOCK}').execute('FOR I=1 TO {turns}:T=T+I/2:NEXT');"
        "print(any('wasm' in name for name in sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout.strip(), done.stderr) == (str(is_loaded), "")


def test_without_an_engine_it_stays_in_python(basic, monkeypatch):
    monkeypatch.setitem(sys.modules, "wasmtime", None)
    assert printed(basic, "10 FOR I=1 TO 5000:T=T+I:NEXT:PRINT T/I\nRUN") == " 2500 \n"
    assert reasons(basic) == {HeldBack.NO_ENGINE}


@pytest.mark.parametrize(
    ("tier", "shown"),
    [("statement", {"statement"}), ("python", {"statement", "hot"}), ("native", {"statement", "hot", "native"})],
)
def test_the_tier_is_capped_and_its_code_shown(pybasic, tier, shown, monkeypatch):
    monkeypatch.setattr("gwbasic.engine.promotion.Prices", lambda: CHEAP)
    _, output, code = pybasic("--exec", "FOR I=1 TO 5000:T=T+I*.5:NEXT:PRINT T", "--tier", tier, "--show-code")
    assert output == " 6251250 \n"
    assert {line.split()[1] for line in code.splitlines() if " in: " in line} == shown
    assert ("f64.mul" in code) == (tier == "native")


def test_a_program_that_rests_is_left_alone(basic):
    printed(basic, "10 FOR R=1 TO 40:FOR I=1 TO 400:T=T+I:NEXT:SOUND 99,1:SOUND 99,1:NEXT\nRUN")
    assert not native_lines(basic)


@pytest.mark.parametrize(
    ("turns", "between", "is_native"),
    [(30000, "", True), (40, "", False), (30000, "SOUND 99,1:SOUND 99,1", False)],
    ids=["long", "short", "waiting"],
)
def test_a_large_loop_with_far_to_go_skips_the_regions_in_python(basic, turns, between, is_native):
    basic.interpreter.promotion.prices = Prices()
    loops = "".join(f"{line} FOR I=1 TO 31:A=A*.9+I:NEXT\n" for line in range(20, 60))
    printed(basic, f"10 FOR J=1 TO {turns}\n{loops}70 {between}:IF J<20 THEN NEXT\nRUN")
    regions = [region for step in basic.interpreter.steps.table.values() for region in step.code.regions]
    assert bool(native_lines(basic)) == is_native
    assert not is_native or sum(len(region.members) for region in regions) < 20


def test_a_loop_that_only_prints_is_never_compiled(basic, monkeypatch):
    monkeypatch.setitem(sys.modules, "wasmtime", None)
    printed(basic, "10 FOR R=1 TO 9:FOR I=1 TO 200:PRINT I;:NEXT:NEXT\nRUN")
    assert reasons(basic) == {HeldBack.LOSES}


def test_a_region_that_loses_is_dropped(basic):
    printed(basic, "10 DIM A#(900):FOR R=1 TO 300:FOR I=1 TO 9:A#(I)=R:NEXT:X=FRE(0):NEXT\nRUN")
    assert not native_lines(basic) and HeldBack.LOSES in reasons(basic)


def test_a_statement_that_is_often_rare_becomes_an_excursion(basic):
    printed(basic, '10 FOR R=1 TO 3000:T=T+SIN(R)*COS(R)*ATN(R):A=VAL("&O"+OCT$(R)):NEXT\nRUN')
    assert any(step.code.is_often_rare for step in basic.interpreter.steps.table.values())
    assert native_lines(basic) and basic["A"] == 3000


def test_a_loop_that_always_ends_in_a_trapped_error_moves_up(basic):
    program = "10 ON ERROR GOTO 40:FOR R=1 TO 300:X=1\n20 X=X*2+SIN(X):GOTO 20\n30 NEXT:END\n40 N=N+1:RESUME 30\nRUN"
    printed(basic, program)
    assert 20 in native_lines(basic) and basic["N"] == 300


def test_one_region_serves_subroutines_and_the_arms_that_run_late(basic):
    program = (
        "10 FOR R=1 TO 400:GOSUB 100:IF R>300 THEN GOSUB 200:GOSUB 100\n20 NEXT:PRINT T;LATE:END\n"
        "100 FOR I=1 TO 20:T=T+1:NEXT:RETURN\n200 LATE=LATE+1:RETURN\nRUN"
    )
    assert printed(basic, program) == " 10000  100 \n"
    (region,) = basic.interpreter.promotion.regions
    assert native_lines(basic) == {10, 20, 100, 200} and region.early_exits.total() < 5


def test_the_same_code_serves_after_clear_and_a_new_dim(basic):
    program = (
        "10 DEF SEG=&H5000:R=PEEK(0):DIM A(900+R):FOR I=0 TO 900+R:A(I)=I:T=T+A(I):NEXT\n"
        "20 IF R=20 THEN PRINT T ELSE POKE 0,R+1:CLEAR:GOTO 10\nRUN"
    )
    assert printed(basic, program) == " 423660 \n"
    assert len(basic.interpreter.promotion.regions) == 1


def test_an_edit_is_heeded(basic):
    printed(basic, "10 FOR I=1 TO 5000\n20 T=T+1\n30 NEXT:PRINT T\nRUN")
    assert native_lines(basic)
    assert printed(basic, "20 T=T+2\nRUN") == " 10000 \n"


def test_break_and_cont(basic):
    basic.run(ENDLESS)
    basic.machine.alarm = basic.machine.clock.now() + 0.5, lambda: basic.press("{CTRL+BREAK}")
    assert basic.run("RUN").message in ("Break in 20", "Break in 30") and native_lines(basic)
    assert basic["N"] in basic["A()"] and basic["L"] > 0
    basic.machine.alarm = basic.machine.clock.now() + 0.5, lambda: basic.press("{CTRL+BREAK}")
    assert basic.run("L=-1000:CONT").is_interruption and -1000 < basic["L"] < 0


def test_a_pause_comes_within_a_frame_and_shows_the_variables(basic, tmp_path):
    (tmp_path / "LOOP.BAS").write_text(ENDLESS)
    basic.start("LOOP.BAS")
    basic.advance(0.5)
    started, basic["L"] = basic.machine.clock.now(), -1000
    basic.advance(0.5)
    assert 0.5 <= basic.machine.clock.now() - started < 0.5 + 1 / 60
    assert native_lines(basic) and basic["N"] in basic["A()"] and -1000 < basic["L"] < 0


def test_an_event_is_trapped(basic):
    program = ENDLESS + "5 ON TIMER(1) GOSUB 40:TIMER ON:T=TIMER\n40 K=K+1:IF K<2 THEN RETURN\n50 T=TIMER-T\nRUN"
    printed(basic, program)
    assert native_lines(basic) and 1.9 < basic["T"] < 2.1


def test_an_error_is_trapped_and_resumed(basic):
    program = (
        "10 ON ERROR GOTO 40:DIM A(19):FOR I=1 TO 20001\n20 A(I\\1000)=1/(I MOD 15000)\n30 NEXT:END\n"
        "40 PRINT ERR;ERL;I:RESUME NEXT\nRUN"
    )
    assert printed(basic, program).split() == "11 20 15000 9 20 20000 9 20 20001".split()
    assert native_lines(basic)


def test_a_slower_speed_is_kept_to(basic):
    printed(basic, "10 DEF SEG=&H5000:FOR I=1 TO 3000:POKE I,1:NEXT\nRUN")
    (region,) = basic.interpreter.promotion.regions
    basic.machine.speed, region.visit = "pc", None
    assert printed(basic, "RUN") == "" and basic["I"] == 3001


def test_too_long_a_formula_stays_in_python(basic, monkeypatch):
    monkeypatch.setattr("gwbasic.compiler.wasm.region._MOST_LOCALS", 100)
    printed(basic, "10 DEF FNA(X)=X/7+X*X-.1\n20 FOR I=1 TO 3000:T=FNA(FNA(FNA(1/I))):NEXT\nRUN")
    assert reasons(basic) == {HeldBack.TOO_LARGE}


STOPPABLE = '10 FOR I=1 TO 1E+06:X=SIN(I)*COS(I)*ATN(I):K$=INKEY$:IF K$=CHR$(27) THEN 30\n20 NEXT\n30 PRINT "END"\n'


@pytest.mark.parametrize("speed", ["max", "auto"])
def test_a_calculation_that_looks_for_a_key_stays_there_until_one_comes(basic, speed):
    basic.machine.speed = speed
    basic.press("{WAIT 0.5}x{WAIT 0.5}{ESC}")
    started = basic.machine.clock.now()
    assert printed(basic, STOPPABLE + "RUN") == "END\n"
    assert 1 <= basic.machine.clock.now() - started < 1.1
    (region,) = basic.interpreter.promotion.regions
    assert region._visits < basic["I"] / 1000


@pytest.mark.parametrize("speed", ["max", "auto"])
def test_a_calculation_that_reads_the_clock_stays_there_and_sees_every_tick(basic, speed):
    basic.machine.speed = speed
    basic.execute(
        "10 START=TIMER:LAST=START\n20 I=I+1:X=SIN(I)*COS(I)*ATN(I):NOW=TIMER:IF NOW>LAST THEN TICKS=TICKS+1:LAST=NOW\n"
        "30 IF NOW<START+1 THEN 20\nRUN"
    )
    (region,) = basic.interpreter.promotion.regions
    assert basic["TICKS"] == 19 and basic["NOW"] == basic.evaluate("TIMER")
    assert region._visits < basic["I"] / 1000


def test_a_loop_that_counts_until_the_clock_says_so_is_not_hurried(basic):
    basic.execute("10 T=TIMER+.3\n20 N=N+1:IF TIMER<T THEN 20\nRUN")
    assert basic["N"] < 100_000


def test_a_loop_that_stops_calculating_is_seen_to_wait(basic):
    program = '10 IF I<200000! THEN I=I+1:X=SIN(I)\n20 IF INKEY$="" THEN 10\nRUN'
    assert basic.run(program).reason is StopReason.NO_INPUT
    assert native_lines(basic) == {10, 20} and basic["I"] == 200000
