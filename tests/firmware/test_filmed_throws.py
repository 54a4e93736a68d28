"""Throws in play, from drawn frames through the real vision to the prompt."""

import pytest

from tableside_firmware.sim.hands import FilmedHand
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.table import SimulatedTable
from tests.firmware.seat import Seat
from tests.rules.positions import enemy, position


def white(*values):
    return [(value, "white") for value in values]


class Filmed:
    def __init__(self, action, *enemies, dice=None, **start):
        self.seat = Seat(position(*enemies or [enemy("T", "3M")], **start), dice=dice or {"white": 6})
        self.seat.choose(action)
        self.table = SimulatedTable(FIRST_TEST_SEED + 7)
        self.film = FilmedHand(self.table, self.seat.box.handle).film
        self.film(self.table.wait(1))

    def throw(self, dice, **how):
        self.film(self.table.throw(dice, **how))
        return self.seat


def test_eight_dice_as_six_and_then_two_beside_them():
    game = Filmed("PPC Auto", loadout="ppc,missile,laser,fist,3,3", stance="squat")
    assert game.throw(white(6, 1, 2, 3, 4, 1)).main == "Throw 2 more"
    assert game.throw(white(5, 2)).lines == ["Tank: fill 1 2"]


def test_in_a_re_roll_only_the_thrown_dice_count():
    game = Filmed("Laser Blast")
    assert game.throw(white(6, 1, 2)).prompt[:2] == ("Accurate: re-roll misses", "Throw 2")
    game.film(game.table.pick_up([1, 2]))
    assert game.throw(white(5, 3)).lines == ["Tank: fill 1 2"]


@pytest.mark.parametrize(
    ("dice", "remark"),
    [(white(1, 2, 3), "Too few: kept 3 of 4"), (white(1, 2, 3, 4, 5), "Too many: 5, not 4")],
)
def test_the_wrong_number_of_dice_is_named(dice, remark):
    assert Filmed("Multi Launch").throw(dice).lines[0] == remark


def test_a_wrong_colour_is_named():
    game = Filmed("Multi Launch", enemy("B", "3S", time=1), dice={"white": 4, "red": 1, "blue": 1})
    assert game.throw([(1, "white"), (2, "red"), (3, "yellow")]).lines[0] == "Wrong colour: yellow"


@pytest.mark.parametrize(
    ("how", "question"),
    [
        ({"cocked": True, "first_at": (320, 240)}, "Cocked die"),
        ({"first_at": (6, 240)}, "Die half out of view"),
    ],
)
def test_a_die_that_lies_badly_is_named_and_can_be_thrown_again(how, question):
    game = Filmed("Single Launch")
    assert game.throw(white(3, 6), **how).prompt[0] == question
    game.film(game.table.pick_up([0]))
    assert game.throw(white(5)).lines == ["Tank: fill 1 2"]
