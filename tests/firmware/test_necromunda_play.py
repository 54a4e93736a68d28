"""Necromunda through the real pages."""

from dataclasses import replace
from statistics import mean

import pytest

from tableside_firmware.games.necromunda import NecromundaGame
from tableside_firmware.screens.panels import Facts, Tracks
from tests.firmware.seat import Seat

GAME = NecromundaGame()


def moving(**choices):
    """In Ash's first movement phase."""
    seat = Seat(game=GAME, **choices)
    return seat.throw("6 1r") if "red" in seat.box.context.settings.dice else seat.throw("6").throw("1")


def aiming(**choices):
    """Ash Tough1 at Bilge Tough1."""
    return moving(**choices).press("ok up down ok")


def test_one_throw_settles_a_shot():
    seat = aiming()
    assert seat.prompt == (
        "Ash Tough1 at Bilge Tough1",
        "Throw 3",
        "white to hit + red to wound + green injury",
    )
    assert (seat.lines, seat.screen.corner) == (['Rifle: long 22", open'], "4+ 50%")
    assert seat.throw("4 5r 3g").lines == ["Bilge Tough1 down"]
    assert seat.prompt[:2] == ('Who is within 2" of Bilge Tough1?', "Nobody")


def test_up_is_range_and_down_is_cover():
    seat = aiming().press("up down down")
    assert (seat.lines, seat.screen.asides[0][0]) == (['Rifle: short 10", cover'], "BS3 short+1 cover-2")
    assert seat.press("down").main == "A miss"


def test_a_shot_like_the_last_needs_no_press():
    seat = aiming().press("down").throw("1 1r 1g").press("up up up ok down ok ok up")
    assert (seat.prompt[:2], seat.lines) == (
        ("Ash Tough1 at Bilge Tough1", "Throw 3"),
        ['Rifle: long 22", partial'],
    )
    assert seat.throw("5 1r 1g").lines[:2] == ["Hit, but no wound", "Bilge Tough1 pinned"]


@pytest.mark.parametrize("dice", ["3", "4 3", "4 4 1"])
def test_dice_of_one_colour_are_asked_for_only_while_they_matter(dice):
    seat = aiming(dice={"white": 6})
    for die in dice.split():
        assert seat.prompt[:2] == ("Ash Tough1 at Bilge Tough1", "Throw 1")
        seat.throw(die)
    assert (seat.prompt[0], seat.timeline.steps[-1].held) == ("Ash Tough2 aims at", {})


def test_a_die_that_failed_early_spares_the_later_ones_but_not_the_hit():
    seat = aiming().throw("1r")
    assert seat.main == "Throw 1"
    assert seat.throw("5").state["b2"].status == "pinned"


def test_naming_a_friend_and_throwing_for_his_nerve_are_one_step_and_the_box_rolls_his_flight():
    seat = aiming().throw("4 5r 6g").press("down down").throw("6 6")
    assert seat.lines[:2] == ["Nerve fails", "Bilge Tough2 broken"]
    assert seat.lines[2].startswith("Bilge Tough2 runs")
    assert seat.press("back").lines == ["Undid Bilge Tough2 nerve", "Bilge Tough2 stands"]


def test_a_charge_and_its_bout():
    seat = moving().press("up ok down ok down ok")
    assert seat.prompt == ("Ash Boss v Bilge Tough1", "Throw 3", "2 white for A + red for B")
    assert seat.throw("5 2 3r").lines == ["Ash Boss wins 10-6"]
    assert seat.throw("1 2 3 4").throw("3").lines == ["Down in a fight is out", "Bilge Tough1 out of action"]


def test_a_grenade_that_strays_says_where_to():
    seat = moving().press("ok up up up ok up up").throw("1").throw("2 3r")
    assert (seat.lines[0][:11], seat.lines[1]) == ('Lands 3" at', "from Bilge Boss")
    assert seat.prompt[0] == "Who is under the blast?"


def test_a_grenade_thrown_too_far_is_measured_from_the_end_of_its_range():
    def thrown():
        return moving().press("ok up up up ok up up down down down ok")

    assert thrown().throw("2 3r").lines[1] == "from its full range"
    assert thrown().throw("5 3r").lines == ["It lands at full range"]


def test_a_misread_die_is_corrected_from_the_log():
    seat = aiming().throw("3 5r 3g").press("hold-back")
    assert seat.screen.rows == ["Rifle at Bilge Tough1", "BS3 needs 4: 3, miss"]
    assert seat.press("ok 4 ok ok").lines == ["Corrected", "Bilge Tough1 down"]


def test_the_edit_menu_sets_a_fighter():
    seat = moving().menu("Edit the game").menu("Bilge Runner").press("ok up ok")
    assert seat.state["b5"].status == "pinned"


def test_a_stalemate_is_shown_as_a_draw():
    seat = Seat(replace(moving().state, turn=100), game=GAME).choose("No shots")
    assert seat.prompt[:2] == ("Game over: stalemate", "A draw")
    assert GAME.lost_in(seat.state) == "Stalemate"


def test_the_set_up_owns_up_to_its_starter_data():
    assert GAME.setup_note({}, None) == "Starter gangs; house rules"


def test_the_browser_shows_wounds_and_rosters():
    panels = {panel.title: panel for panel in GAME.panels(aiming().throw("4 5r 1g").state)}
    tracks, roster = panels["Bilge: wounds, flesh wounds"], panels["Ash roster"]
    assert (type(tracks), type(roster)) == (Tracks, Facts)
    assert tracks.rows[1][:3] == ("Tough1", [[False], [True, False, False]], "pinned, WS2 BS2")
    assert 'Grenade 8"' in roster.rows[3][1]


@pytest.mark.slow
def test_presses_and_throws_in_a_turn():
    """The figures in docs/necromunda.md; `-s` prints them."""
    games = []
    for seed in range(20):
        seat = Seat(game=GAME, seed=seed)
        (player := seat.player(seed)).play()
        events = [event for step in seat.timeline.steps for event in step.events]
        attacks = sum(it["event"] == "bout" or (it["event"] == "shot" and not it["second"]) for it in events)
        games.append((seat.state.turn, player.presses, len(player.thrown), attacks))
    turns, presses, throws, attacks = map(mean, zip(*games, strict=True))
    print(f"{turns=} and in each {presses / turns=:.1f} {throws / turns=:.1f} {attacks / turns=:.1f}")
    assert presses / turns < 12
    assert throws / turns < 9
