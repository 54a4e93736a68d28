"""Paper 'Mech's adviser. How often it wins is for `make soak`."""

from functools import partial
from random import Random

import pytest

from tableside_rules.paper_mech import adviser, pilot, stand_off
from tableside_rules.paper_mech.adviser import search
from tableside_rules.paper_mech.adviser.judge import Judge
from tableside_rules.paper_mech.plans import plans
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
    state = position(enemy("T", "3M", time=5), damage=DYING)
    assert advice(play(state, "left-arm.2", "continue")) == "continue"


def test_it_steps_back_out_of_range():
    state = position(enemy("M", "3M", attack=2, time=3), damage={"left-shoulder": range(1, 7)} | DYING)
    assert advice(state) == "legs.2"


def test_it_shields_a_weak_torso_from_what_it_cannot_dodge():
    state = position(enemy("A", "3L", time=2), damage=DYING | {"legs": (1, 2, 3, 4)})
    assert advice(state).startswith("left-shoulder")


def test_it_shoots_first_if_that_may_well_destroy_the_enemy():
    state = position(enemy("A", "3L", time=2, damage=2), damage=DYING | {"legs": (1, 2, 3, 4)})
    assert advice(state).startswith("right-shoulder")


def test_it_turns_towards_an_enemy_behind_it():
    assert advice(wait(play(position(enemy("T", "8M", time=7), damage=DYING), "legs.4"))) == "left"


def test_it_aims_at_the_enemy_that_it_can_stop():
    state = position(enemy("T", "3M", time=7), enemy("A", "4M", time=5, damage=2))
    assert advice(wait(play(state, "left-arm.3"))) == "A"


def test_it_does_not_weigh_a_target_whose_armour_a_hasted_shot_cannot_beat():
    state = play(
        position(enemy("M", "3M", time=7), enemy("H", "4M", time=7)), "left-arm.3", "continue", "haste"
    )
    assert set(RULES.request(state).options) == {"M", "H"}
    assert [plan.answer for plan in plans(state, RULES.request(state))] == ["H"]


def test_it_repairs_the_torso_first():
    state = position(damage=DYING | {"left-arm": (1,), "legs": (3,)}, wave_armour=1)
    assert advice(play(state, {"repair": [6]})) == "torso.c3"


def test_a_larger_budget_looks_further_and_the_state_is_left_alone(mocker):
    state = position(enemy("M", "3M", attack=2, time=2), enemy("T", "5L", time=3), enemy("A", "1L", time=5))
    mocker.patch.object(search, "CLOSE_CALL", 1)
    before, judged, counts = RULES.to_json(state), mocker.spy(Judge, "worths"), []
    for budget in (1, 1000):
        advice(state, budget=budget)
        counts.append(sum(len(call.args[1]) for call in judged.call_args_list))
    assert 10 * counts[0] < counts[1]
    assert RULES.to_json(state) == before


def test_it_never_lets_a_target_slip_away_from_a_shot():
    state = play(position(enemy("H", "3S", time=3)), "right-shoulder.3", "continue")
    assert advice(state) in ("haste", "change")


def test_it_weighs_stance_and_how_much_to_repair():
    choose, answers = partial(adviser.choose, budget=1), set()

    def noting(state, choice):
        answers.add((choice.about, answer := choose(state, choice)))
        return answer

    for seed in range(4):
        played_out(RULES, RULES.start({"edition": "1.6"}), noting, Random(seed))
    assert ("repair", "none") in answers
    assert len([it for it in answers if it[0] == "repair"]) > 1
    assert any(about == "stance" for about, _ in answers)


@pytest.mark.parametrize(
    ("foe", "damage", "hopeless"),
    [
        (("B", "7S"), {"legs": (1, 2, 3, 4)}, True),
        (("B", "7S"), {"legs": (1, 2, 3)}, False),
        (("B", "8S"), {"legs": (1, 2, 3, 4)}, False),
        (("B", "3L"), {"legs": (1, 2, 3, 4)}, False),
        (("T", "3M"), dict.fromkeys(("right-shoulder", "left-arm", "right-arm"), (1, 2, 3, 4, 5, 6)), True),
    ],
)
def test_an_enemy_is_out_of_reach_only_if_nothing_can_ever_hit_it(foe, damage, hopeless):
    assert bool(stand_off.out_of_reach(position(enemy(*foe, time=1), damage=damage))) == hopeless


@pytest.mark.slow
def test_the_plain_pilot_ends_its_games_of_the_draft():
    start = RULES.start({"edition": "1.6"})
    assert all(played_out(RULES, start, pilot.choose, Random(seed))[1] for seed in range(300))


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
