from collections import Counter

import pytest

from tableside_rules.game import Roll
from tableside_rules.necromunda.combat import attack_dice
from tests.rules.gangs import RULES, Table, fighter, throws


def test_a_charge_clears_a_pin_and_the_engaged_neither_shoot_nor_are_pinned():
    table = Table().edit(b1="pinned").say("charge", "a2>b1").shoot().roll(4, 1, 1)
    assert table["b1"].status == "standing"
    assert not [option for option in table.request.options if option.startswith("a2")]


def test_a_charge_with_two_sixes_against_a_fumble():
    table = Table(a1=fighter(ws=4, a=3), b1=fighter(a=2)).charge().say("level").roll(6, 6, 1, 5, 1)
    assert [sum(score.values()) for score in table.last("bout")["scores"]] == [13, 9]
    assert table.request == Roll({"wound": 4})


@pytest.mark.parametrize(("initiative", "winner", "hits"), [(4, "a1", 1), (3, None, 0), (2, "b1", 1)])
def test_initiative_breaks_a_tie(initiative, winner, hits):
    bout = Table(a1=fighter(i=initiative), b1=fighter(ws=4)).brawl().roll(4, 3).last("bout")
    assert [sum(score.values()) for score in bout["scores"]] == [7, 7]
    assert (bout["winner"], bout["hits"]) == (winner, hits)


@pytest.mark.parametrize(
    ("attacks", "charging", "counts"),
    [(1, False, [15, 6, 15]), (1, True, [21, 4, 11]), (2, False, [118, 32, 66])],
)
def test_the_chances_of_a_bout(attacks, charging, counts):
    table = Table(a1=fighter(a=attacks))
    state = (table.charge().say("level") if charging else table.brawl()).state
    winners = Counter(RULES.answer(state, dice)[1][0]["winner"] for dice in throws(RULES.request(state)))
    assert [winners[it] for it in ("a1", None, "b1")] == counts


@pytest.mark.parametrize(
    ("weapons", "dice"),
    [
        ("blade", 1),
        ("pistol blade", 2),
        ("pistol blade grenade", 2),
        ("pistol blade gun", 1),
        ("pistol maul", 1),
    ],
)
def test_two_close_combat_weapons_give_a_die(weapons, dice):
    assert attack_dice(Table(a1=fighter(*weapons.split()))["a1"]) == dice


def test_ground_load_and_obstacles_count_and_the_charge_only_in_its_turn():
    table = Table(a1=fighter("cannon")).charge().say("b-higher obstacle").roll(5, 3)
    assert table.last("bout")["scores"] == [
        {"die": 5, "WS": 3, "charge": 1, "encumbered": -1, "obstacle": -1},
        {"die": 3, "WS": 3, "higher": 1},
    ]
    assert table.say("done", "done").request.options == ("level", "a-higher", "b-higher")
    assert "charge" not in table.say("level").roll(3, 2).last("bout")["scores"][0]


def test_the_winner_strikes_with_his_best_weapon():
    table = Table(a1=fighter("pistol", "maul")).brawl().roll(4, 3).roll(1, 1)
    assert (table.last("wound")["cause"], table.last("wound")["strength"]) == ("Maul", 5)


def test_a_parry_re_rolls_the_best_die_and_opposing_ones_cancel():
    table = Table(a1=fighter(a=2), b1=fighter("sword")).brawl().roll(6, 2, 3).say("parry").roll(1)
    assert table.last("bout")["scores"] == [{"die": 2, "WS": 3}, {"die": 3, "WS": 3, "fumbles": 1}]
    assert Table(a1=fighter("sword"), b1=fighter("sword")).brawl().roll(6, 3).request == Roll({"wound": 3})


def test_each_further_attacker_gains_a_die_and_a_point():
    table = Table().charge("a1>b1", "a2>b1", "a3>b1")
    for allies in range(3):
        assert table.say("level").request.dice == {"gang-a": 1 + allies, "gang-b": 1}
        table.roll(*[2] * (1 + allies), 3 + allies)
        assert table.last("bout")["winner"] is None


def test_going_down_in_a_fight_is_the_end_unless_a_friend_fights_on():
    alone = Table().charge().say("level").roll(2, 4).roll(4, 3)
    assert (alone["a1"].status, alone.state.fights) == ("out", ())
    group = Table().charge("a1>b1", "a2>b1").say("level").roll(2, 4).roll(4, 3).say("nobody")
    assert group["a1"].status == "down"
    group.say("level").roll(2, 2, 5).roll(4, 3)
    assert (group["a1"].status, group["a2"].status) == ("out", "out")


def test_charging_a_fighter_who_is_down_takes_him_out():
    assert Table().edit(b1="down").charge()["b1"].status == "out"
