import pytest

from tableside_rules import End, RulesError
from tableside_rules.paper_mech.edits import edited
from tests.rules.positions import RULES, act, asked, enemy, position


def test_moving_an_enemy_out_of_reach_calls_off_its_attack():
    attacking = act(position(enemy("T", "3M", time=1)), "right-shoulder.3")
    state = edited(attacking, "T.band", "L")
    assert asked(state) == {"enemy-attack": 1}
    assert str(state.enemy("T").space) == "3M"


def test_destroying_the_target_turns_the_shot_on_another():
    aimed = act(position(enemy("H", "3M"), enemy("F", "3M")), "left-arm.1", "H")
    assert asked(edited(aimed, "H.damage", "4")) == {"attack": 2}


def test_destroying_the_last_enemy_ends_the_wave():
    assert asked(edited(position(enemy("H", "3M")), "H.damage", "4")) == {"stand", "squat"}


def test_filling_an_enemys_chosen_row_makes_it_choose_again():
    assert edited(position(enemy("H", "3M")), "H.damage", "2").enemy("H").row.name == "Rockets"


def test_filling_the_pending_actions_row_asks_for_another():
    waiting = position(enemy("H", "3M"), damage={"left-arm": (5,)}, action="left-arm.3", time=3)
    assert "left-arm.3" not in asked(state := edited(waiting, "left-arm.c6", "filled"))
    assert "left-arm.2" in asked(state)


def test_filling_the_torso_loses():
    state = edited(position(enemy("H", "3M"), damage={"torso": (1, 2, 3)}), "torso.c4", "filled")
    assert RULES.request(state) == End("lost", 0)


def test_an_impossible_edit_is_refused():
    with pytest.raises(RulesError, match="cannot be set"):
        edited(position(enemy("H", "3M")), "H.sector", "9")
