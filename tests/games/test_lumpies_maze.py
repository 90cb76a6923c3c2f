"""The maze as users edit it: what Lumpies accepts, and what it says about mistakes."""

import pytest

from tests.games.lumpies_player import LISTING, LUMPIE, Game, level, listing, maze_rows, session

TOP = level("#####.", "#####.H")
BOTTOM = level("", "#####CH")
ROW = ",".join("0" * 20)


def with_row(index, row):
    rows = TOP + BOTTOM
    rows[index] = row
    return listing(rows)


MISTAKES = {
    "Line 2050: the row is too short. It has 19": with_row(4, ROW[2:]),
    "Line 2440: the row is too long. It has 21": with_row(43, ROW + ",0"),
    "Line 2030: number 1 is 9.": with_row(2, "9" + ROW[1:]),
    "Line 2030: number 20 is 0 1.": with_row(2, ROW + " 1"),
    "Line 2030: only a REM may follow": with_row(2, ROW + ":DATA 1"),
    "Line 2030: it must be DATA": listing(TOP + BOTTOM).replace("2030 DATA", "2030 DTA"),
    "Line 2010: the entry, its sixth number, is walled in. It must be an open square": with_row(0, ROW),
    "Line 2010: the entry, its sixth number, is walled in": with_row(1, level("######H")[0]),
    "Line 2440: too few rows. The maze ends here, but level 2 has only 21 of its 22. Line 90 asks for 99 levels."
    " Is line 2100 missing?": listing(TOP + BOTTOM, levels=99).replace(f"2100 DATA {ROW}\n", ""),
    "Line 2010: the maze starts here, and has no communications room": listing(TOP + TOP),
    "Line 2230: level 2 has no ladder": listing(TOP + level("C")),
    "Line 90: LEVELS must be 1 or more": listing(TOP + BOTTOM, levels=0),
    "memory is too full": listing(TOP + BOTTOM * 14),
}


def start(basic, folder, text):
    (folder / "MAZE.BAS").write_text(text)
    return Game(basic, "MAZE.BAS")


@pytest.mark.parametrize("message", MISTAKES)
def test_a_mistake_is_named_with_its_line(tmp_path, message):
    with session(tmp_path, "cga") as basic:
        assert message in start(basic, tmp_path, MISTAKES[message]).text
        assert not basic.running


def test_ten_wide_open_levels_with_spaces_and_remarks(tmp_path):
    rows = level(*["." * 20] * 21, "HC" + "L" * 18) * 10
    rows[0] = f"  {rows[0].replace(',', ' , ')} :REM 1,2: the entry"
    rows[1] = rows[1].replace(",", ",0") + " ' 3,4"
    with session(tmp_path) as basic:
        game = start(basic, tmp_path, listing([*rows, ROW]) + "2225 REM Level 2\n")
        game.press(" ")
        assert "rows from line 4210 on are not in play" in game.text
        game.press("{UP}")
        assert game.place == (6, 2, 1) and "Level 1 South" in game.text
        maze = game["MAZE%()"]
        rows_of_lumpies = [
            row for column in maze for row, cells in enumerate(column) for cell in cells if cell & 15 == LUMPIE
        ]
        placed = rows_of_lumpies.count(22)
        assert 0.75 < placed / 180 < 0.95 and 25 <= len(rows_of_lumpies) - placed <= 30
        for square in [(1, 1), (10, 10), (20, 21)]:
            game["COL"], game["ROW"] = square
            game.press("{LEFT}{DOWN}")
        assert basic.running and basic.evaluate('FRE("")') > 1500


def test_the_listing_keeps_its_promised_shape():
    text = LISTING.read_bytes().decode("ascii")
    lines = text.split("\r\n")[:-1]
    assert "90 LEVELS=2" in lines and max(map(len, lines)) < 80
    assert [int(line.split()[0]) for line in lines[-44:]] == list(range(2010, 2441, 10))
    rows = maze_rows(text)
    for squares in ["".join(rows[:22]), "".join(rows[22:])]:
        assert abs(squares.count("5") - squares.count("6")) <= 2
    assert "".join(rows).count("8") == 1
