import pytest

from gwbasic import Session
from gwbasic.machine.activity import INPUT, TIME
from gwbasic.machine.clock import FRAME
from gwbasic.machine.computer import Machine
from gwbasic.machine.models import MODELS


@pytest.fixture
def basic(tmp_path):
    with Session(machine="vga", folder=tmp_path, clock="1986-10-01 12:00:00", speed="max") as basic:
        yield basic


@pytest.mark.parametrize(
    ("name", "mono", "model_byte", "display", "tandy"),
    [
        ("cga", False, 0xFF, 0x20, 0),
        ("ega", True, 0xFC, 0x30, 0),
        ("vga", True, 0xFC, 0x20, 0),
        ("pcjr", False, 0xFD, 0x10, 0),
        ("tandy", False, 0xFF, 0x20, 33),
    ],
)
def test_the_signs_of_each_machine(name, mono, model_byte, display, tandy):
    machine = Machine(MODELS["svga"], mono)
    machine.refit(MODELS[name])
    peek = machine.bus.peek
    assert (peek(0xFFFFE), peek(0x410) & 0x30, peek(0xFC000)) == (model_byte, display, tandy)


def test_memory_remembers_and_rom_does_not():
    bus = Machine(MODELS["cga"]).bus
    bus.write(0xFFFFE, b"abcd")
    assert bus.read(0xFFFFE, 4) == b"\xff\0cd"


def test_a_block_reads_as_its_bytes_do():
    bus = Machine(MODELS["ega"], start="1986-10-01 12:00:00").bus
    assert bus.read(0, 0x600) == bytes(map(bus.peek, range(0x600)))


def test_looking_at_the_world_is_noted():
    machine = Machine(MODELS["cga"])
    looks = [(machine.bus.peek, address) for address in (0x410, 0x417, 0x46C)]
    looks += [(machine.bus.inp, port) for port in (0x300, 0x60, 0x201, 0x3DA)]
    noted = []
    for look, place in looks:
        machine.activity.sensed = 0
        look(place)
        noted.append(machine.activity.sensed)
    assert noted == [0, INPUT, TIME, 0, INPUT, INPUT, TIME]


def test_the_tick_count_is_the_clock(basic):
    basic.execute("DEF SEG=&H40: T=PEEK(108)+256*PEEK(109)+65536*PEEK(110): POKE 108,182: POKE 109,0: POKE 110,0")
    assert (basic["T"], basic.evaluate("TIMER")) == (786521, pytest.approx(9.99))


@pytest.mark.parametrize(
    "waits",
    [
        "WAIT &H3DA,8",
        "WAIT &H3DA,8,8: WAIT &H3DA,8",
        "WAIT &H3DA,8: WAIT &H3DA,8,8",
        "WHILE INP(&H3DA) AND 8: WEND: WHILE (INP(&H3DA) AND 8)=0: WEND",
    ],
)
def test_each_retrace_is_waited_for_once(basic, waits):
    basic.execute(f"FOR I=0 TO 60: {waits}: NEXT")
    assert basic.machine.clock.now() == pytest.approx(1, abs=1.2 * FRAME)


@pytest.mark.parametrize("waits", ["WAIT &H3DA,8", "WAIT &H3DA,8,8: WAIT &H3DA,8", "WAIT &H3DA,8: WAIT &H3DA,8,8"])
@pytest.mark.parametrize(
    ("delay", "frames"),
    [("OUT 1,103", 10), ("OUT 1,150", 10), ("OUT 1,250", 12), ("SOUND 440,.45: SOUND 440,.001: SOUND 440,.001", 11)],
)
def test_a_frame_that_the_host_made_late_is_caught_up(basic, waits, delay, frames):
    machine, shown = basic.machine, []
    machine.bus.out = lambda port, percent: machine.clock.spend(FRAME * percent / 100)
    machine.host.show = lambda: shown.append(machine.clock.now())
    basic.execute(f"10 WAIT &H3DA,8: FOR I=1 TO 10: {waits}: IF I=5 THEN {delay}\n20 NEXT\nRUN")
    assert int(machine.clock.now() / FRAME + 0.01) == frames
    assert frames > 10 or any(6 < moment / FRAME < 6.7 for moment in shown)


def test_wait_for_a_key_to_go_down_and_up(basic):
    basic.press("{WAIT 1}a")
    basic.execute("WAIT 96,128,128: D=INP(96): WAIT 96,128: U=INP(96): A$=INKEY$")
    assert (basic["D"], basic["U"], basic["A$"]) == (30, 158, "a")


def test_stick_samples_at_axis_zero(basic):
    basic.machine.joystick.axes[:] = 10, 20, 30, 40
    assert [basic.evaluate(f"STICK({axis})") for axis in (1, 0, 1, 3)] == [0, 10, 20, 40]


def test_strig_remembers_a_press_until_it_is_asked(basic):
    for down in (True, False):
        basic.machine.joystick.set_button(2, down)
    assert [basic.evaluate(f"STRIG({question})") for question in (0, 5, 4, 4)] == [0, 0, -1, 0]


def test_the_game_port_times_each_axis():
    machine = Machine(MODELS["cga"], start="1986-10-01 12:00:00")
    machine.joystick.axes[:2] = 1, 255
    machine.joystick.set_button(0, True)
    machine.bus.out(0x201, 0)
    readings = []
    for seconds in (0, 0.001, 0.01):
        machine.clock.spend(seconds)
        readings.append(machine.bus.inp(0x201))
    assert readings == [0xEF, 0xEE, 0xEC]


def test_the_pen(basic):
    basic.execute("SCREEN 1")
    basic.machine.pen.move(0.5, 0.25, down=True)
    basic.machine.pen.move(0.25, 0.5, down=True)
    answers = [basic.evaluate(f"PEN({question})") for question in (*range(10), 0)]
    assert answers == [-1, 160, 50, -1, 80, 100, 7, 21, 13, 11, 0]
