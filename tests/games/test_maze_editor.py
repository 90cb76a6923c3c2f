"""MAZEEDIT.BAS, worked with its keys."""

import errno
import itertools
from pathlib import Path

import pytest

from tests.games import lumpies_player
from tests.games.lumpies_player import LISTING, Bot, Game, guide_rows, level, maze_rows, session

SMALL = level("#####.", "#####.H") + level("", "####C.H")


def listing(rows):
    """A listing with next to no game in it, which is quick to read."""
    return lumpies_player.listing(rows, game="10 REM The game\n90 LEVELS=2\n100 END")


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("editor")
    with session(folder, "ega") as basic:
        editor = Game(basic, "MAZEEDIT.BAS")
        editor.folder = folder
        assert "LUMPIES.BAS Level 1 of 2" in editor.text
        assert "Everything can be reached" in editor.text and "Well balanced" in editor.text
        yield editor


@pytest.fixture
def editor(running):
    """The editor, on a small maze in an otherwise empty folder."""
    for path in running.folder.iterdir():
        path.unlink()
    load(running, listing(SMALL))
    return running


def load(editor, text, name="SMALL"):
    (editor.folder / f"{name}.BAS").write_bytes(text.encode("latin-1"))
    editor.press("o" + "y" * -editor["DIRTY"] + name + "\\r")


def files(editor):
    return {path.name: path.read_bytes() for path in editor.folder.iterdir()}


def saved(editor, name="NEW"):
    editor.press(f"s{name}\\r")
    assert f"Saved {name}.BAS" in editor.text
    return (editor.folder / f"{name}.BAS").read_text()


def test_the_game_is_written_back_unchanged(editor):
    editor.press("oLUMPIES\\r")
    saved(editor)
    assert files(editor)["NEW.BAS"] == LISTING.read_bytes()  # and no Ctrl+Z, to hide rows that are added later


def test_all_of_the_guides_maze_can_be_reached(editor):
    load(editor, listing(maze_rows(LISTING.read_text()) + guide_rows()))
    assert "of 3" in editor.text and "Everything can be reached" in editor.text


def test_painting_drawing_and_undoing(editor):
    editor.press("{DOWN}{DOWN}1 {DOWN}{LEFT} {LEFT}6{LEFT}5{LEFT}7u{F4}{F10}")
    assert maze_rows(saved(editor))[:22] == level("#####.", "#####.H", "#####.", "##LF..")


def test_adding_and_removing_levels(editor):
    editor.press("a")
    text = saved(editor)
    assert "\n90 LEVELS=3\n" in text and text == listing(SMALL + level("#####H"))
    editor.press("{PGUP}rn")
    assert "Level 2 of 3" in editor.text
    editor.press("ry{RIGHT}8")
    assert saved(editor, "TWO") == listing(SMALL[:22] + level("#####HC"))
    load(editor, listing(SMALL + level("H") * 7))
    editor.press("aa")
    assert "Level 10 of 10" in editor.text and "No more levels fit" in editor.text


@pytest.mark.parametrize(
    ("keys", "warning"),
    [
        ("{DOWN}" * 9 + "7", "Can't be reached: 1."),
        ("{DOWN}" * 9 + "7{PGDN}w", "Level 1 of 2, col 6, row 10"),
        ("{DOWN}8", "Can't be reached: 4."),  # the communications room can't be walked through
        ("{PGDN}{DOWN}0", "Can't reach communications"),
        ("{PGDN}{DOWN}{LEFT}1", "No communications room"),
        ("{DOWN}{RIGHT}1", "Level 1 has no ladder"),
        ("0", "The entry is walled in"),
        ("{DOWN}5 {DOWN}{DOWN} ", "Hard: more Lumpies than food"),
        ("{DOWN}6 {DOWN}{DOWN} ", "Easy: more food than Lumpies"),
    ],
)
def test_warnings(editor, keys, warning):
    assert warning not in editor.text
    editor.press(keys)
    assert warning in editor.text


def test_a_maze_that_cannot_be_won_is_saved_only_after_a_warning(editor):
    editor.press("0s")
    assert "can't be won. Save anyway?" in editor.text
    editor.press("n")
    assert list(files(editor)) == ["SMALL.BAS"]


