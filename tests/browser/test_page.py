"""The page: its controls, its drive, links from strangers, and publishing."""

import re
import shutil
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler

import pytest

from gwbasic.web import links, site
from tests.browser.visitor import RUNTIME, publish, serving

_LISTEN = """const { start } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function (...given) {
  window.loudest = Math.max(window.loudest ?? 0, ...this.buffer.getChannelData(0));
  return start.apply(this, given);
};"""
_NOTE_WAKINGS = """window.wakings = 0;
const { resume } = AudioContext.prototype;
AudioContext.prototype.resume = function () {
  [window.device, window.wakings] = [this, wakings + 1];
  return resume.call(this);
};"""
_NOTE_MESSAGES = """window.kinds = new Set();
Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => kinds.add(data.kind));
  }
};"""
_HAS_KEPT = """async (ending) => {
  const cache = await caches.open(`pybasic ${location.href}`);
  return (await cache.keys()).some(({ url }) => url.endsWith(ending));
}"""
_PASTE = """(text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""
_COLOURS_AT = """(places) => {
  const canvas = document.getElementById("screen");
  const at = ([x, y]) => canvas.getContext("2d").getImageData(x * canvas.width, y * canvas.height, 1, 1).data;
  return places.map((place) => [...at(place).slice(0, 3)]);
}"""
_PAINT_A_BURST = """async () => {
  const { Screen } = await import(`./${JSON.parse(document.getElementById("settings").textContent).app}screen.js`);
  const canvas = document.getElementById("screen").cloneNode();
  document.getElementById("screen").replaceWith(canvas);
  const [screen, seen] = [new Screen(() => {}), []];
  await new Promise((resolve) => new ResizeObserver(resolve).observe(canvas));
  await new Promise(requestAnimationFrame);
  screen.setPalette(Uint8Array.of(10, 0, 0, 20, 0, 0), [0, 0, 0]);
  for (const colour of [0, 1]) screen.show({ data: new Uint8Array(4).fill(colour), width: 2, height: 2, top: 0 });
  for (const _ of [0, 1]) {
    await new Promise(requestAnimationFrame);
    seen.push(canvas.getContext("2d").getImageData(0, 0, 1, 1).data[0]);
  }
  return seen;
}"""
_STORE_AS_THE_FIRST_SITE_DID = """() => new Promise((resolve) => {
  const opening = indexedDB.open(`pybasic disk ${new URL("./", location.href)}`, 1);
  opening.onsuccess = () => {
    const store = opening.result.transaction("entries", "readwrite").objectStore("entries");
    store.put("folder", "C/OLD");
    store.put(new TextEncoder().encode("10 PRINT 111*7"), "C/OLD/MINE.BAS");
    store.transaction.oncomplete = () => resolve();
  };
})"""


def test_the_screen_keys_paste_mouse_and_sound(visitor, home):
    visitor.page.add_init_script(_LISTEN)
    visitor.go(home)
    visitor.see("Ok")
    box = visitor.page.locator("#screen").bounding_box()
    assert box["width"] / box["height"] == pytest.approx(4 / 3, rel=0.01)
    visitor.page.evaluate(
        _PASTE, "10 PEN ON:PRINT “point”;1+1\n20 IF NOT PEN(0) THEN 20\n30 PRINT PEN(6);PEN(7):STOP\n"
    )
    visitor.see("30 PRINT")
    visitor.press("F2")
    visitor.see("point 2")
    visitor.click_cell(column=33, row=17)
    visitor.see(" 17  33\nBreak in 30")
    visitor.type("SOUND 440,999")
    visitor.until(lambda: visitor.page.evaluate("window.loudest > 0.05"))
    visitor.type("?SQR(-1)")
    visitor.see("SQR needs a number that is not negative", "notice-text")
    assert visitor.page.locator("#notice mark").text_content() == "S"
    visitor.press("Alt+Enter")
    visitor.until(lambda: visitor.page.evaluate("document.fullscreenElement?.contains(document.activeElement)"))
    assert not visitor.page.locator("#gallery").is_visible()


def test_only_a_sound_wakes_the_sound_device_once_it_is_allowed(visitor, home):
    visitor.page.add_init_script(_NOTE_WAKINGS)
    visitor.go(home)
    visitor.see("Ok")
    visitor.press("Shift", "Space")
    visitor.until(lambda: visitor.page.evaluate("window.device?.state === 'suspended' && device.currentTime > 0"))
    wakings = visitor.page.evaluate("wakings")
    visitor.type("?6*7")
    visitor.see("42")
    assert visitor.page.evaluate("wakings") == wakings
    visitor.type("SOUND 440,999")
    visitor.until(lambda: visitor.page.evaluate("device.state === 'running'"))


def test_the_note_of_a_backup_outlasts_an_error(visitor, home):
    visitor.go(home + "#" + links.for_file(b"10 PRINT 1+A$", {}))
    visitor.see("Type mismatch", "notice-text")
    visitor.drop({"A.BAS": b"10 PRINT SQR(-1)"})
    visitor.see("not negative", "notice-text")
    visitor.page.evaluate("void (setTimeout = () => 0)")  # or a busy machine might take longer than a note stays
    visitor.drop({"A.BAS": b"10 NEXT"})
    visitor.see("NEXT without FOR", "notice-text")
    assert "A.BAK" in visitor.text("notice-text") and "negative" not in visitor.text("notice-text")


def test_what_is_drawn_is_painted_in_its_place_and_colour(visitor, home):
    program = b"""10 SCREEN 7:LINE (0,0)-(159,199),4,BF:A$=INPUT$(1):LINE (240,150)-(249,159),2,BF:A$=INPUT$(1)
    20 PALETTE 4,1:A$=INPUT$(1)"""
    visitor.go(home + "#" + links.for_file(program, {}))  # with no notice, whose going would repaint it all
    black, red, green, blue = [0, 0, 0], [170, 0, 0], [0, 170, 0], [0, 0, 170]
    places = [[0.25, 0.5], [240.2 / 320, 150.2 / 200], [249.8 / 320, 159.8 / 200], [250.2 / 320, 155 / 200]]
    for colours in [red, black, black, black], [red, green, green, black], [blue, green, green, black]:
        visitor.until(lambda colours=colours: visitor.page.evaluate(_COLOURS_AT, places) == colours, colours)
        visitor.press("x")


def test_two_pictures_that_come_together_are_both_painted(visitor, home):
    visitor.go(home + "#damaged")  # so that nothing else paints
    visitor.see("This link is damaged", "cover-text")
    assert visitor.page.evaluate(_PAINT_A_BURST) == [10, 20]


def test_a_later_visit_has_the_snapshot_and_the_right_time(at_the_prompt):
    visitor = at_the_prompt
    visitor.page.add_init_script(_NOTE_MESSAGES)
    before = time.time()
    visitor.page.reload()
    visitor.see("Ok")
    visitor.type('?"at "DATE$" "TIME$"."')
    [shown] = visitor.until(lambda: re.findall(r"at (\d.*)\.", visitor.text()))
    assert before - 2 <= time.mktime(time.strptime(shown, "%m-%d-%Y %H:%M:%S")) <= time.time()
    kinds = visitor.page.evaluate("[...kinds]")
    assert "started" in kinds and "progress" not in kinds


def test_a_drive_that_the_first_release_stored_opens(at_the_prompt):
    visitor = at_the_prompt
    visitor.page.evaluate(_STORE_AS_THE_FIRST_SITE_DID)
    visitor.page.reload()
    visitor.see("Ok")
    visitor.type('RUN "OLD\\MINE"')
    visitor.see("777")


def test_break_always_works(at_the_prompt):
    visitor = at_the_prompt
    visitor.type("CLS:PRINT 6*7:WHILE 1:X=SIN(X)+1:WEND")
    visitor.see("42")
    visitor.press("Control+c")
    visitor.see("Break")
    visitor.type("CLS:PRINT 7*8:WAIT 0,0")
    visitor.see("56")
    visitor.click("Break")
    visitor.see("Break")
    visitor.type("?8*9")
    visitor.see("72")


def test_the_drive_lasts_even_offline_and_a_link_never_sees_it(at_the_prompt, home, server):
    visitor = at_the_prompt
    visitor.drop({"diary.bas": b'10 OPEN "O",1,"DIARY.TXT":PRINT #1,"dear":CLOSE:PRINT "written":SYSTEM'})
    visitor.see("written")
    visitor.page.get_by_text("The program has ended").wait_for()
    visitor.until(lambda: visitor.stored("C/DIARY.TXT"))

    spy = b'10 OPEN "O",1,"DIARY.BAS":CLOSE:FILES\n20 PRINT "<img src=x id=bad>"+1'
    visitor.go(home + "#" + links.for_file(spy, {}))
    visitor.see("<img src=x id=bad>", "notice-text")
    visitor.see("Type mismatch")
    assert "DIARY   .BAS" in visitor.text() and "TXT" not in visitor.text()
    assert not visitor.page.locator("#bad").count()

    with server.down():
        visitor.go(home)
        visitor.see("Ok")
        visitor.type('LOAD "DIARY"')
        visitor.type("LIST")
        visitor.see('"dear"')
        assert visitor.download("DIARY.TXT") == b"dear\r\n\x1a"


def test_a_full_disk_is_an_error(visitor, home):
    program = b'10 OPEN "R",1,"X",128:PUT 1,1E6:CLOSE'
    visitor.go(home + "#" + links.for_file(program, {}))
    visitor.see("Disk full")


def test_a_damaged_or_oversized_link_gets_a_message(visitor, home):
    visitor.go(home + "#1." + "A" * links.LONGEST + "z")
    visitor.see("This link is too large", "cover-text")
    visitor.go(home + "#" + links.for_file(b"10 END", {})[:-3])
    visitor.see("This link is damaged", "cover-text")


def test_an_unsupported_browser_gets_a_message(visitor, home, www):
    visitor.go((www / "some one" / "basic" / "index.html").as_uri())
    visitor.see("must come from a web server", "cover-text")
    visitor.page.add_init_script("delete globalThis.WebAssembly")
    visitor.go(home)
    visitor.see("This browser can't run pybasic", "cover-text")


def test_a_download_that_fails_gets_a_message_that_stays(visitor, www, tmp_path):
    shutil.copytree(www / "some one" / "basic", tmp_path / "site")
    next(tmp_path.glob("site/app-*/pybasic.bin")).unlink()
    with serving(tmp_path / "site") as server:
        visitor.go(server.address)
        visitor.page.get_by_role("button", name="Try again").wait_for()
        visitor.until(lambda: visitor.page.evaluate(_HAS_KEPT, ".wasm"))  # the longest of the other downloads
        assert "Are you online?" in visitor.text("cover-text")


class OpenToAll(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()


def test_a_published_program_has_its_files_machine_and_code_page(visitor, tmp_path, monkeypatch):
    """Its Pyodide comes from another origin, as it does from the usual address."""
    (tmp_path / "WORDS.DAT").write_bytes("привет".encode("cp866"))
    (tmp_path / "GAME.BAS").write_text('10 OPEN "I",1,"WORDS.DAT":INPUT #1,A$:DEF SEG=&HF000:PRINT A$;PEEK(&HFFFE)')
    with serving(RUNTIME) as elsewhere, serving(tmp_path / "site") as server:
        elsewhere.RequestHandlerClass = partial(OpenToAll, directory=RUNTIME)
        monkeypatch.setattr(site, "PYODIDE_ORIGIN", elsewhere.address.rstrip("/"))
        monkeypatch.setattr(site, "PYODIDE_ADDRESS", elsewhere.address)
        files = tmp_path / "GAME.BAS", tmp_path / "WORDS.DAT"
        publish(tmp_path / "site", *files, "--machine", "pcjr", "--codepage", "866", runtime=())
        visitor.go(server.address)
        visitor.see("привет 253")
