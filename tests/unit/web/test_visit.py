"""The Python side of the page, with a script for a page."""

import base64
import time
from array import array
from collections import deque
from itertools import pairwise

import pytest

from gwbasic.compiler.compile import Compiler
from gwbasic.machine.keys import ALT, CTRL, LEFT_SHIFT
from gwbasic.machine.sound.synthesis import SAMPLE_RATE
from gwbasic.session import BUNDLED
from gwbasic.ui.browser import display
from gwbasic.ui.browser.loudspeaker import Loudspeaker
from gwbasic.web import links, touch_keys
from gwbasic.web.visit import Visit

RESTART = {"kind": "restart", "runs": True}


class Page:
    """Gives a message each time that the PC waits; a text holds the rest back until the screen shows it."""

    def __init__(self, *script):
        self.script = deque([*script, RESTART])
        self.sent = []
        self.waits = 0

    def send(self, kind, data=b"", **fields):
        self.sent.append({"kind": kind, "data": data, **fields})

    def receive(self, seconds):
        self.waits += 1
        assert self.waits < 5000, (self.script, self.last("screen text"))
        if not self.script or not seconds:
            return []
        if not isinstance(self.script[0], str):
            return [self.script.popleft()]
        if self.script[0] in self.last("screen text").get("text", ""):
            self.script.popleft()
        else:
            time.sleep(seconds)
        return []

    def all(self, kind):
        return [message for message in self.sent if message["kind"] == kind]

    def last(self, kind):
        return next((message for message in reversed(self.sent) if message["kind"] == kind), {})


def site(program, options=None):
    return {"program": base64.b64encode(program).decode(), "words": [], "options": options or {}}


@pytest.fixture
def visit(tmp_path):
    def run(*script, program=b"", sessions=1, link="", options=None):
        page = Page(*script)
        visit = Visit(site(program, options), tmp_path, page)
        visit.choose(link, "")
        for _ in range(sessions):
            visit.run_session()
        return page

    return run


def key(meaning, code="", shifts=0):
    return [{"kind": "key", "key": meaning, "code": code, "down": down, "shifts": shifts} for down in (True, False)]


def text(line):
    return {"kind": "text", "text": line}


def put(name, data, runs=False):
    return {"kind": "put", "name": name, "data": base64.b64encode(data).decode(), "runs": runs}


def test_keys_mean_what_they_do_on_a_pc(visit):
    program = b"""5 FOR I=1 TO 10:KEY I,"":NEXT
    10 K$=INKEY$:IF K$="" THEN 10
    20 PRINT HEX$(ASC(RIGHT$(K$,1))+256*(LEN(K$)-1));" ";:GOTO 10"""
    presses = [
        *key("a", "KeyQ"),
        *key("я", "KeyZ"),
        *key("ArrowUp", "Numpad8"),
        *key("8", "Numpad8"),
        *key("F1", "F1", LEFT_SHIFT),
        *key("Shift", "ShiftLeft", LEFT_SHIFT),
        *key("z", "KeyY", CTRL),
        *key("x", "KeyX", ALT),
        *key("+"),
        *key("Enter", "NumpadEnter"),
    ]
    page = visit(*presses, "2B D", program=program, options={"codepage": 866})
    codes = page.last("screen text")["text"].split()
    assert list(dict.fromkeys(codes)) == "61 EF 148 38 154 1A 12D 2B D".split()  # a slow machine lets keys repeat


def test_break_stops_a_program_and_an_error_is_explained(visit):
    page = visit({"kind": "break"}, "Break in 10", text("?SQR(-1)\r"), "Illegal", program=b"10 A$=INPUT$(1)")
    assert "not negative" in page.last("notice")["text"] and page.last("notice")["is_error"]


def test_the_picture_is_sent_whole_and_then_in_part(visit):
    page = visit(
        "ready", text("x"), "done", program=b'10 SCREEN 1:PRINT "ready":A$=INPUT$(1):LOCATE 3:PRINT "done":A$=INPUT$(1)'
    )
    first, *_, last = [picture for picture in page.all("picture") if picture["width"] == 320]
    assert len(first["data"]) == 320 * 200 and len(last["data"]) < 320 * 100


