"""The rule book's worked examples, and the cases that whole games seldom reach."""

import pytest

from tableside_rules import End
from tableside_rules.paper_mech.radar import SPACES
from tests.rules.positions import RULES, act, asked, attack, enemy, hit, play, position, wait


def test_set_up():
    state = play(RULES.start({}), {"wave": [5]}, {"enemy-attack": [2], "position": [3]})
    [firethrower] = state.enemies
    assert (firethrower.row.name, firethrower.time, firethrower.space.name) == ("Laser", 3, "radar.3L")


def test_time_falls_for_everyone_until_somebody_acts():
    state = act(position(enemy("H", "3L", time=2), enemy("T", "4L", time=5)), "left-arm.3")
    assert [event["enemy"] for event in state.events if event["event"] == "enemy-turn"] == ["H"]
    assert (state.time, state.enemy("T").time) == (2, 3)


def shelled(damage, **fields):
    return act(position(enemy("A", "3L", time=1), damage=damage, **fields), "right-shoulder.3")


def test_a_mount_fills_from_the_rolled_circle_skipping_and_wrapping():
    state = play(shelled({"left-arm": (4, 5)}), hit(4, 4, 2, 2, 4, 5, 6))
    assert state.damage["left-arm"] == (1, 2, 4, 5, 6)
    assert {box for box in asked(play(state, "change")) if "left-arm" in box} == {"left-arm.2"}


def test_spill_over():
    state = play(shelled({"left-arm": (1, 2, 4, 5, 6)}), hit(4, 1, 1, 1, 4, 5, 6), {"spill": [5]})
    assert state.damage["left-arm"] == (1, 2, 3, 4, 5, 6)
    assert play(state, {"circle": [6]}).damage["left-shoulder"] == (1, 6)


def test_a_chain_passes_through_full_locations_and_can_end_the_game():
    full = {"left-arm": (1, 2, 3, 4, 5, 6), "legs": (1, 2, 3, 4), "torso": (1,)}
    state = play(shelled(full), hit(4, 1, 1, 1, 4, 4, 4), {"spill": [1]}, {"spill": [6]})
    assert RULES.request(state) == End("lost", 0)


def test_haste_is_taken_from_every_die():
    state = play(position(enemy("F", "3M")), "left-arm.3", "continue", "haste", attack(2, 2, 4, 6))
    assert asked(state) == {"reroll": 3}
    assert play(state, {"reroll": [5, 5, 5]}).enemy("F").damage == 1


class TestCombo:
    def punched(self):
        return act(
            position(enemy("H", "3C"), loadout="wing-shield,missile,fist,fist,5,4"),
            "left-arm.1",
            attack(1, 1),
        )

    def test_survives_a_move(self):
        assert asked(act(act(self.punched(), "legs.3"), "left-arm.1")) == {"attack": 3}

    def test_is_broken_by_a_wasted_punch(self):
        out_of_reach = act(self.punched(), "legs.2")
        assert asked(act(act(out_of_reach, "left-arm.1", "forwards"), "left-arm.1")) == {"attack": 2}

    def test_is_broken_by_defend(self):
        assert asked(act(act(self.punched(), "left-shoulder.1"), "left-arm.1")) == {"attack": 2}

    def test_needs_the_same_fist(self):
        assert asked(act(self.punched(), "right-arm.1")) == {"attack": 2}


@pytest.mark.parametrize(("die", "hasted", "damage"), [(3, False, [2]), (4, False, []), (4, True, [2])])
def test_crush_on_a_tank_with_three_circles_left(die, hasted, damage):
    state = play(position(enemy("T", "3C", damage=2)), "right-arm.3", "continue")
    state = play(state, "haste") if hasted else wait(state)
    assert [tank.damage for tank in play(state, attack(die)).enemies] == damage


@pytest.mark.parametrize(
    ("helo", "firethrower", "request_"),
    [("3C", "3S", {"attack": 3}), ("3M", "4S", {"H", "F"}), ("3M", "4M", {"H", "F", "H+F"})],
)
def test_mortar_targets(helo, firethrower, request_):
    start = position(enemy("H", helo), enemy("F", firethrower), loadout="mortar,missile,laser,fist,3,3")
    state = act(start, "left-shoulder.1")
    assert asked(state) == request_
    if helo == "3C":
        assert [each.damage for each in play(state, attack(6, 1, 1)).enemies] == [0, 1]


def test_one_mortar_roll_counts_against_each_armour():
    start = position(enemy("H", "3M"), enemy("F", "3M"), loadout="mortar,missile,laser,fist,3,3")
    state = act(start, "left-shoulder.1", "H+F", attack(3, 1, 1))
    assert [each.damage for each in state.enemies] == [1, 0]


def test_reflex_goes_before_wall():
    start = position(enemy("A", "3L", time=2), loadout="wing-shield,missile,tower-shield,fist,4,4")
    state = act(act(start, "left-arm.2"), "left-shoulder.1", {"circle": [1], "attack": [6, 1, 1, 1, 1]})
    assert (state.damage["left-shoulder"], state.damage["left-arm"]) == ((1,), ())


@pytest.mark.parametrize(("hasted", "damage"), [(False, 1), (True, 0)])
def test_a_weak_six_damages_only_if_haste_leaves_it_a_six(hasted, damage):
    start = position(enemy("T", "3S"), loadout="machine-gun,missile,laser,fist,5,4")
    state = play(start, "left-shoulder.2")
    state = play(state, "haste") if hasted else wait(state)
    assert play(state, attack(6, 5, 5, 5, 5, 5)).enemy("T").damage == damage


def test_a_time_above_seven_is_kept():
    start = position(enemy("T", "3L"), loadout="ppc,ppc,ppc,ppc,5,5", stance="squat")
    assert play(start, "left-arm.3").time == 8  # T5 and 4 for weight, less the unit that has passed


def test_with_no_legal_action_the_player_passes():
    wrecked = {"legs": (1, 2, 3, 4)}
    state = position(enemy("T", "3L"), loadout="ppc,ppc,ppc,ppc,3,3", damage=wrecked)
    assert state.action == "pass"
    assert asked(state) == {"continue", "change"}


def test_the_score_is_the_unfilled_circles():
    state = act(position(enemy("B", "3L"), wave=4, damage={"legs": (1, 2)}), "right-shoulder.1", attack(3, 3))
    assert RULES.request(state) == End("won", 30)


@pytest.mark.parametrize(
    ("start", "forwards", "backwards"),
    [
        ("3M", "3S", "3L"), ("4L", "4M", "4L"), ("3C", "2C", "3S"), ("4C", "5C", "4S"),
        ("2S", "1S", "3S"), ("5S", "6S", "4S"), ("1M", "8M", "2M"), ("6M", "7M", "5M"),
        ("7L", "7L", "7M"), ("8C", "8S", "1C"), ("7C", "7S", "6C"),
    ],
)  # fmt: skip
def test_walking(start, forwards, backwards):
    space = SPACES[f"radar.{start}"]
    assert (str(space.after("forwards")), str(space.after("backwards"))) == (forwards, backwards)
