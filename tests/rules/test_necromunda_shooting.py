from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tableside_rules.game import Choice, Roll
from tableside_rules.necromunda import charts, nerve
from tableside_rules.necromunda.combat import attack_dice
from tableside_rules.necromunda.harm import Harm
from tableside_rules.necromunda.turn import Recover
from tests.rules.gangs import D6, Table, chance_of, fighter, told, tough


@pytest.mark.parametrize(("die", "status"), [(4, "pinned"), (3, "standing")])
def test_bs3_hits_on_a_4_and_any_hit_pins(die, status):
    assert Table().shoot().roll(die, 1, 6)["b1"].status == status


@pytest.mark.parametrize(("second", "status"), [(4, "pinned"), (3, "standing")])
def test_overwatch_at_a_glimpse_in_cover_needs_7_and_an_ammo_roll_either_way(second, status):
    table = Table().say("done", "done", "overwatch", "a1>b1", "gun in-range cover glimpsed").roll(6)
    assert (table.last("shot")["needs"], table.request) == (7, Roll({"ammo": 1}))
    assert table.roll(4).roll(second, 1, 1)["b1"].status == status
    assert (table.request.about, table.state.side) == ("move", "b")


def test_only_those_who_did_nothing_in_their_turn_are_on_overwatch():
    table = Table()
    assert "overwatch" not in table.request.options
    table.say("run", "a2").shoot().roll(1, 1, 1).say("done", "overwatch")
    assert {option[:2] for option in table.request.options} == {"a3", "a4", "a5"}


@pytest.mark.parametrize("shot", ["gun in-range cover fast", "gun too-far"])
def test_a_shot_that_needs_10_or_is_out_of_range_misses_with_no_dice(shot):
    table = Table(a1=fighter(bs=1), b1=fighter(m=5, size="small")).shoot(shot)
    assert told("shot", needs=10, die=None, result="miss")(None, table.events)
    assert table.request.about == "shooter"


def test_a_1_always_misses():
    table = Table(a1=fighter(bs=7), b1=fighter(size="large")).shoot().roll(1, 6, 6)
    assert table.last("shot")["result"] == "miss"


def test_a_weapon_adds_its_modifier_for_the_range():
    needs = [
        Table(a1=fighter("pistol")).shoot(f"pistol {band} partial").roll(1, 1, 1)
        for band in ("short", "long")
    ]
    assert [table.last("shot")["needs"] for table in needs] == [4, 6]


@pytest.mark.parametrize(
    ("needs", "chance"),
    list(enumerate(["5/6", "5/6", "2/3", "1/2", "1/3", "1/6", "1/12", "1/18", "1/36", "0"], 1)),
)
def test_the_chance_of_a_hit(needs, chance):
    bs, shot = (7 - needs, "open") if needs < 7 else (max(1, 9 - needs), "cover" + " fast" * (needs > 8))
    target = fighter(t=10, m=5, size="small" if needs == 10 else "normal")
    table = Table(a1=fighter(bs=bs), b1=target).shoot(f"gun in-range {shot}")
    assert (
        chance_of(told("shot", result="hit"), table.state)
        == Fraction(chance)
        == charts.chance_to_hit(max(2, needs))
    )


@pytest.mark.parametrize(
    ("strength", "toughness", "sheet", "classic"),
    [
        (3, 3, 4, 4),
        (3, 4, 5, 5),
        (3, 5, 6, 6),
        (3, 6, 7, 6),
        (3, 7, 7, 7),
        (4, 3, 3, 3),
        (10, 1, 2, 2),
        (10, 10, 4, 4),
    ],
)
def test_the_wound_charts(strength, toughness, sheet, classic):
    assert [charts.to_wound(strength, toughness, chart) for chart in ("sheet", "classic")] == [sheet, classic]


def test_the_charts_differ_in_seven_cells_and_the_set_up_chooses_one():
    cells = product(range(1, 11), repeat=2)
    differ = [cell for cell in cells if charts.to_wound(*cell, "sheet") != charts.to_wound(*cell, "classic")]
    assert differ == [(strength, strength + 3) for strength in range(1, 8)]
    assert list(Table(b1=fighter(t=6)).shoot().request.dice) == ["hit"]
    assert "wound" in Table(b1=fighter(t=6), chart="classic").shoot().request.dice


def test_strength_worsens_a_save_until_there_is_none():
    assert [charts.save_modifier(s) for s in range(1, 11)] == [0, 0, 0, -1, -2, -3, -4, -5, -6, -6]
    state = Table(a1=fighter(s=5), a2=fighter(s=6), b1=fighter(armour="carapace")).state
    assert Harm.by_hand(state, state["a1"], "b1").saves_on(state) == 6
    assert "save" not in Harm.by_hand(state, state["a2"], "b1").dice(state)