def test_a_blink_is_painted_without_reading_the_text_again(session, monkeypatch):
    page, video, seconds = Page(), session.machine.video, iter(range(100))
    monkeypatch.setattr(display, "perf_counter", lambda: next(seconds) * 0.27)
    session.execute('LOCATE 6,1,1:PRINT "here";')
    screen = display.Display(video, page)
    for _ in range(2):
        screen.paint()
    assert "here" in page.last("screen text")["text"] and page.last("screen text")["cursor_at"] == 5 / 25
    monkeypatch.setattr(type(video), "text", None)
    for _ in range(6):
        screen.paint()
    assert len(page.all("picture")) == 8


def test_sound_is_sent_ahead_and_taken_back(session):
    page, machine = Page(), session.machine
    loudspeaker = Loudspeaker(machine.sound.track, machine.clock, page)
    session.execute("SOUND 440,100")
    loudspeaker.keep_up()
    samples = array("h", page.last("sound")["data"])
    rises = sum(before <= 0 < after for before, after in pairwise(samples))
    assert rises * SAMPLE_RATE / len(samples) == pytest.approx(440, rel=0.03)
    machine.sound.stop()
    loudspeaker.keep_up()
    assert len(page.last("sound")["data"]) < 100 and page.last("sound")["first"] <= page.last("sound")["now"]


def test_a_dropped_program_runs_and_nothing_is_lost(visit, tmp_path):
    script = [
        text("10 REM mine\r?6*7\r"),
        "42",
        put("a.bas", b"10 END"),
        put("a.bas", b"10 PRINT 7*8", runs=True),
        "56",
    ]
    visit(*script, sessions=2)
    files = {path.name: path.read_bytes() for path in (tmp_path / "C").iterdir()}
    assert files == {"A.BAK": b"10 END", "A.BAS": b"10 PRINT 7*8", "RECOVER.BAS": b"10 REM mine\r\n\x1a"}


def test_a_bad_name_is_refused(visit, tmp_path):
    page = visit(put("../x.bas", b""), put("con.bas", b""), text("?6*7\r"), "42")
    assert len(page.all("notice")) == 2 and [path.name for path in tmp_path.rglob("*")] == ["C"]


def test_a_link_gets_its_options_and_not_the_sites(visit):
    link = links.for_file(b'10 LOAD "PCJR"', {"machine": "pcjr", "speed": "at"})
    page = visit("Ok", {"kind": "share", "name": ""}, text("?6*7\r"), "42", link=link, options={"machine": "cga"})
    assert links.read(page.last("link")["link"]) == (
        (BUNDLED / "PCJR.BAS").read_bytes(),
        {"machine": "pcjr", "speed": "at"},
    )


def test_a_rehearsed_program_starts_compiled_on_a_pc_that_is_new(tmp_path, monkeypatch):
    program = b"""10 DEF SEG=0:PRINT PEEK(1264);N;DATE$:POKE 1264,7:N=9:OPEN "A",1,"LOG":PRINT #1,"x":CLOSE
    20 LOCATE 5:PRINT "drawn":A$=INPUT$(1):PRINT 6*7:SYSTEM"""
    page = Page("drawn", text("x"), "42")
    visit = Visit(site(program), tmp_path, page)
    visit.rehearse(lambda fraction: None)
    assert not page.sent and not list((tmp_path / "C").iterdir())
    monkeypatch.setattr(time, "time", lambda: time.mktime((2031, 5, 6, 12, 0, 0, 0, 0, -1)))
    monkeypatch.setattr(Compiler, "statement", None)
    visit.run_session()
    assert page.last("screen text")["text"].split() == ["0", "0", "05-06-2031", "drawn", "42"]
    assert (tmp_path / "C" / "LOG").read_bytes() == b"x\r\n\x1a"


def test_the_page_is_told_how_a_program_ended(visit):
    for program, ended in (b"10 ?6*7", [True]), (b"10 ?6*7:SYSTEM", [False]), (b"10 ?6*7:STOP", []):
        assert [message["is_at_prompt"] for message in visit("42", program=program).all("ended")] == ended


def test_touch_keys_are_guessed_from_the_listing(session):
    session.execute('10 K$=INKEY$:IF K$="Y" OR K$="y" OR N$="Q" THEN ON INSTR("ab",K$) GOTO 10\n20 ON KEY(2) GOSUB 10')
    assert list(touch_keys.guess(session.program)) == ["Y", "a", "b", "F2", " ", "Enter", "Escape"]
