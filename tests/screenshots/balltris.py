"""Balltris. The cups and the scores are arranged, so that each picture has something to show."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from tests.games.balltris_player import BLUE, GREEN, HUES, RED, SCREENS, TRIANGLE, YELLOW, Player, heap

HILLS = {(row, column): hue for (row, column), hue in heap(9, seed=4).items() if row <= 4 + abs(column - 12) // 2}
CHAIN = dict.fromkeys([(4, 12), (4, 10), (3, 9), (3, 13), (2, 14)], RED)


def tour(player: Player) -> Iterator[str]:
    """Visit every screen, and name each while it is up."""
    player.press("", 0.25)
    yield "title"
    player.begin().press("+" * 8)
    player.basic["SCORE!"] = 12480
    player.drop()
    player.arrange(HILLS, TRIANGLE, [YELLOW, BLUE, GREEN], row=12)
    player.press("")
    yield "play"
    player.press("{F1}{DOWN}", 0.2)
    yield "effects"
    player.press("{ESC}{ESC}", 0.2)
    yield "help"
    player.press("x")
    player.arrange(HILLS | CHAIN, row=6)
    player.press(" ")
    player.until(lambda: player["CASCADE"] and 0.36 < player["PHASE!"] < 0.44)
    yield "burst"
    player.arrange(heap(13, hues=HUES[1:]), column=12)
    player.drop()
    player.until(lambda: "your name" in player.text, step=0.5)
    yield "over"


def shoot(folder: Path, names: dict[str, str], **display) -> None:
    with tempfile.TemporaryDirectory() as drive, Player(drive, **display) as player:
        for screen in tour(player):
            player.finish_frame()
            if screen in names:
                player.basic.screen.save(folder / f"balltris-{names[screen]}.png")


def capture(folder: Path) -> None:
    shoot(folder, {name: name for name in ("title", "play", "effects", "help", "burst", "over")}, **SCREENS[640, 480])
    shoot(folder, {"play": "640x400"}, **SCREENS[640, 400])
    shoot(folder, {"play": "320x200"}, **SCREENS[320, 200])
    shoot(folder, {"play": "mono"}, monitor="mono", **SCREENS[640, 480])
