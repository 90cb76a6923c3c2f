"""Plays LINES.BAS through the API, for its tests, its benchmark and its screenshots."""

import re
from pathlib import Path

from gwbasic import Session
from tests.games.lines_rules import SYMBOLS

LISTING = Path(__file__).parents[2] / "programs" / "LINES.BAS"
WHEELS, CARDS, PAYOUTS, SETUP = "CREDITS", "THE LAST SIX CARDS", "x total bet", "OPTIONS"
OPTIONS = (
    *(f"{name} key" for name in ("Bet", "Start", "Take", "Double", "Big", "Small")),
    *("Adjust speed", "Starting credits", "Sound", "Spin stop", "Help screen"),
    *("Chance of big win", "Odds of winning", "Save changes to disk"),
)
LOSER, WINNER = "OPB1WOPB2", "OPBCWOPB2"  # nothing; a cherry on line 1


def line_of(title):
    """The number of the subroutine whose REM title begins so."""
    return int(re.search(rf"^(\d+) REM --- {re.escape(title)}", LISTING.read_text(), re.MULTILINE)[1])


class Player:
    def __init__(self, folder, ini=None, clock="1992-06-01 12:00:00", **machine):
        self.ini = Path(folder, "LINES.INI")
        if ini is not None:
            self.ini.write_text(ini)
        self.basic = Session(folder=folder, clock=clock, **machine)
        self.basic.start("LINES.BAS")
        self.basic.advance(seconds=1)

    def __enter__(self):
        self.basic.__enter__()
        return self

    def __exit__(self, *problem):
        return self.basic.__exit__(*problem)

    def press(self, keys, seconds=None):
        """Type, and run for so long, or else until the frames stop: the game is waiting for a key."""
        self.basic.press(keys)
        if seconds is not None:
            self.basic.advance(seconds=seconds)
            return
        before = None
        while before != (before := (self.basic["FRAME%"], self.basic["BEGAN!"])):
            self.basic.advance(seconds=0.2)

    def until(self, ready, step=0.001, seconds=15):
        """Run until `ready()`, and return the machine time that it took."""
        for steps in range(round(seconds / step)):
            if ready():
                return steps * step
            self.basic.advance(seconds=step)
        raise TimeoutError(self.text)

    def start_afresh(self, settings):
        """Finish whatever is going on, and begin again with these settings. False if that can't be done."""
        if not self.basic.running:
            return False
        for item, setting in enumerate(settings):
            self.basic[f"SETTING%({item})"] = setting
        self.basic["HELD$"] = ""
        self.press("")
        for _ in range(5):
            if self.page == WHEELS and not self.meter("BET"):
                self.basic["CREDITS#"] = 0
                self.press("hhx")
                return True
            self.press("{ESC}" if self.page == SETUP else r"\r")
        return False

    def start(self, keys=r"\r", screen=None):
        """Set the wheels turning; they will stop on `screen`, if one is given."""
        self.basic.press(keys)
        self.until(lambda: self.turning)
        for wheel, symbol in enumerate(screen or "", 1):
            self.basic[f"FACE%({wheel})"] = SYMBOLS.index(symbol) + 1

    def spin(self, bet, screen=None):
        self.start("+" * bet + r"\r", screen)
        self.press("")

    def hide(self, rank, suit=0):
        self.basic["CARD%(7)"] = suit * 13 + rank - 1

    def open(self, option):
        """From the top of setup, open this option."""
        self.press("{DOWN}" * OPTIONS.index(option) + r"\r")

    def choose(self, option, keys):
        self.press("s")
        self.open(option)
        self.press(keys + "{ESC}{ESC}")

    def value(self, option):
        return re.search(rf"{option} +(\S+)", self.text)[1]

    def meter(self, name):
        rows = [row[64:] for row in self.text.split("\n")]
        return int(rows[[row.strip() for row in rows].index(name) + 1])

    @property
    def text(self):
        return self.basic.screen.text

    @property
    def message(self):
        return self.text.split("\n")[23].strip()

    @property
    def page(self):
        return next(page for page in (SETUP, PAYOUTS, CARDS, WHEELS) if page in self.text)

    @property
    def turning(self):
        return self.basic["TURNING%"]

    @property
    def screen(self):
        return self.symbols("FACE%()")

    def symbols(self, array):
        return "".join(SYMBOLS[face - 1] for face in self.basic[array] if face)
