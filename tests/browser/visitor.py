"""Drives a site in Chromium, as a visitor would."""

import base64
import io
import os
import shutil
import time
from contextlib import contextmanager, redirect_stdout, suppress
from functools import cached_property
from pathlib import Path
from threading import Thread

from playwright.sync_api import Error, sync_playwright

from gwbasic import cli
from gwbasic.web import preview

RUNTIME = Path(__file__).parents[2] / "node_modules" / "pyodide"
PATIENCE = 300  # seconds; only a failure waits so long, however busy the machine is
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 664}, "device_scale_factor": 2, "has_touch": True, "is_mobile": True}
WITHOUT_SUSPENSION = "delete WebAssembly.Suspending"
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
_DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, data] of files) {
    dataTransfer.items.add(new File([Uint8Array.from(atob(data), (each) => each.charCodeAt(0))], name));
  }
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
_STORED = """async (path) => {
  const { app } = JSON.parse(document.getElementById("settings").textContent);
  const { openStore } = await import(`./${app}store.js`);
  window.store ??= await openStore(`pybasic disk ${new URL("./", location.href)}`);
  return Array.from((await store.read()).get(path) ?? [], (byte) => String.fromCharCode(byte)).join("");
}"""


def publish(folder, *arguments, runtime=("--web-runtime", RUNTIME)):
    with redirect_stdout(io.StringIO()):
        assert cli.main(list(map(str, [*arguments, "--web", folder, *runtime]))) == 0


@contextmanager
def serving(folder):
    """Gives the server, which sends no special headers, with its `address`. Within `down()` it answers nothing."""

    @contextmanager
    def down():
        server.verify_request = lambda *_: False
        try:
            yield
        finally:
            del server.verify_request

    with preview.server(folder, port=0) as server:
        server.down = down
        server.address = f"http://127.0.0.1:{server.server_port}/"
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server
        server.shutdown()


@contextmanager
def chromium(profiles):
    """Gives a function that starts Chromium with the profile of a name."""
    program = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    assert program, "Chromium is not on the path; CHROMIUM can name it"
    with sync_playwright() as playwright:

        def start(name, device):
            context = playwright.chromium.launch_persistent_context(
                profiles / name, executable_path=program, args=_QUIET, timeout=1000 * PATIENCE, **device
            )
            context.set_default_timeout(1000 * PATIENCE)
            return context

        yield start


class Visitor:
    def __init__(self, page):
        self.page = page
        self.faults = []
        page.on("pageerror", lambda error: self.faults.append(error))

    def go(self, address):
        self.page.goto("about:blank")
        self.page.goto(address)

    def text(self, element="screen-text"):
        with suppress(Error):  # while the page reloads itself
            return self.page.evaluate("(id) => document.getElementById(id).textContent", element)
        return ""

    def until(self, condition, what=""):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            cover = self.text("cover-text")
            if self.faults or "has stopped" in cover or time.monotonic() > deadline:
                raise AssertionError(what, self.faults, cover, self.text("notice-text"), self.text())
            time.sleep(0.2)
        return result

    def see(self, words, element="screen-text"):
        self.until(lambda: words in self.text(element))

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, line):
        self.page.keyboard.type(line + "\n")

    def click(self, label):
        self.page.get_by_role("button", name=label, exact=True).click()

    def click_cell(self, column, row):
        self.page.mouse.click(**self.place("#screen", (column - 0.5) / 80, (row - 0.5) / 25))

    def picture(self):
        return self.page.evaluate("document.getElementById('screen').toDataURL()")

    def stored(self, path):
        """What a file of the disk holds in the browser's lasting storage."""
        return self.page.evaluate(_STORED, path)

    def tap(self, *labels):
        for label in labels:
            self.page.get_by_role("button", name=label, exact=True).tap()

    def place(self, selector, across=0.5, down=0.5):
        box = self.page.locator(selector).bounding_box()
        return {"x": box["x"] + across * box["width"], "y": box["y"] + down * box["height"]}

    def touch(self, kind, *points, **more):
        self._finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, **more})

    def swipe(self, first, *others):
        """Its events are dated, so that it is a quick one however busy the machine is."""
        started = time.time() - 0.01 * len(others)
        self.touch("touchStart", first, timestamp=started)
        for count, point in enumerate(others, 1):
            self.touch("touchMove", point, timestamp=started + 0.01 * count)
        self.touch("touchEnd", timestamp=started + 0.01 * len(others))

    @cached_property
    def _finger(self):
        return self.page.context.new_cdp_session(self.page)

    def drop(self, files):
        self.page.evaluate(_DROP, [[name, base64.b64encode(data).decode()] for name, data in files.items()])

    def download(self, name):
        self.click("Files")
        with self.page.expect_download() as download:
            row = self.page.get_by_role("listitem").filter(has_text=name)
            row.get_by_role("button", name="Download").click()
        self.click("Close")
        return Path(download.value.path()).read_bytes()

    def share(self):
        self.click("Share")
        link = self.until(lambda: self.page.input_value("#link"))
        self.click("Close")
        return link
