"""Works MAZEEDIT.BAS with its keys and the mouse."""

from tests.games import lumpies_player
from tests.games.lumpies_player import LISTING, Game, level

SMALL = level("#####.", "#####.H") + level("", "####C.H")
_LINES = [(int(line.split()[0]), line) for line in LISTING.read_text().splitlines(keepends=True)]
_SKELETON = "".join(line for number, line in _LINES if 90 <= number < 200 or 1990 <= number < 10000) + "10000 END\n"


def skeleton(rows, levels=None, **settings):
    """A listing with next to no game in it, which is quick to read."""
    return lumpies_player.listing(rows, levels, _SKELETON, **settings)


class Editor(Game):
    def __init__(self, basic, folder, start=True):
        self.basic, self.folder = basic, folder
        if start:
            super().__init__(basic, "MAZEEDIT.BAS")

    @classmethod
    def at(cls, desk):
        """The editor that the last test left running, or else a new one; either way past any question."""
        is_there = desk.basic.running and desk.basic.screen.text.startswith(" MAZEEDIT")
        editor = cls(desk.basic, desk.folder, start=not is_there)
        editor.press("n{ESC}")
        return editor

    def load(self, text, name="SMALL"):
        (self.folder / f"{name}.BAS").write_bytes(text if isinstance(text, bytes) else text.encode())
        self.press("o" + "y" * ("not saved" in self.text) + name + "\\r")

    def saved(self, name="NEW"):
        self.press("s")
        self.press("y" * ("Save anyway?" in self.text) + f"{name}\\r")
        assert f"Saved {name}.BAS" in self.text
        return (self.folder / f"{name}.BAS").read_text("utf-8")

    @property
    def files(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir()}

    @property
    def rows(self):
        floors = range(1, self["LEVELS"] + 1)
        return [",".join(self.basic[f"MAZE$({row},{floor})"][1:21]) for floor in floors for row in range(1, 23)]

    def point(self, column, row, down):
        """Move the mouse to a cell of the screen."""
        self.basic.machine.pen.move((column - 0.5) / 80, (row - 0.5) / 25, down)
        self.basic.advance(seconds=0.1)

    def drag(self, *squares):
        for column, row in squares:
            self.point(5 + 2 * column, row + 2, down=True)
        self.point(5 + 2 * column, row + 2, down=False)

    def click(self, words):
        row, line = next(found for found in enumerate(self.basic.screen.text.split("\n"), 1) if words in found[1])
        for down in [True, False]:
            self.point(line.index(words) + 1, row, down)
