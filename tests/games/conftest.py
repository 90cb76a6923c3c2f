from contextlib import closing

import pytest

from tests.games.lines_player import Player


@pytest.fixture(scope="session")
def fresh_slots(tmp_path_factory):
    """Drawing the four pages takes longer than most tests, so one run of LINES.BAS serves for as long as it lasts."""

    def players():
        while True:
            with Player(tmp_path_factory.mktemp("lines"), "Adjust speed = OFF") as player:
                settings = player.basic["SETTING%()"]
                player.ini.unlink()
                yield player
                while player.start_afresh(settings):
                    yield player

    with closing(players()) as supply:
        yield supply


@pytest.fixture
def slots(fresh_slots):
    """Lines of Luck with 20 credits and the default options, except that its wheels run flat out."""
    return next(fresh_slots)


@pytest.fixture(scope="session")
def workbench(tmp_path_factory):
    """Lines of Luck stopped, so that its subroutines can be called one by one."""
    with Player(tmp_path_factory.mktemp("lines")) as player:
        yield player