@pytest.mark.parametrize(
    ("weapon", "armour", "cover", "happened", "chance"),
    [
        ("gun", "none", "open", told("injury"), "1/4"),
        ("gun", "none", "cover", told("injury"), "1/12"),
        ("gun", "none", "open", told("status", status="out"), "1/24"),
        ("heavy", "mesh", "open", told("injury"), "5/18"),
    ],
)
def test_the_chances_along_the_chain(weapon, armour, cover, happened, chance):
    table = Table(a1=fighter(weapon), b1=fighter(armour=armour)).shoot(f"{weapon} in-range {cover}")
    assert chance_of(happened, table.state) == Fraction(chance)


@pytest.mark.parametrize(("weapon", "chance"), [("sure", "1/36"), ("gun", "1/12"), ("fickle", "5/36")])
def test_the_chance_that_a_weapon_fails(weapon, chance):
    table = Table(a1=fighter(weapon), b1=tough()).shoot(f"{weapon} in-range open")
    assert chance_of(lambda state, _: not state["a1"].guns, table.state) == Fraction(chance)


def test_a_weapon_that_fails_still_hits_and_its_twin_works_on():
    table = Table(a1=fighter("pistol", "pistol")).shoot("pistol short open").roll(6, 1, 1).roll(1)
    assert (table["b1"].status, len(table["a1"].weapons), attack_dice(table["a1"])) == ("pinned", 1, 1)


@pytest.mark.parametrize(("leadership", "chance"), [(6, "5/12"), (7, "7/12"), (8, "13/18"), (9, "5/6")])
def test_the_chance_of_passing_a_test_of_leadership(leadership, chance):
    table = Table(a1=fighter(ld=leadership)).then(nerve.NerveTest("a1"))
    assert 1 - chance_of(told("test", passed=False), table.state) == Fraction(chance)


def test_a_flesh_wound_costs_ws_and_bs_and_takes_out_a_fighter_who_has_none_left():
    hurt = Table().shoot().roll(4, 4, 1)["b1"]
    assert (hurt.ws, hurt.bs, hurt.wounds, hurt.status) == (2, 2, 1, "pinned")
    novice = Table(b1=fighter(ws=2, bs=1)).shoot().roll(4, 4, 1)["b1"]
    assert (novice.bs, novice.status) == (0, "out")


def test_injury_is_rolled_for_the_last_wound_and_each_one_after():
    assert Table(b1=fighter(w=2)).shoot().roll(4, 4)["b1"].wounds == 1
    table = Table(a1=fighter("cannon"), b1=fighter(w=2)).shoot("cannon in-range open").roll(4, 4).roll(5)
    assert table.request == Roll({"injury": 2})


@pytest.mark.parametrize(("die", "status", "flesh_wounds"), [(1, "down", 1), (3, "down", 0), (6, "out", 0)])
def test_wounding_a_fighter_who_is_down(die, status, flesh_wounds):
    victim = Table().edit(b1="down").shoot().roll(4, 4, die)["b1"]
    assert (victim.status, victim.flesh_wounds) == (status, flesh_wounds)


def test_a_downed_fighter_left_alone_goes_out_half_the_time_after_three_rolls_on_average():
    ends = Counter(Table().edit(a1="down").then(Recover("a1")).roll(die)["a1"].status for die in D6)
    settled = ends["out"] + ends["standing"]
    assert (Fraction(ends["out"], settled), Fraction(6, settled)) == (Fraction(1, 2), 3)


def test_only_the_side_whose_turn_it_is_recovers():
    table = Table().edit(a2="down", b2="down").say("done", "done").roll(1)
    assert (table["a2"].status, table["a2"].wounds, table["a2"].flesh_wounds) == ("standing", 1, 1)
    assert (table["b2"].status, table.state.side) == ("down", "b")


def test_a_pinned_fighter_loses_his_turn_and_stands_at_its_end():
    table = Table().say("done", "a1>b2", "gun in-range open").roll(4, 1, 1).say("done")
    assert table.request == Choice("pinned", ("nobody", "b2"))
    table.say("nobody", "done")
    assert not [option for option in table.request.options if option.startswith("b2")]
    assert table.say("done")["b2"].status == "standing"


@pytest.mark.parametrize(("die", "status"), [(3, "standing"), (4, "pinned")])
def test_a_friend_lets_him_test_initiative_and_a_leader_needs_none(die, status):
    assert Table().edit(b2="pinned").say("done", "done", "b2").roll(die)["b2"].status == status
    assert Table().edit(b1="pinned").say("done", "done").roll(die)["b1"].status == status


def test_one_who_is_pinned_in_his_own_turn_stays_down_for_the_next():
    table = Table().say("done", "done", "overwatch", "a1>b2", "gun in-range open").roll(4, 1, 1)
    assert table.say("done", "done")["b2"].status == "pinned"


def test_a_fresh_hit_pins_him_afresh():
    table = Table().edit(b2="pinned").say("done", "done", "nobody", "overwatch", "a1>b2", "gun in-range open")
    assert table.roll(4, 1, 1).say("done", "done")["b2"].status == "pinned"
