"""Mecha Squad at the table."""

import json
from random import Random

import pytest

from tableside_firmware.games.mecha_squad import MechaSquadGame
from tableside_firmware.games.mecha_squad.illustrated import HandScreen, PictureScreen
from tableside_firmware.screens.canvas import wordings
from tableside_firmware.screens.panels import Figure, Tracks
from tableside_rules.mecha_squad.city import names
from tests.firmware.seat import Seat

GAME = MechaSquadGame()
LARGEST = {
    "parts": dict.fromkeys(("head", "arms", "legs", "core"), 20),
    "city": ["S" + "." * 14, "LPR" * 5, *["." * 15] * 13],
    "grid": {
        "boxes": [[1, 2, 3, 4, 5]] * 5,
        "rows": [["white-step", "red-step", "reroll", "flip"]] * 5,
        "columns": [["set"] * 4] * 5,
    },
    "pools": {str(difference): {"red": 4, "white": 4} for difference in range(1, 6)},
    "stages": {"3": {"life": [24, 25, 25, 25]}},
}


def pick(seat, words):
    """Go along the row to that option."""
    for _ in range(70):
        if words in (*wordings(seat.screen.caption), *wordings(seat.screen.main)):
            return seat
        seat.press("down")
    raise AssertionError(f"{words} is not on offer")


def at_the_last_colour(**choices):
    """The pilot keeps a red 6 and is offered a white 2; the enemy has 4 and 5."""
    seat = pick(Seat(game=GAME, **choices).throw("6r 4r 1 1 1k"), "Red: you 6, foe 4").throw("1 1 1k")
    return pick(seat, "Black 1: re-roll").throw("2 5")


def at_the_attack():
    seat = pick(at_the_last_colour(), "White: you 2, foe 5").press("ok")
    while not seat.main.startswith("Throw") or not isinstance(seat.screen, PictureScreen):
        seat.press("ok")
    return seat.throw("1r 3r 5r 3 6")


def test_a_turn_of_likely_answers_takes_one_press():
    seat = Seat(game=GAME)
    player = seat.player(3)
    while seat.state.turn < 2:
        player.act()
    assert (player.presses, seat.state.drawn) == (1, 1)


def test_a_placing_shows_the_attack_and_the_hit_that_it_leads_to():
    seat = pick(at_the_last_colour(), "White: you 2, foe 5")
    assert seat.lines[:2] == ["Attack 5 dice, re-roll white", "Row 1: core -1 or arms -1"]


def test_up_reaches_a_choice_that_the_plan_would_answer():
    seat = at_the_last_colour().press("up")
    assert seat.prompt[0] == "Choose a part"
    other = seat.press("down").main
    part = other.removeprefix("Hit: ").split()[0]
    assert seat.press("ok").state.mecha.parts[part] < seat.state.sheet.parts[part]


def test_down_moves_the_shape_on_the_map_and_a_throw_draws_it():
    seat = at_the_last_colour().press("ok")
    first, second = seat.screen.picture.placing, seat.press("down").screen.picture.placing
    assert first != second
    assert names(seat.throw("1r").state.outline) == names(second)


def test_a_reroll_asks_for_its_dice_alone_and_the_box_remembers_the_rest():
    seat = pick(at_the_attack(), "Re-roll white 6")
    assert seat.prompt[1:] == ("Throw 1", "White die")
    assert isinstance(seat.throw("3").screen, HandScreen)
    assert [die.name for die in seat.screen.hand.dice] == ["r1", "r3", "r5", "w3", "w3"]
    assert seat.prompt == ("Strike: three alike", "Throw 5", "2 red + 2 white + black")


def test_the_next_fate_roll_accepts_the_strike_and_undo_takes_it_back():
    seat = pick(at_the_attack(), "Re-roll white 6").throw("3").throw("1r 2r 3 4 5k")
    assert (seat.state.turn, seat.lines[0]) == (2, "Monster -3: 27 left")
    assert seat.press("back").lines[:2] == ["Undid Three alike", "Monster back to 30"]


def test_the_log_gives_the_working():
    steps = at_the_attack().timeline.steps
    working = [line for step in steps for line in GAME.working(step.state, step.events)]
    assert {"Foe's dice differ by 1: row 1", "Sum 9: a shape of 4", "Sum 8: re-roll white"} <= set(working)


def test_on_paper_the_shape_is_shown_and_undo_says_to_erase_it():
    seat = at_the_last_colour(setup={"city": "paper"}).press("ok")
    assert (seat.prompt[0], seat.press("down").prompt[0]) == ("Hits no zone", "On lab")
    assert seat.throw("1r").state.threatened == ("lab",)
    assert "Erase 1 shape" in seat.press("back").lines


def test_the_edit_menu_sets_the_monsters_life():
    seat = Seat(game=GAME).menu("Edit the game").menu("Monster").press("ok down ok")
    assert seat.state.life == 29


def test_the_setup_says_that_its_data_is_starter_data():
    assert "starter data" in Seat(game=GAME).menu("New game").screen.note
    assert "Your data" in GAME.setup_note({"content": "{}"}, None)


def test_the_browser_shows_the_map_and_every_pilot():
    panels = GAME.setup_panels({"pilots": "2", "stage": "3"})
    assert [panel.title for panel in panels if isinstance(panel, Tracks)][1:] == ["Pilot 1", "Pilot 2"]
    city = next(panel for panel in panels if isinstance(panel, Figure))
    assert sum(shape.tag == "rect" for shape in city.shapes) == 100


@pytest.mark.slow
@pytest.mark.parametrize("city", ["box", "paper"])
def test_every_option_fits_with_the_largest_content(city):
    setup = {"content": json.dumps(LARGEST), "stage": "3", "pilots": "4", "city": city}
    seat, rng = Seat(game=GAME, setup=setup, camera=False), Random(1)
    while seat.state.turn < 12 and not seat.state.outcome:
        for key in rng.choices(["up", "down"], k=rng.randrange(4)):
            assert seat.press(key).screen.drawn().clipped == [], seat.screen
        for screen in (seat.press("ok").screen, *GAME.views(seat.state)):
            assert screen.drawn().clipped == [], screen
