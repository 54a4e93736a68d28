"""Throwing answers a roll, and a wrong reading is far worse than a question."""

import pytest

from tableside_firmware.inputs import CameraNews
from tableside_vision.dice import Die, Reading
from tableside_vision.read.throws import Look
from tests.firmware.seat import Seat
from tests.rules.positions import enemy, position


def under_fire(**settings):
    """The Tank is about to fire four dice from the front."""
    return Seat(position(enemy("T", "4L", attack=2, time=1)), **settings).choose("Multi Launch")


def firing(action="Multi Launch", **choices):
    return Seat(position(enemy("T", "3M"), **choices)).choose(action)


def test_one_throw_serves_a_whole_activation():
    seat = under_fire()
    assert seat.prompt == ("Tank fires Shells", "Throw 7", "4 white + red + blue + green")
    seat.throw("2g 4 5 6 1 4r 5b")
    assert seat.screen.dice == [[4, 5, 6, 1], [4], [5], [2]]
    assert seat.lines == ["Left arm: fill 1 5 6", "Tank to 5 Long"]
    assert seat.state.enemy("T").row.name == "Laser"
    assert seat.prompt[:2] == ("Multi Launch at Tank", "Throw 4")


def test_the_next_attack_die_waits_while_damage_spills_over():
    start = position(enemy("T", "4L", attack=2, time=1), damage={"legs": (1, 2, 3)})
    seat = Seat(start).choose("Multi Launch").throw("6 6 1 1 6r 1b 1g")
    assert seat.prompt == ("1 to spill from Legs", "Throw 1", "Spill-over die")
    seat.throw("5")
    assert seat.lines == ["Torso: fill 1", "Tank to 5 Long"]
    assert seat.state.enemy("T").row.name == "Laser"


def test_dice_all_alike_are_asked_for_one_purpose_at_a_time():
    seat, asked = under_fire(dice={"white": 6}), []
    for dice in ("4 5 6 1", "4", "5"):
        asked.append(seat.prompt[1:])
        seat.throw(dice)
    assert asked == [("Throw 4", "Attack dice"), ("Throw 1", "Location die"), ("Throw 1", "Circle die")]
    assert seat.lines == ["Left arm: fill 1 5 6", "Tank to 5 Long"]


@pytest.mark.parametrize(
    ("throws", "result"), [(["1 2 3 3"], "Tank misses"), (["6 1 1 1", "1"], "Torso: fill 1")]
)
def test_dice_that_cannot_matter_are_not_asked_for(throws, result):
    seat = under_fire(dice={"white": 6})
    for dice in throws:
        seat.throw(dice)
    assert seat.lines == [result, "Tank to 5 Long"]


def test_six_dice_in_four_colours_are_asked_for_in_batches():
    seat = under_fire(dice={"white": 3, "red": 1, "blue": 1, "green": 1})
    assert seat.prompt[1:] == ("Throw 6", "3 white + red + blue + green")
    assert seat.throw("4 5 1 4r 5b 2g").prompt[1:] == ("Throw 1 more", "Attack die")
    assert seat.throw("6r").lines == ["Left arm: fill 1 5 6", "Tank to 5 Long"]


@pytest.mark.parametrize("throws", [["6 1 1 1 1 1", "1 6"], ["6 1 1 1 1 1 1 6"]])
def test_eight_dice_as_six_and_two_or_all_at_once(throws):
    start = position(enemy("T", "3L"), loadout="ppc,missile,laser,fist,3,3", stance="squat")
    seat = Seat(start, dice={"white": 6}).choose("PPC Auto")
    assert seat.main == "Throw 6"
    for dice in throws:
        seat.throw(dice)
    assert seat.lines == ["Tank: fill 1 2"]


def test_too_few_dice_are_kept_and_the_rest_asked_for():
    seat = firing().throw("6 5 1")
    assert (seat.lines, seat.main) == (["Too few: kept 3 of 4"], "Throw 1 more")
    assert seat.throw("5").lines == ["Tank: fill 1 2 3"]


@pytest.mark.parametrize(
    ("dice", "remark"),
    [
        ("1 1 1 1 1 1r 1b 1g", "Too many: 8, not 7"),
        ("1 1 1 1 1y 1b 1g", "Wrong colour: yellow"),
        ("1 1 1 1r 1r 1b 1g", "Too many red dice"),
    ],
)
def test_the_wrong_dice_are_shown_and_refused(dice, remark):
    seat = under_fire()
    before = seat.state
    seat.throw(dice)
    assert (seat.lines[0], seat.main, seat.state) == (remark, "Throw 7", before)
    assert seat.screen.dice == [[1] * len(dice.split())]


@pytest.mark.parametrize(
    ("doubt", "question"),
    [("unclear", "Not sure of a die"), ("cocked", "Cocked die"), ("cut-off", "Die half out of view")],
)
def test_a_doubtful_die_is_marked_and_nothing_is_played(doubt, question):
    seat = firing().throw("6 1 1 5", last=doubt)
    assert seat.prompt[:2] == (question, "Attack 5?")
    assert seat.screen.doubted == [False, False, False, True]
    assert seat.state.enemy("T").damage == 0


