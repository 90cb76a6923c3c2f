"""Sound, as it comes out in a WAV file."""

import wave
from array import array
from itertools import groupby, pairwise

import pytest

from gwbasic import BasicError, Session
from gwbasic.machine.clock import TICK
from gwbasic.machine.sound import recorder
from gwbasic.machine.sound.synthesis import SAMPLE_RATE, render
from gwbasic.machine.sound.tone import Shape, Tone


@pytest.fixture
def session(tmp_path):
    return lambda machine="cga": Session(machine=machine, folder=tmp_path, clock="1986-10-01 12:00:00", speed="max")


@pytest.fixture
def record(session, tmp_path):
    def record(line, machine="cga"):
        with session(machine) as basic:
            basic.machine.sound.record_to(tmp_path / "sound.wav")
            basic.execute(line)
            basic.machine.sound.close()
        with wave.open(str(tmp_path / "sound.wav")) as file:
            assert file.getparams()[:3] == (1, 2, SAMPLE_RATE)
            return array("h", file.readframes(file.getnframes()))

    return record


def pitch(samples):
    rises = [at for at, (before, after) in enumerate(pairwise(samples)) if before <= 0 < after]
    return SAMPLE_RATE * (len(rises) - 3) / (rises[-2] - rises[1]) if len(rises) > 3 else 0


def stretches(samples):
    """Each run of sound or silence, as its pitch and its length."""
    silent = [not any(samples[at : at + 3]) for at in range(len(samples))]
    found, at = [], 0
    for _, run in groupby(silent):
        count = len(list(run))
        if count > 20:
            found.append((pitch(samples[at : at + count]), count / SAMPLE_RATE))
        at += count
    return found


COUNT = TICK / 32  # GW-BASIC times a sound by these


def about(*expected):
    return [(pytest.approx(hertz, rel=0.003), pytest.approx(seconds, abs=0.001)) for hertz, seconds in expected]


def strength(samples, hertz):
    """How much of a frequency there is, as a fraction of full scale."""
    turn = 1j ** (4 * hertz / SAMPLE_RATE)
    return abs(sum(sample * turn**at for at, sample in enumerate(samples))) / len(samples) / 32768


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("BEEP", [(800, 150)]),
        ("PRINT CHR$(7)", [(800, 150)]),
        ("SOUND 440,4: SOUND 32767,2: SOUND 1000,3", [(440, 132), (0, 66), (1000, 99)]),
        ('PLAY "O2 A8 >C#8"', [(440, 130), (0, 18), (554, 130), (0, 18)]),
        ('PLAY "MS T240 N34"', [(440, 112), (0, 37)]),
        ('PLAY "ML L16 O0 B-.. P16 O6 C"', [(117, 130), (0, 75), (4186, 75)]),
        ('N=46: A$="N=N;": PLAY "MB ML L8 XA$;"', [(880, 150)]),
        ('N%=22: PLAY "ML L8 N="+VARPTR$(N%)', [(220, 150)]),
    ],
)
def test_the_speaker(record, line, expected):
    assert stretches(record(line)) == about(*((hertz, counts * COUNT) for hertz, counts in expected))


PAUSE = "FOR I=1 TO 12: WAIT &H3DA,8,8: WAIT &H3DA,8: NEXT"


@pytest.mark.parametrize(
    ("machine", "line", "hertz"),
    [
        ("cga", f"SOUND 600,.01: {PAUSE}: SOUND 0,0", 600),
        ("cga", f"OUT 67,182: OUT 66,169: OUT 66,4: OUT 97,INP(97) OR 3: {PAUSE}: OUT 97,0", 1000),
        ("pcjr", f"OUT 192,&HAE: OUT 192,&HF: OUT 192,&HB0: {PAUSE}: OUT 192,&HBF", 440.4),
    ],
)
def test_a_sound_that_is_held_until_it_is_stopped(record, machine, line, hertz):
    [(heard, seconds)] = stretches(record(line, machine))
    assert (heard, seconds) == (pytest.approx(hertz, rel=0.003), pytest.approx(0.2, abs=0.02))


def test_three_voices_sound_together(record):
    samples = record('SOUND ON: PLAY "ML O2 C8","ML O2 E8","ML O2 G8"', "pcjr")
    assert len(samples) / SAMPLE_RATE == pytest.approx(0.25, abs=0.001)
    assert [strength(samples, hertz) > 0.02 for hertz in (262, 294, 330, 349, 392)] == [True, False, True, False, True]


def test_voices_start_together_though_one_was_busy(record):
    samples = record('PLAY "MB ML P8": PLAY "P16","ML O2 A16"', "tandy")
    assert stretches(samples) == about((0, 0.25), (440, 0.125))


def test_volume_falls_by_two_decibels_a_step(record):
    peaks = [max(record(f"SOUND 440,1,{volume}", "tandy")) for volume in (15, 12, 5, 0)]
    assert [peak / peaks[0] for peak in peaks] == pytest.approx([1, 0.501, 0.1, 0], abs=0.001)


def test_a_wave_runs_on_from_one_sound_to_the_next(record):
    pieces, whole = (record(line, "tandy") for line in ("FOR I=1 TO 3: SOUND 440,1: NEXT", "SOUND 440,3"))
    assert pitch(pieces) == pytest.approx(pitch(whole), rel=1e-4)