def test_generated_levels_are_whole_and_a_bot_wins_them(editor):
    editor.press("oLUMPIES\\r")
    for keys in ["gy", "ag", "{PGUP}gy", "{PGUP}ryrygy"]:
        editor.press(keys)
        assert "The maze can be won" in editor.text and "Everything can be reached" in editor.text
        assert "Well balanced" in editor.text
    assert "\n90 LEVELS=1\n" in saved(editor)
    with session(editor.folder, "cga") as basic:
        assert Bot(Game(basic, "NEW.BAS"), careful=True).play()


def test_nothing_is_overwritten_or_thrown_away_without_asking(editor):
    (editor.folder / "MAZE1.TMP").write_text("somebody's")
    before = files(editor)
    editor.press("2")
    for key, question in [("s\\r", "SMALL.BAS exists"), ("q", "unsaved"), ("o", "unsaved"), ("g", "Replace level 1")]:
        editor.press(key)
        assert question in editor.text
        editor.press("n")
        assert files(editor) == before and editor.code((6, 1, 1)) == 2
    editor.press("s\\ry")
    after = files(editor)
    assert after.keys() == before.keys() and after["MAZE1.TMP"] == b"somebody's"
    assert b"2010 DATA 0,0,0,0,0,2," in after["SMALL.BAS"]


def check_that_nothing_was_lost(editor, before):
    assert "Not saved: " in editor.text and files(editor) == before
    assert "2010 DATA 0,0,0,0,0,2," in saved(editor)


@pytest.mark.parametrize("failing", [1, 2])
def test_a_failed_rename_loses_nothing(editor, monkeypatch, failing):
    calls, rename = itertools.count(1), Path.rename

    def unreliable(path, target):
        if next(calls) == failing:
            raise OSError(errno.EIO, "the disk failed")
        return rename(path, target)

    before = files(editor)
    monkeypatch.setattr(Path, "rename", unreliable)
    editor.press("2s\\ry")
    check_that_nothing_was_lost(editor, before)


@pytest.mark.parametrize("room", [0, len(listing(SMALL)) - 10])
def test_a_full_disk_loses_nothing(editor, room):
    resource = pytest.importorskip("resource")
    before, limits = files(editor), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        editor.basic.press("2s\\r")
        editor.basic.advance(seconds=1)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    check_that_nothing_was_lost(editor, before)


@pytest.mark.parametrize("name", ["NOWHERE/NEW", "A*B"])
def test_a_bad_name_loses_nothing(editor, name):
    before = files(editor)
    editor.press(f"2s{name}\\r")
    check_that_nothing_was_lost(editor, before)


def test_other_forms_of_a_listing_open_and_remarks_are_kept(editor):
    rows = [*SMALL]
    rows[1] = f" {rows[1].replace(',', ' , ')} :REM the way down"
    text = listing(rows).replace("2230 DATA", "2225 REM Level 2\n2230 data")
    load(editor, "A title\r" + text.replace("\n", "\r") + "\x1ajunk")
    rows[1] = SMALL[1] + ":REM the way down"
    rows[22] += ":REM Level 2"
    assert maze_rows(saved(editor)) == rows


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("10 PRINT\n", "not a Lumpies listing"),
        ("\xff\x01\x02", "not plain text"),
        (listing(SMALL * 6), "too many levels"),
        (listing(SMALL).replace("2030 DATA", "2015 DATA"), "line 2015 is out of order"),
    ],
    ids=range(4),
)
def test_a_file_that_will_not_open_leaves_the_maze_as_it_was(editor, text, reason):
    editor.press("2")
    load(editor, text, "BAD")
    assert reason in editor.text and "SMALL.BAS (not saved)" in editor.text and editor.code((6, 1, 1)) == 2


def test_padded_codes_open(editor):
    load(editor, listing([SMALL[0], SMALL[1].replace(",", ",\xc2\xa00"), *SMALL[2:]]))
    assert maze_rows(saved(editor)) == SMALL


def test_a_bad_row_is_named(editor):
    load(editor, listing([*SMALL[:4], "1,9,1", *SMALL[5:]]))
    assert "Line 2050 was not 20 codes" in editor.text


def test_p_saves_and_plays(tmp_path):
    (tmp_path / "LUMPIES.BAS").write_text(listing(SMALL).replace("100 END", '100 READ A:PRINT "It starts with";A'))
    with session(tmp_path, "ega") as basic:
        editor = Game(basic, "MAZEEDIT.BAS")
        editor.press("{LEFT}" * 5 + "6p\\r")
        assert "It starts with 6" in editor.text and (tmp_path / "MYMAZE.BAS").exists()
