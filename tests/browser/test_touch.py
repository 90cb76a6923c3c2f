"""The page on a phone."""

import time

import pytest

from gwbasic.web import gallery, links

_SIZES = [(390, 664), (320, 520), (750, 342), (640, 300)]
_SIZES_ABOVE_A_KEYBOARD = [(390, 360), (750, 150)]
_HIDDEN_KEYS = """() => [...document.querySelectorAll("#keys > *, #typing-keys > *, #controls > :not([hidden])")]
  .filter((button) => {
    const { left, top, right, bottom } = button.getBoundingClientRect();
    const corners = [[left + 5, top + 5], [right - 5, bottom - 5]];
    return corners.some((at) => !button.contains(document.elementFromPoint(...at)));
  })
  .map((button) => button.textContent)"""


@pytest.fixture
def echo(on_a_phone, home):
    """Runs a program that prints the code of each key, unless it is the last one again."""
    program = b"""10 KEY 5,"":PRINT "ready"
    20 K$=INKEY$:IF K$="" OR K$=LAST$ THEN 20
    30 PRINT HEX$(ASC(RIGHT$(K$,1)));" ";:LAST$=K$:GOTO 20"""
    on_a_phone.go(home + "#" + links.for_file(program, {}))
    on_a_phone.see("ready")
    return on_a_phone


def test_a_thumb_rolls_round_the_arrows_and_more_keys_has_the_rest(echo):
    echo.swipe(*(echo.place("#arrows", *at) for at in [(0.5, 0.2), (0.8, 0.5), (0.5, 0.8)]))
    echo.tap("More keys")
    assert echo.text("page") == "2 of 3"
    echo.tap("F5", "More keys", "PgDn", "More keys", "More keys")
    echo.see("48 4D 50 3F 51")
    echo.page.locator("#keys").get_by_role("button", name="Break").tap()
    echo.see("Break in")


def test_a_tap_counts_once_after_a_swipe_and_beside_another_finger(echo):
    echo.swipe(*(echo.place("#screen", 0.5, down) for down in (0.2, 0.4, 0.6, 0.8)))
    echo.tap("Sound")
    assert echo.page.get_attribute("#sound", "aria-pressed") == "false"
    thumb, finger = echo.place("#arrows", 0.5, 0.2) | {"id": 0}, echo.place("#break") | {"id": 1}
    echo.touch("touchStart", thumb)
    echo.touch("touchStart", thumb, finger)
    echo.touch("touchEnd", finger)
    echo.see("Break in")
    echo.touch("touchEnd")


def test_a_lumpie_is_met_fled_from_and_beaten(on_a_phone, home):
    player, game = on_a_phone, gallery.listing("LUMPIES")
    game += b"100 HEALTH=99\r\n120 LURK!=1\r\n130 STRAYS=0\r\n140 TOUGH=1\r\n"  # so that chance decides nothing
    player.go(home + "#" + links.for_file(game, {}))
    player.see("to face the LUMPIES")
    player.tap("Space")
    player.see("Strength")
    player.tap("Up", "Up", "Up", "Right", "Up", "Up", "Right", "Up", "Up")
    player.see("F fight")
    player.tap("Run")
    player.see("You flee")
    player.tap("Up")
    player.see("F fight")
    player.until(lambda: "surrenders" in player.text() or player.tap("Fight") or time.sleep(0.3))


def test_every_key_is_in_reach_on_phones_upright_and_sideways(on_a_phone, home):
    on_a_phone.go(home + "?run=MAZEEDIT")  # which has the most
    on_a_phone.page.get_by_role("button", name="Corridor").wait_for()
    for width, height in _SIZES:
        on_a_phone.page.set_viewport_size({"width": width, "height": height})
        for page in range(4):
            assert on_a_phone.page.evaluate(_HIDDEN_KEYS) == [], (width, height, page)
            on_a_phone.tap("More keys")
        screen = on_a_phone.page.locator("#screen").bounding_box()
        assert screen["width"] > 240 and screen["y"] + screen["height"] <= height


def test_an_error_hides_no_key_and_a_phones_keyboard_hides_no_cursor(on_a_phone, home):
    page = on_a_phone.page
    on_a_phone.go(home + "#" + links.for_file(b"10 LOCATE 21:PRINT SQR(-1)", {}))
    on_a_phone.see("not negative", "notice-text")
    on_a_phone.see("Ok")
    on_a_phone.tap("More keys")
    for width, height in _SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(_HIDDEN_KEYS) == [], (width, height)
        assert on_a_phone.place("#screen", down=1)["y"] <= on_a_phone.place("#notice", down=0)["y"] + 1
    on_a_phone.tap("Type")
    for width, height in _SIZES_ABOVE_A_KEYBOARD:
        page.set_viewport_size({"width": width, "height": height})
        on_a_phone.until(lambda height=height: 0 < on_a_phone.place("#screen", down=23 / 25)["y"] < height)
        assert page.locator("#screen").bounding_box()["width"] > 300
        assert on_a_phone.place("#notice", down=1)["y"] <= height + 1


def test_the_dialogs_buttons_show_on_a_phone_that_is_sideways(echo):
    echo.drop({f"{number}.DAT": b"" for number in range(8)})
    echo.see("7.DAT", "notice-text")
    echo.page.set_viewport_size({"width": 640, "height": 300})
    for name in ("Files", "Share"):
        echo.tap(name)
        assert echo.place("dialog[open] form", down=1)["y"] < echo.place("dialog[open]", down=1)["y"] <= 300
        echo.tap("Close")


def test_a_tap_on_the_prompt_brings_up_the_keyboard_in_place_of_the_gallery(on_a_phone, home):
    page = on_a_phone.page
    on_a_phone.go(home)
    on_a_phone.see("Ok")
    assert page.locator("#gallery").is_visible()
    page.locator("#screen").tap()
    assert page.evaluate("document.activeElement.inputMode") == "text"
    assert page.locator("#arrows").is_visible() and not page.locator("#gallery").is_visible()