def test_the_chip_goes_no_lower_than_110_hertz(record):
    assert stretches(record("SOUND 50,5", "tandy")) == about((109.35, 5 * TICK))


def test_a_tandy_can_be_silenced(record):
    assert set(record("SOUND OFF: BEEP OFF: SOUND 440,1: BEEP", "tandy")) == {0}


@pytest.mark.parametrize(("source", "hertz"), [(0, 466.1), (1, 233.0), (2, 116.5), (3, 1998 / 15)])
def test_periodic_noise_is_a_buzz(record, source, hertz):
    assert pitch(record(f"SOUND 2000,4,0,2: NOISE {source},15,4", "tandy")) == pytest.approx(hertz, rel=0.003)


def test_white_noise_has_no_pitch(record):
    samples = record("NOISE 4,15,6", "tandy")
    assert len({len(list(run)) for _, run in groupby(sample > 0 for sample in samples)}) > 12


@pytest.mark.parametrize("shape", Shape)
def test_samples_do_not_depend_on_how_they_are_asked_for(shape):
    tones = [Tone(0.001, 0.04, 1234, 0.2, shape), Tone(0.02, 0.03, 440, 0.2)]
    pieces = [sample for first in range(0, 2000, 125) for sample in render(tones, first, 125)]
    assert pieces == pytest.approx(list(render(tones, 0, 2000)), abs=1)


def test_a_recording_is_bounded(record, monkeypatch):
    monkeypatch.setattr(recorder, "LONGEST", 5000)
    assert len(record("FOR I=1 TO 100: SOUND 440,65535: NEXT")) == 5000


# What GW-BASIC 3.20 does: how long the line takes, and what PLAY(0) then gives.
@pytest.mark.parametrize(
    ("line", "seconds", "waiting"),
    [
        ("SOUND 440,18", 0, 0),
        ("SOUND 440,9: SOUND 500,18", 297 * COUNT, 0),
        ("BEEP: BEEP", 150 * COUNT, 0),
        ('PLAY "C"', 262 * COUNT, 0),
        ('PLAY "MLCD"', 300 * COUNT, 0),
        ('PLAY "MBCD"', 0, 1),
        ('PLAY "MBCDMF"', 0, 0),
        ('PLAY "MB": SOUND 440,18: BEEP', 594 * COUNT, 0),
        ('PLAY "MBT240ML": FOR I=1 TO 36: PLAY "C": NEXT', 450 * COUNT, 32),
        ('PLAY "MBT240": FOR I=1 TO 20: PLAY "C": NEXT', 574 * COUNT, 15),
    ],
)
def test_the_queue(session, line, seconds, waiting):
    with session() as basic:
        basic.execute(line + ": N=PLAY(0)")
        assert (basic.machine.clock.now(), basic["N"]) == (pytest.approx(seconds, abs=0.01), waiting)


# The ticks that GW-BASIC 3.20 takes over each. Its integer arithmetic shortens quick notes.
@pytest.mark.parametrize(
    ("line", "ticks"),
    [('PLAY "T60MLC1"', 75), ('PLAY "T255L64"+STRING$(200,"C")', 37), ("FOR I=1 TO 200: SOUND 440,.1: NEXT", 18)],
)
def test_a_pc_keeps_the_original_s_time(session, line, ticks):
    with session() as basic:
        basic.execute(line + ": SOUND 440,1")
        assert int(basic.machine.clock.now() / TICK + 0.1) == ticks


def test_a_pcjr_plays_to_the_end_in_the_foreground(session):
    with session("pcjr") as basic:
        basic.execute('SOUND ON: PLAY "C","L8"+STRING$(40,"E")')
        assert basic.machine.clock.now() == pytest.approx(10, abs=0.01)


def test_endless_music_keeps_few_tones(session):
    with session() as basic:
        basic.execute('FOR I=1 TO 300: PLAY "CDEF": NEXT')
        assert len(basic.machine.sound.track.tones) < 100


@pytest.mark.parametrize(
    ("machine", "line", "code", "reason"),
    [
        ("cga", "SOUND 36,1", 5, "from 37 to 32767"),
        ("cga", "SOUND 440,1,8", 2, "--machine pcjr"),
        ("cga", 'PLAY "CDEL65"', 5, '"CDEL65"'),
        ("cga", 'PLAY "E#"', 5, "black key"),
        ("cga", 'A$="XA$;": PLAY A$', 7, "nested"),
        ("pcjr", 'PLAY "C","E"', 2, "SOUND ON"),
        ("pcjr", "SOUND 440,1,8,1", 5, "SOUND ON"),
        ("pcjr", "NOISE 4,8,1", 5, "SOUND ON"),
        ("tandy", "SOUND 440,1,16", 5, "from 0 to 15"),
        ("tandy", 'PLAY "V16"', 5, "to 15"),
    ],
)
def test_errors_say_what_is_wrong(session, machine, line, code, reason):
    with session(machine) as basic, pytest.raises(BasicError) as error:
        basic.execute(line)
    assert error.value.code == code
    assert reason in error.value.reason
