"""Paper 'Mech's adviser. How often it wins is for `make soak`."""

from functools import partial
from random import Random

import pytest

from tableside_rules.paper_mech import PaperMech, adviser
from tableside_rules.simulation import played_out
from tests.rules.own_tables import OWN_SETUP
from tests.rules.positions import RULES, enemy, play, position, wait

DYING = {"torso": (1, 2, 3)}


def advice(state, **budget):
    return adviser.choose(state, RULES.request(state), **budget)


def test_it_hastes_to_destroy_an_enemy_that_is_about_to_fire():
    state = play(position(enemy("H", "3M", attack=2, time=4, damage=3)), "left-arm.3", "continue", "continue")
    assert (state.time, advice(state)) == (1, "haste")


def test_it_waits_when_nothing_presses():
    assert advice(play(position(enemy("T", "3M", time=7)), "left-arm.2", "continue")) == "continue"


def test_it_steps_back_out_of_range():
    state = position(enemy("M", "3M", attack=2, time=3), damage={"left-shoulder": range(1, 7)} | DYING)
    assert advice(state) == "legs.2"


def test_it_shields_a_weak_torso_from_what_it_cannot_dodge():
    state = position(enemy("A", "3L", time=2), damage=DYING | {"legs": (1, 2, 3, 4)})
    assert advice(state).startswith("left-shoulder")


def test_it_turns_towards_an_enemy_behind_it():
    assert advice(wait(play(position(enemy("T", "8M", time=7)), "legs.4"))) == "left"


def test_it_aims_at_the_enemy_that_it_can_stop():
    state = position(enemy("T", "3M", time=7), enemy("A", "4M", time=5, damage=2))
    assert advice(wait(play(state, "left-arm.3"))) == "A"


def test_it_repairs_the_torso_first():
    state = position(damage=DYING | {"left-arm": (1,), "legs": (3,)}, wave_armour=1)
    assert advice(play(state, {"repair": [6]})) == "torso.c3"


def test_it_keeps_to_its_budget_and_leaves_the_state_alone(mocker):
    state = position(enemy("M", "3M", attack=2, time=2), enemy("T", "5L", time=3), enemy("A", "1L", time=5))
    before, advance = RULES.to_json(state), mocker.spy(PaperMech, "advance")
    advice(state, budget=40)
    assert 0 < advance.call_count <= 40
    assert RULES.to_json(state) == before


def test_it_throws_no_dice_and_needs_only_the_position(mocker):
    state = position(enemy("F", "4M", time=2), enemy("T", "2L", time=3))
    saved = RULES.from_json(RULES.to_json(state))
    mocker.patch("tableside_rules.game.Roll.thrown", side_effect=AssertionError)
    assert advice(state) == advice(saved)


@pytest.mark.parametrize(
    "setup",
    [
        {"edition": "1.6"},
        {"loadout": "mortar,ppc,energy-whip,tower-shield,3,3"},
        pytest.param({"edition": "1.6", **OWN_SETUP}, marks=pytest.mark.slow),
    ],
    ids=["1.6", "other weapons", "own tables"],
)
def test_it_plays_any_game_to_its_end(setup):
    _, end = played_out(RULES, RULES.start(setup), partial(adviser.choose, budget=20), Random(1))
    assert end is not None
