from tableside_firmware.game import Line
from tableside_firmware.screens.canvas import Canvas
from tableside_firmware.screens.font import LARGE, MEDIUM, SMALL
from tableside_firmware.screens.prompt import PromptScreen


def test_the_fullest_wording_that_fits_is_drawn():
    chosen, expected = Canvas(), Canvas()
    chosen.text(0, 0, ("Precision Aim at the Firethrower, hasted", "Precision Aim at F"))
    expected.text(0, 0, "Precision Aim at F")
    assert chosen.image == expected.image
    assert chosen.clipped == []


def test_text_that_is_too_long_too_low_or_over_other_text_is_noticed():
    canvas = Canvas()
    canvas.text(0, 0, "much too long for a large line", LARGE)
    canvas.text(0, 60, "low")
    canvas.text(4, 4, "over")
    assert canvas.clipped == ["much too long for a large line", "low", "over"]


def test_every_letter_looks_like_no_other():
    letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789▲▼"
    for font in (SMALL, MEDIUM, LARGE):
        assert len({font.glyph(letter).tobytes() for letter in letters}) == len(letters)


def test_a_die_has_as_many_pips_as_its_value():
    for value in range(1, 7):
        canvas = Canvas()
        canvas.die(0, 0, value)
        assert canvas.image.crop((0, 0, 10, 10)).histogram()[0] == 4 * value


def test_the_worst_enemy_turn_still_fits_in_brief():
    fills = [Line("", brief) for brief in ("Fill LS 123456", "RS 123456", "LA 1234", "RA 123", "Legs 1234")]
    moves = [Line("", brief) for brief in ("Torso 123", "M to 2L", "T to 3M", "A to 4S", "Act LA 2")]
    assert PromptScreen("", "", dice=[[1, 2]], lines=fills + moves).drawn().clipped == []