@pytest.mark.parametrize(("keys", "hits"), [("ok", 2), ("down ok", 1), ("2", 1), ("back 6 ok", 3)])
def test_a_press_settles_a_doubt(keys, hits):
    assert firing().throw("6 1 1 5", last="unclear").press(keys).state.enemy("T").damage == hits


@pytest.mark.parametrize(("again", "hits"), [("2", 1), ("5 5 5 1", 3)])
def test_so_does_throwing_that_die_or_all_of_them(again, hits):
    assert firing().throw("6 1 1 5", last="cocked").throw(again).state.enemy("T").damage == hits


def test_a_die_that_could_not_be_read_is_a_blank_to_fill_in():
    seat = firing()
    seat.hand.show(Look(Reading((Die(6, "white", 0, 0, 1),) * 3, sure=False)))
    assert seat.screen.values == [6, 6, 6, None]
    assert seat.press("down ok").lines == ["Tank: fill 1 2 3 4"]


def test_in_a_muddle_the_box_says_to_clear_the_dice_until_they_are_gone():
    seat = firing()
    seat.hand.show(Look(muddled=True))
    assert seat.lines[0] == "Clear the dice"
    seat.hand.show(Look(cleared=True))
    assert "Clear the dice" not in seat.lines


def test_a_throw_that_nobody_asked_for_changes_nothing():
    seat = Seat(start := position(enemy("T", "3M"))).throw("6 6")
    assert (seat.lines, seat.state) == (["No throw needed now"], start)


@pytest.mark.parametrize("key", ["hold-back", "hold-ok", "hold-up", "ok"])
def test_a_throw_is_taken_while_another_page_is_open(key):
    assert firing().press(key).throw("6 1 1 1").lines == ["Tank: fill 1"]


@pytest.mark.parametrize("keys", ["6 5 1 2", "ok down ok down down ok up ok up up ok"])
def test_dice_can_be_typed_with_digits_or_buttons(keys):
    assert firing().press(keys).screen.dice == [[6, 5, 1, 2]]


def test_a_seven_is_refused_and_the_dice_typed_so_far_are_kept():
    seat = firing().press("7")
    assert seat.lines[0] == "A die shows 1 to 6"
    assert seat.press("6 5 7").screen.note == "A die shows 1 to 6"
    assert seat.press("1 2").screen.dice == [[6, 5, 1, 2]]


def test_a_lost_camera_offers_typing():
    seat = firing()
    seat.box.handle(CameraNews(working=False))
    assert "No camera: OK to type" in seat.screen.asides


def test_a_misread_is_corrected_in_the_log_after_play_has_gone_on():
    seat = under_fire().throw("4 5 6 1 4r 5b 2g").throw("6 1 1 1")
    assert seat.press("hold-back up up").screen.dice == [[4, 5, 6, 1], [4], [5], [2]]
    seat.press("ok ok ok 1 ok ok ok ok")
    assert seat.lines == ["Corrected", "Left arm: erase 1"]
    assert (seat.state.damage["left-arm"], seat.state.enemy("T").damage) == ((5, 6), 1)


def test_a_correction_asks_before_it_loses_later_steps():
    seat = Seat(position(enemy("H", "3M"))).choose("Multi Launch").throw("5 5 5 1").choose("Quick Pulse")
    steps = list(seat.timeline.steps)
    assert seat.press("hold-back up ok 5 5 5 5").lines == ["Later steps lost: 1"]
    assert seat.press("back").timeline.steps == steps
    assert seat.press("hold-back up ok 5 5 5 5 ok").lines[:2] == ["Corrected", "Take Helo off"]


def test_a_correction_keeps_later_edits():
    seat = firing().throw("6 1 1 1")
    seat.box.context.match.edit("Edit", "T.sector", "4")
    seat.press("hold-back up ok 6 6 1 1")
    assert seat.lines == ["Corrected", "Tank: fill 2"]
    assert str(seat.state.enemy("T").space) == "4M"


def test_an_edit_keeps_half_a_throw():
    seat = firing().throw("6 1 1")
    seat.box.context.match.edit("Edit", "legs.c1", "filled")
    assert seat.main == "Throw 1 more"


def test_a_doubtful_extra_die_is_left_out_with_a_question():
    seat = firing().throw("6 6 5 5 1", last="unclear")
    assert (seat.prompt[0], seat.screen.values) == ("Too many: 5, not 4", [6, 6, 5, 5])
    assert seat.press("ok").lines == ["Tank: fill 1 2 3 4"]


def test_a_misread_colour_can_be_accepted():
    seat = under_fire().throw("4 5 6 1 4r 5b 2y").press("ok")
    assert seat.prompt[:2] == ("Wrong colour: yellow", "Green 2?")
    assert seat.press("ok").screen.dice == [[4, 5, 6, 1], [4], [5], [2]]


def test_the_longest_colours_fit():
    seat = under_fire(dice={"purple": 4, "orange": 1, "yellow": 1, "black": 1})
    assert seat.screen.drawn().clipped == []
