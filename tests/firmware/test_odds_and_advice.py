"""The odds at each prompt, and advice on request."""

import json
from fractions import Fraction
from threading import Event

import pytest

from tableside_firmware.games.paper_mech.odds import percent
from tableside_firmware.inputs import AdviceReady
from tests.firmware.cube_seat import CubeSeat
from tests.firmware.seat import GAME, Seat
from tests.rules.positions import enemy, position

DYING = {"torso": (1, 2, 3)}


def advised(seat):
    seat.menu("Advice").box.handle(AdviceReady())
    assert seat.screen.drawn().clipped == []
    return seat


def test_an_action_shows_its_chances_before_it_is_chosen():
    seat = Seat(position(enemy("H", "3L", damage=2)))
    assert (seat.main, seat.prompt[2]) == ("Single Launch", "2 dice: hurt 89%, kill 44%")
    assert seat.press("ok").prompt[2] == "Need 3+: hurt 89%, kill 44%"


def test_haste_is_shown_against_waiting_and_what_waiting_risks():
    seat = Seat(position(enemy("H", "4S", time=3, damage=2), damage=DYING)).choose("Single Launch")
    assert (seat.prompt[0], seat.screen.corner) == ("Helo fires Machine Gun", "Torso 5%")
    assert seat.press("up").prompt[2] == "Haste -1: kill 25%, later 44%"
    assert seat.screen.asides[0][0] == "Wait: Helo fires, torso 5%"


def test_the_odds_are_for_when_the_shot_lands_and_the_haste_is_offered():
    seat = Seat(position(enemy("H", "3S", time=3)), box_rolls="enemy")
    while seat.main != "Full Salvo":
        seat.press("down")
    assert (seat.prompt[2], seat.screen.asides[0][0]) == (
        "Helo leaves your arc in 3",
        "Haste -2: hurt 91%, kill 10%",
    )
    assert seat.press("ok").lines[-2:] == ["Helo leaves your arc in 2", "▲ hastes your shot"]
    assert seat.state.damage == position().damage
    assert seat.press("up").prompt[2] == "Haste -2: kill 10%, later 0%"


def test_a_target_that_is_coming_into_range_has_odds():
    seat = Seat(position(enemy("H", "3L", time=1)))
    while seat.main != "Quick Pulse":
        seat.press("down")
    assert seat.prompt[2] == "2 dice: hurt 99%, kill 0%"


def test_the_default_is_no_shot_that_will_miss():
    seat = Seat(position(enemy("H", "3S", time=1), last_action="right-shoulder.3"))
    assert seat.press("ok").state.action.startswith("left-arm")


def test_the_default_repair_lets_the_mech_turn():
    wrecked = {"legs": (1, 2, 3, 4), "left-arm": (3, 4, 5, 6)}
    seat = Seat(position(damage=wrecked, wave_armour=2)).throw("6 6").press("ok")
    assert 4 not in seat.state.damage["legs"]


def test_a_position_that_cannot_be_won_is_called_so_and_advice_is_to_resign():
    seat = Seat(position(enemy("B", "7S", time=1), damage={"legs": (1, 2, 3, 4)}))
    assert seat.lines[0] == "Bike is beyond reach: no win"
    assert advised(seat).main == "Resign, or undo"
    assert seat.press("ok ok").main == "You resign"


def test_a_replay_takes_the_advice_that_was_given_then():
    start = position(enemy("T", "3M", time=7))
    then = Seat(start).choose("Turn and Squat").timeline.position()
    seat = Seat(start).menu("Advice")
    seat.box.handle(AdviceReady(json.loads(json.dumps(then))))
    assert seat.press("ok").timeline.position() == then


@pytest.mark.parametrize(
    ("chance", "words"),
    [
        (0, "0%"),
        (Fraction(1, 10**6), "<1%"),
        (Fraction(1, 8), "13%"),
        (Fraction(999, 1000), ">99%"),
        (1, "100%"),
    ],
)
def test_only_the_certain_is_shown_as_certain(chance, words):
    assert percent(Fraction(chance)) == words


def test_the_odds_are_switched_off_from_the_menu():
    seat = Seat(position(enemy("H", "3S", time=1), damage=DYING)).choose("Single Launch")
    assert seat.screen.corner == "Torso 5%"
    seat.menu("Settings").menu("Odds").press("back back")
    assert "%" not in str(seat.screen.drawn().words)
    assert seat.main.startswith("Throw")


def test_advice_is_only_given_on_request_and_taken_by_ok(mocker):
    asked = mocker.spy(GAME, "suggestion")
    seat = Seat(position(enemy("A", "3L", time=2), damage=DYING | {"legs": (1, 2, 3, 4)}))
    assert not asked.called
    assert (advised(seat).main, seat.lines) == (
        "Defend",
        ["Shields you from Artillery", "Left shoulder 1, time 2"],
    )
    assert seat.press("back").state.action is None
    assert advised(seat).press("ok").state.action == "left-shoulder.1"


def test_advice_to_haste_is_taken_by_throwing():
    unshielded = position(enemy("A", "3M", time=2, damage=2), damage={"left-shoulder": (1, 2, 3, 4, 5, 6)})
    seat = Seat(unshielded).choose("Quick Pulse")
    assert (advised(seat).main, seat.lines) == (
        "Haste at Artillery",
        ["80% to kill Artillery first", "Hasted by 1"],
    )
    assert seat.throw("6 1").lines[0] == "Artillery destroyed"


def test_a_cube_that_is_moved_overrules_the_advice():
    seat = advised(CubeSeat(position(enemy("T", "3M"))))
    assert seat.move("orange torso right-shoulder.1").steps == ["Single Launch"]


def test_there_is_no_advice_on_dice():
    assert advised(Seat()).main == "Nothing to decide"


def test_the_buttons_work_while_it_thinks(mocker):
    go_on = Event()
    mocker.patch.object(GAME, "suggestion", side_effect=lambda *_: go_on.wait(60) and None)
    seat = Seat(position(enemy("T", "3M"))).menu("Advice")
    try:
        assert (seat.press("ok").main, seat.box.context.dialogs[-1].has_advice) == ("Thinking…", False)
        assert seat.press("back").choose("Full Charge").main == "Throw 4"
    finally:
        go_on.set()


def test_the_running_box_shows_the_advice_when_it_is_ready(rig):
    rig.switch_on(camera=False)
    rig.press("ok ok hold-ok ok")
    rig.box.context.dialogs[-1]._thinking.result()
    rig.wait(0.1)
    assert (rig.says[1], rig.note) == ("Advice", "OK: take it    Back: leave")


@pytest.mark.slow
@pytest.mark.parametrize(("edition", "box_rolls", "seed"), [("1.5", "enemy", 2), ("1.6", "nothing", 4)])
def test_a_whole_game_can_be_played_by_taking_the_advice(edition, box_rolls, seed, mocker):
    seat = Seat(seed=seed, setup={"edition": edition}, box_rolls=box_rolls)
    player, reasons = seat.player(seed), set()
    mocker.patch.object(player, "_select")  # it only throws
    while not player.finished:
        steps = len(seat.timeline.steps)
        reasons.add(advised(seat).lines[0])
        if len(seat.press("ok").timeline.steps) == steps:
            player.act()
    assert len(reasons) > 15
