"""The rules of Lumpies, and whole games, on a PCjr and on a PC with a CGA."""

import pytest

from tests.games.lumpies_player import (
    CORRIDOR,
    DOOR,
    FOOD,
    LADDER,
    LUMPIE,
    PRISONER,
    RADIO,
    WALL,
    Bot,
    Game,
    guide_rows,
    level,
    listing,
    session,
)

NORTH, EAST, SOUTH, WEST = range(4)
VIEW, MAP = (3, 9, 188, 141), (194, 9, 316, 141)
# A corridor down column 6, and three levels whose ladders are, and are not, above each other.
ARENA = (
    level("#####..H", *["#####."] * 9, "#####.P", "#C")
    + level("#######H.", "", "", "..H.")
    + level("", "", "", "", "#H.", "", "", "", "", "", "", "########.H")
)


@pytest.fixture(scope="module", params=["pcjr", "cga"])
def basic(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lumpies")
    (folder / "ARENA.BAS").write_text(listing(ARENA).replace("STRAYS=3", "STRAYS=0"))
    with session(folder, request.param) as basic:
        yield basic


@pytest.fixture(scope="module")
def arena(basic):
    game = Game(basic, "ARENA.BAS")
    assert "Trade ships are vanishing" in game.text and "John & Jeff Klein" in game.text
    game.press("{F1}")
    assert basic.machine.video.mode.number == (5 if game["JR"] else 1)
    assert game["JR"] == -(basic.machine.model.name == "pcjr")
    return game


@pytest.fixture
def game(arena):
    """A new game in the arena: the last one is lost, and the offer of another is taken."""
    arena["OUTCOME"], arena["FOE"] = 2, 1
    arena.press("zny" if "Go home" in arena.text else "zy")
    assert arena.place == (6, 1, 1) and arena["STRENGTH"] == 20
    arena["TOUGH"], arena.basic["BRITTLE!"] = 3, 0
    return arena


def put(game, row, code, column=6, power=0, weapon=0):
    game[f"MAZE%({column},{row},1)"] = code + 32 * power + 512 * weapon


def pixels(game, box):
    left, top, right, bottom = box
    page = game.basic.machine.video.visible.pixels
    return b"".join(page[y * 320 + left : y * 320 + right + 1] for y in range(top, bottom + 1))


def redrawn_view(game):
    game.press("xx")
    return pixels(game, VIEW)


def map_square(game, column, row):
    """The inside of a square of the map."""
    return pixels(game, (189 + column * 6, 3 + row * 6, 194 + column * 6, 8 + row * 6))


def sounds(game, keys):
    """The pitches that some keys bring about."""
    machine = game.basic.machine
    machine.sound.stop()
    start = machine.clock.now()
    game.press(keys)
    return tuple(tone.frequency for tone in machine.sound.track.tones if tone.level and tone.start >= start)


def test_walking_and_turning(game):
    assert game["FACING"] == SOUTH and "Weapon: none" in game.text
    for key, facing in [("{LEFT}", EAST), ("{DOWN}", WEST), ("{RIGHT}", NORTH)]:
        game.press(key)
        assert (game["FACING"], game.place) == (facing, (6, 1, 1))
    game.press("{UP}")  # off the edge of the maze
    assert game.place == (6, 1, 1) and "Solid rock" in game.text
    game.press("{DOWN}{UP}")
    assert game.place == (6, 2, 1)


def test_keys_with_no_meaning_do_nothing(game):
    before = pixels(game, (0, 0, 319, 199))
    game.press("qfrudynHPK1 \\r{ESC}{F1}{F9}{HOME}")
    assert pixels(game, (0, 0, 319, 199)) == before and game.basic.running


@pytest.mark.parametrize(("keys", "box"), [("xX", VIEW), ("Mm", MAP)])
def test_a_panel_switches_off_and_on(game, keys, box):
    before = pixels(game, box)
    game.press(keys[0])
    assert "is off" in game.text and pixels(game, box) != before
    game.press(keys[1])
    assert "is off" not in game.text and pixels(game, box) == before


def test_things_show_five_squares_away_and_smaller_but_not_behind_a_door(game):
    empty = redrawn_view(game)
    views = set()
    for code in [LADDER, LUMPIE, FOOD, PRISONER, RADIO]:
        sizes = []
        for row in [2, 6]:
            put(game, row, code, power=1, weapon=1)
            views.add(view := redrawn_view(game))
            sizes.append(sum(map(int.__ne__, view, empty)))
            put(game, row, CORRIDOR)
        assert sizes[0] > 3 * sizes[1] > 0
    assert len(views) == 10
    put(game, 2, DOOR)
    shut = redrawn_view(game)
    put(game, 3, LUMPIE, power=1, weapon=1)
    assert redrawn_view(game) == shut != empty
    game.press("{UP}")
    assert game.place == (6, 2, 1) and "Lumpie is just ahead" in game.text


def test_side_openings_show_on_their_own_side(game):
    before = redrawn_view(game)
    put(game, 3, CORRIDOR, column=7)  # to the east, which is on the left
    changed = [index % 186 for index, (a, b) in enumerate(zip(before, redrawn_view(game), strict=True)) if a != b]
    assert changed and max(changed) < 93


def test_the_map_shows_what_was_visited_and_is_remembered(game):
    arrow = map_square(game, 6, 1)
    assert not any(map_square(game, 6, 2))
    game.press("{UP}")
    assert map_square(game, 6, 2) == arrow != map_square(game, 6, 1)
    game.press("{DOWN}{UP}{RIGHT}{UP}")
    trail = pixels(game, (194, 9, 230, 141))
    game.press("{UP}")
    assert game["LEVEL"] == 2 and not any(pixels(game, (194, 9, 230, 141)))
    game.press("u")
    assert pixels(game, (194, 9, 230, 141)) == trail and any(trail)


def test_food_and_prisoners_count_once(game):
    put(game, 2, FOOD)
    put(game, 3, PRISONER)
    game.press("x{UP}{UP}")
    strength = game["STRENGTH"]
    assert 20 < strength <= 20 + game["MEAL"] and game["FREED"] == 1
    game.press("{DOWN}{UP}{DOWN}{UP}s")
    report = f"Strength {strength} Weapon none Weapon power 0 Level 1 of 3 Prisoners freed 1 of 1 Called home no"
    assert report in game.text
    game.press("y")
    assert game["OUTCOME"] == 0


def test_ladders(game):
    game.press("x{LEFT}{UP}{UP}")
    assert game.place == (8, 1, 2)
    game["COL"], game["ROW"], game["FACING"] = 2, 4, EAST
    game.press("{UP}")
    assert "Up or down?" in game.text
    game.press("zn{UP}{DOWN}{UP}")
    assert game.place == (3, 4, 2)
    game.press("D")
    assert game.place == (2, 5, 3)
    game.press("duu")
    assert game.place == (8, 1, 1)


def test_fleeing_leaves_the_lumpie_where_it_is_with_full_vigour(game):
    put(game, 2, LUMPIE, power=1, weapon=2)
    game["WEAPON"], game["POWER"] = 1, 9
    game.press("x{UP}r")
    assert game.place == (6, 1, 1) and game["STRENGTH"] == 20
    game.press("{UP}")
    while "Vigor 3" in game.text:
        game.press("f")
    assert "yo-yo: power 1. Vigor 2" in game.text
    game.press("{DOWN}")
    assert game.place == (6, 1, 1) and game["FACING"] == SOUTH
    game.press("{UP}")
    assert "yo-yo: power 1. Vigor 3" in game.text
    game.press("R")


@pytest.mark.parametrize(("power", "kept"), [(4, "wrench, power 5"), (6, "yo-yo, power 6")])
def test_the_stronger_weapon_is_kept(game, power, kept):
    put(game, 2, LUMPIE, power=power, weapon=2)
    game["WEAPON"], game["POWER"] = 1, 5
    game.press("x{UP}")
    rounds = 0
    while game.fighting:
        game.press("f")
        rounds += 1
    assert "surrenders his yo-yo" in game.text and f"Weapon: {kept}" in game.text
    assert game["STRENGTH"] == 20 - (rounds - 3) and game.code((6, 2, 1)) == CORRIDOR


def test_power_decides_the_odds_and_weapons_break(game):
    put(game, 2, LUMPIE, power=5, weapon=2)
    game["WEAPON"], game["TOUGH"] = 1, 999
    game.press("x{UP}")
    for power, fewest, most in [(1, 30, 42), (5, 19, 29), (9, 8, 18)]:
        game["POWER"], game["STRENGTH"] = power, 101
        game.press("f" * 50)
        assert fewest <= 101 - game["STRENGTH"] <= most
    game.basic["BRITTLE!"] = 1
    game.press("f")
    assert "Your wrench breaks! His yo-yo breaks!" in game.text and "Weapon: none" in game.text
    game.press("r{UP}")
    assert "bare hands: power 0" in game.text
    game.press("r")


def test_calling_home_and_the_reward(game):
    put(game, 2, RADIO)
    put(game, 3, WALL)
    game["FREED"] = 3
    game.press("{UP}{UP}")
    assert game.place == (6, 1, 1) and "Press S to go home" in game.text
    game.press("sn")
    assert game["OUTCOME"] == 0
    game.press("SY")
    assert "YOU WIN" in game.text and "2500 credits" in game.text and "Play again?" in game.text


def test_each_event_has_its_own_sound(game):
    for row, code in enumerate([CORRIDOR, FOOD, PRISONER, RADIO], 2):
        put(game, row, code)
    put(game, 4, LUMPIE, column=7, power=9, weapon=1)
    game.press("x")
    heard = [sounds(game, keys) for keys in ["{UP}"] * 4 + ["{RIGHT}{UP}", "{DOWN}{UP}", "f", "sy"]]
    game.press("yx")
    put(game, 2, LUMPIE, power=9, weapon=1)
    game["STRENGTH"] = 1
    game.press("{UP}")
    while game.fighting:
        defeat = sounds(game, "f")
    assert game["STRENGTH"] == 0 and "YOU LOSE" in game.text
    assert all(heard) and defeat and len({*heard, defeat}) == 9


def test_a_careful_bot_flees_and_wins(tmp_path):
    with session(tmp_path, "pcjr") as basic:
        bot = Bot(game := Game(basic), careful=True)
        assert bot.play() and bot.flights and "YOU WIN" in game.text
        game.press("n")
        assert not basic.running


def test_a_reckless_bot_loses(tmp_path):
    with session(tmp_path, "cga") as basic:
        assert not Bot(game := Game(basic), careful=False).play()
        assert "YOU LOSE" in game.text and game["STRENGTH"] == 0


def test_a_bot_wins_on_the_guides_third_level(tmp_path):
    rows = level("#####.H") + level("#####.H") + guide_rows()
    rows[61] = rows[61].replace("1", "8", 1)
    (tmp_path / "THREE.BAS").write_text(listing(rows).replace("HEALTH=20", "HEALTH=200"))
    with session(tmp_path, "cga") as basic:
        assert Bot(game := Game(basic, "THREE.BAS"), careful=False).play()
        assert game["LEVEL"] == 3
