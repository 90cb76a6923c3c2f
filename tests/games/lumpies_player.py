"""Plays LUMPIES.BAS through the API.

The bot changes the game only by pressing keys. It knows only what a player sees: where it is,
the squares next to those it has stood on, and the text on the screen.
"""

import re
from datetime import datetime, timedelta
from pathlib import Path

from gwbasic import Session

LISTING = Path(__file__).parents[2] / "programs" / "LUMPIES.BAS"
WALL, CORRIDOR, DOOR, UNUSED, LADDER, LUMPIE, FOOD, PRISONER, RADIO = range(9)
SYMBOLS = "#.+?HLFPC"
STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]
TURNS = ["", "{RIGHT}", "{DOWN}", "{LEFT}"]


def level(*rows):
    """A level's 22 rows of DATA, from a picture in SYMBOLS of its top left corner."""
    rows = [*rows, *[""] * (22 - len(rows))]
    return [",".join(str(SYMBOLS.index(symbol)) for symbol in row.ljust(20, "#")) for row in rows]


def maze_rows(text):
    """The DATA of a listing's maze."""
    return [row for number, row in re.findall(r"^(\d+) DATA (.*?)\r?$", text, re.M) if int(number) >= 2010]


def guide_rows():
    """The third level that the guide tells users to type."""
    return maze_rows((LISTING.parents[1] / "docs" / "mazes.md").read_text())


def listing(rows, levels=None, game=None):
    """The game with another maze."""
    code = game or LISTING.read_text().partition("\n2010 ")[0]
    code = code.replace("\n90 LEVELS=2\n", f"\n90 LEVELS={len(rows) // 22 if levels is None else levels}\n")
    return code + "\n" + "".join(f"{2010 + 10 * index} DATA {row}\n" for index, row in enumerate(rows))


def session(folder, machine="pcjr", seed=0):
    clock = datetime(1986, 10, 1, 12) + timedelta(seconds=37 * seed)
    return Session(machine=machine, folder=folder, clock=str(clock), speed="max")


class Game:
    """A program, started and waiting for its first key. Indexing gives its integer variables."""

    def __init__(self, basic, name="LUMPIES.BAS"):
        self.basic = basic
        basic.start(name)
        basic.advance(seconds=1)

    def __getitem__(self, name):
        return self.basic[name if "%" in name else name + "%"]

    def __setitem__(self, name, value):
        self.basic[name if "%" in name else name + "%"] = value

    def press(self, keys):
        """Type, and run until the program waits for more: both programs poll the keyboard into K$."""
        basic, keyboard = self.basic, self.basic.machine.keyboard
        basic.press(keys)
        while basic.running and (keyboard.scripted or keyboard.pending or basic["K$"]):
            basic.advance(seconds=0.02)

    @property
    def text(self):
        """The screen's words, with one space between them."""
        return " ".join(self.basic.screen.text.split())

    @property
    def place(self):
        return self["COL"], self["ROW"], self["LEVEL"]

    @property
    def fighting(self):
        return "F fight" in self.text

    def code(self, place):
        return self["MAZE%({},{},{})".format(*place)] & 15


class Bot:
    """Explores the nearest unknown square first, and goes home once it has called.

    A reckless bot fights every Lumpie to the end. A careful one runs from any that it does not
    outpower, and comes back to the weakest only when there is nowhere else to go.
    """

    def __init__(self, game, careful, thorough=False):
        self.game = game
        self.careful = careful
        self.thorough = thorough  # it explores everything before going home
        self.visited = set()
        self.codes = {}
        self.powers = {}  # of the Lumpies it ran from
        self.landings = {}  # (ladder, "u" or "d") -> where that led
        self.flights = 0
        self.levels = game["LEVELS"]

    def play(self):
        """Play from the title to the end. True if the game is won."""
        game = self.game
        game.press(" x")  # the 3-D view takes most of the time
        while not game["OUTCOME"]:
            self.look(game.place)
            route = self.plan()
            if game["CALLED"] and not (self.thorough and route):
                game.press("sy")
            else:
                assert route, "there is no way to the communications room"
                self.follow(route)
        return game["OUTCOME"] == 1

    def look(self, here):
        self.visited.add(here)
        for place in [here, *neighbours(here)]:
            self.codes[place] = self.game.code(place)

    def moves(self, here):
        """Each (square to step on, ladder key, where that ends if known) from a square."""
        for place in [here, *neighbours(here)]:
            code = self.codes[place]
            ways = "u" * (place[2] > 1) + "d" * (place[2] < self.levels) if code == LADDER else ""
            for way in ways:
                yield place, way, self.landings.get((place, way))
            if place != here and code != WALL and len(ways) != 1:
                known = place in self.visited and code != LUMPIE
                yield place, "n" if ways else "", place if known else None

    def plan(self):
        """The moves to the nearest unknown square, or failing that to the weakest Lumpie."""
        start = self.game.place
        routes = {start: []}
        queue = [start]
        goals = []
        for here in queue:
            for place, way, end in self.moves(here):
                route = [*routes[here], (place, way)]
                if end is None and place not in self.powers:
                    return route
                if end is None:
                    goals.append((self.powers[place], len(route), route))
                elif end not in routes and self.codes[end] != RADIO:
                    routes[end] = route
                    queue.append(end)
        return min(goals)[2] if goals else []

    def follow(self, route):
        game = self.game
        for place, way in route:
            here = game.place
            if place != here:
                turn = (neighbours(here).index(place) - game["FACING"]) % 4
                game.press(TURNS[turn] + "{UP}")
            if way and game.place[2] == here[2]:
                game.press(way)
            if way in ("u", "d"):
                self.landings[place, way] = game.place
        if way in ("", "n"):
            self.visited.add(place)
        if self.codes[place] == LUMPIE:
            self.fight(place, cornered=place in self.powers)

    def fight(self, place, cornered):
        game = self.game
        while game.fighting:
            power = int(re.search(r"power (\d)\. Vigor", game.text)[1])
            if self.careful and not cornered and power >= game["POWER"]:
                self.powers[place] = power
                self.flights += 1
                game.press("r")
            else:
                game.press("f")


def neighbours(place):
    column, row, floor = place
    return [(column + across, row + down, floor) for across, down in STEPS]
