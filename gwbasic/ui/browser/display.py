"""Sends the page the lines of the picture that have changed, and the screen's text, for screen readers and copying."""

import math
from itertools import chain
from time import perf_counter

from gwbasic.machine.video import RGB, Video
from gwbasic.machine.video.monitor import BLINK_PERIOD
from gwbasic.ui.browser.messages import Page

# Reading text off a graphics page is slow, so a moving picture has it read only after printing, and seldom.
_STILL, _TEXT_PERIOD = 0.15, 1.0  # seconds
# A browser works hard for each painting, however small. So the cursor blinks with the text, at half of a PC's rate.
_ALL_LIT, _ALL_DARK = 0.0, 0.99 * BLINK_PERIOD  # moments
_REST_SHARE = 0.1  # of the time for which nothing has been drawn


class Display:
    def __init__(self, video: Video, page: Page) -> None:
        self._video, self._page = video, page
        self._palette: list[RGB] = []
        self._told: tuple[str, bool, float] | None = None
        self._read_from: tuple[bytes, int | None] | None = None  # the characters, and the row of a cursor that shows
        self._moment = _ALL_LIT
        self._read_at = self._drawn_at = 0.0
        self._still_at = math.inf  # when the picture will have come to rest, if it has moved since the text was read

    @property
    def rest(self) -> float:
        """Seconds for which a program that waits for a key may be left. One that has drawn lately may do so again."""
        now = perf_counter()
        next_blink = -now % (BLINK_PERIOD / 2)
        return max(0.0, min(next_blink, self._still_at - now, _REST_SHARE * (now - self._drawn_at)))

    def paint(self) -> None:
        now = perf_counter()
        moment = _ALL_LIT if now % BLINK_PERIOD < BLINK_PERIOD / 2 else _ALL_DARK
        width, height, pixels, palette, border, changed = self._video.frame(moment)
        has_blinked, self._moment = moment != self._moment, moment
        if changed:
            if not has_blinked:
                self._drawn_at = now
            if palette is not self._palette:
                self._palette = palette
                self._page.send("palette", bytes(chain.from_iterable(palette)), border=border)
            lines = pixels[changed.start * width : changed.stop * width]
            self._page.send("picture", lines, width=width, height=height, top=changed.start)
        self._keep_text_up(now, has_changed=bool(changed))

    def _keep_text_up(self, now: float, has_changed: bool) -> None:
        video, cursor = self._video, self._video.cursor
        source = bytes(video.visible.chars), cursor.shown_at[0] if cursor.visible else None
        is_printed_on = source != self._read_from
        if has_changed and video.visible.pixels:
            self._still_at = now + _STILL
        elif is_printed_on:
            self._still_at = min(self._still_at, now + _STILL)
        if now >= self._still_at or (is_printed_on and now >= self._read_at + _TEXT_PERIOD):
            self._read_from, self._read_at, self._still_at = source, now, math.inf
            self._send_text()

    def _send_text(self) -> None:
        video, cursor = self._video, self._video.cursor
        told = text, has_cursor, cursor_at = video.text(), cursor.visible, cursor.shown_at[0] / video.mode.rows
        if told != self._told:
            self._told = told
            self._page.send("screen text", text=text, has_cursor=has_cursor, cursor_at=cursor_at)
