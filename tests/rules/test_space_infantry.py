"""Space Infantry's rules, from its dice to the end of a mission."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from tableside_rules.game import Choice, End, Roll, RulesError
from tableside_rules.simulation import played_out
from tableside_rules.space_infantry import SpaceInfantry, edits, phases, pilot
from tableside_rules.space_infantry.numbers import mean_levels, random_number, red_matters, success_levels
from tableside_rules.space_infantry.state import mustered

RULES = SpaceInfantry()
THROWS = [{"black": [black], "red": [red]} for black, red in product(range(1, 7), repeat=2)]
NUMBERS = [random_number(dice) for dice in THROWS]
ROUTE = ("start", "ridge", "wreck", "ravine", "gate", "tunnel", "relay")


def play(state, *answers):
    """A whole number is an RN."""
    for answer in answers:
        state, _ = RULES.answer(state, THROWS[NUMBERS.index(answer)] if isinstance(answer, int) else answer)
    return state


def options(state):
    return RULES.request(state).options


def standing_at(node, phase="node", content=None, **setup):
    state = RULES.start(setup | {"content": json.dumps(content) if content else ""}).copy()
    state.levels = {key: state.mission.nodes[key].levels for key in ROUTE[1 : ROUTE.index(node) + 1]}
    state.at, state.phase, state.waiting = node, phase, ()
    phases.settle(state)
    return state


def combat(enemies, squad="leader rifle", at="ridge", **setup):
    """At the first request of its first round."""
    state = standing_at(at, **setup)
    tables = state.briefing.tables
    state.squad, state.enemies = (
        mustered(squad.split(), tables.units),
        mustered(enemies.split(), tables.enemies),
    )
    state.phase = "round"
    phases.settle(state)
    return state


def hit(side):
    return [unit.wounds for unit in side.values()]


@pytest.mark.parametrize(
    ("black", "red", "rn"), [(1, 1, 0), (1, 2, 0), (1, 3, 1), (4, 1, 4), (6, 1, 7), (6, 2, 8), (6, 3, 6)]
)
def test_the_red_die_stretches_a_black_1_or_6(black, red, rn):
    assert random_number({"black": [black], "red": [red]}) == rn
    assert red_matters(black) == (black != 4)


def test_the_chances_of_each_random_number():
    assert [NUMBERS.count(rn) for rn in range(9)] == [2, 4, 6, 6, 6, 6, 4, 1, 1]
    assert sum(NUMBERS) == 127
    at_least = [Fraction(sum(rn >= least for rn in NUMBERS), 36) for least in range(3, 8)]
    assert at_least == [Fraction(text) for text in ("2/3", "1/2", "1/3", "1/6", "1/18")]


@pytest.mark.parametrize(
    ("skill", "counts", "mean"),
    [
        (2, [6, 12, 12, 5, 1], "55/36"),
        (3, [12, 18, 6], "5/6"),
        (4, [18, 17, 1], "19/36"),
        (5, [24, 12], "1/3"),
        (6, [30, 6], "1/6"),
    ],
)
def test_the_chances_of_success_levels(skill, counts, mean):
    assert Counter(success_levels(rn, skill) for rn in NUMBERS) == dict(enumerate(counts))
    assert mean_levels(skill) == float(Fraction(mean))


@pytest.mark.parametrize(("rn", "levels"), [(2, 0), (3, 1), (5, 1), (6, 2), (8, 2)])
def test_a_check_at_skill_3(rn, levels):
    assert play(RULES.start({}), "skill", "pathfinder-1", rn).lacking("ridge") == 3 - levels


def test_cp_are_offered_only_where_they_gain_a_level():
    commanded = play(RULES.start({}), "command", 3, "pathfinder-1")
    assert options(play(commanded, 5)) == ("keep", "+1")
    boosted = play(commanded, 5, "+1")
    assert (boosted.levels, boosted.cp) == ({"ridge": 2}, 0)
    assert play(commanded, 4).phase == "check"
    assert play(RULES.start({}), "command", 3, "rifle-1", 8, "pathfinder-1", 5).at == "ridge"


def test_cp_can_take_an_rn_past_8_and_lapse_with_the_attempt():
    assert play(RULES.start({}), "command", 6, "pathfinder-1", 8, "+1").at == "ridge"
    assert play(RULES.start({}), "command", 6, "pathfinder-1", 0, 0, 0, 0, "keep").cp == 0


def test_the_leader_commands_or_checks_but_not_both():
    assert "leader-1" not in play(RULES.start({}), "command", 0).waiting
    state = play(RULES.start({}), "skill")
    assert ("leader-1" in state.waiting, state.cp) == (True, 0)


def test_levels_left_on_a_node_count_next_turn():
    state = play(standing_at("wreck"), "ravine", "skill", "pathfinder-1", 3, 0, 0, 0, 0, "intel")
    assert (state.at, state.levels["ravine"], state.resources["intel"]) == ("wreck", 3, 1)
    assert state.phase == "event"
    state = play(state, 4, "ravine", "skill", "pathfinder-1", 6)
    assert (state.turn, state.at, state.lacking("ravine"), state.phase) == (2, "ravine", 0, "event")


@pytest.mark.parametrize(("rn", "threat"), [(4, None), (5, "B"), (8, "B")])
def test_an_event_of_5_or_more_is_class_b(rn, threat):
    state = play(standing_at("ravine", "event"), rn)
    assert (state.threat if state.phase == "presence" else None) == threat
    assert state.cleared == ()


@pytest.mark.parametrize(
    ("node", "groups"),
    [("ridge", "mm mms mmss"), ("ravine", "mss mmh mssh"), ("relay", "ssh mmssh sshh")],
)
def test_who_comes_on_each_rn(node, groups):
    state = standing_at(node, "arrive")
    state = state if node == "relay" else play(state, 8)
    come = ["".join(enemy.kind[0] for enemy in play(state, rn).enemies.values()) for rn in range(9)]
    assert come == [group for group in groups.split() for _ in range(3)]


def test_only_linked_nodes_can_be_chosen():
    assert options(standing_at("wreck")) == ("ridge", "ravine", "depot")


def test_going_back_risks_a_patrol_which_places_no_counter():
    moved = play(standing_at("wreck"), "ridge")
    assert (moved.at, play(moved, 5).phase) == ("ridge", "event")
    state = play(moved, 6, 0, 0, 5, "rifle-1", 6)  # two Mites, both shot at Fire range
    assert (state.enemies, state.cleared, state.turn) == ({}, (), 2)


def test_a_survived_event_is_not_checked_again_and_its_node_stays_resolved():
    state = play(standing_at("ridge", "event"), 6, 0, 0, 5, "rifle-1", 6)
    assert (state.cleared, state.lacking("ridge")) == (("ridge",), 0)
    state = play(state, "wreck", 0, "pathfinder-1", 0, 0, "keep")
    assert (state.phase, state.turn) == ("node", 3)


def test_a_cache_is_claimed_once():
    state = play(standing_at("wreck"), "depot", 0, "pathfinder-1", 6)
    assert state.resources["medkits"] == 4
    state = play(state, 0, 0, 0, "depot", 0, 0)
    assert (state.looted, state.resources["medkits"]) == (("depot",), 6)


def test_the_range_is_set_and_then_adjusted():
    first = combat("hulk", "pathfinder")
    assert [play(first, rn).range for rn in range(9)] == ["melee"] * 3 + ["fire"] * 6
    at_fire, at_melee = play(first, 5, 0), play(first, 0, "done", 0)
    assert [play(at_fire, rn).range for rn in range(9)] == ["melee"] * 4 + ["fire"] * 5
    assert [play(at_melee, rn).range for rn in range(9)] == ["melee"] * 6 + ["fire"] * 3


@pytest.mark.parametrize(("rn", "becomes", "left"), [(1, "fire", 0), (2, "fire", 1), (3, "melee", 1)])
def test_cp_shift_the_range_either_way(rn, becomes, left):
    state = play(combat("hulk"), 6, "keep", rn, "shift")
    assert (state.range, state.cp) == (becomes, left)
    assert play(combat("hulk"), 6, "keep", 5).phase == "unit"


def test_no_cp_open_a_range_that_never_opens():
    content = {"races": {"swarm": {"starts-in-melee": 8}}}
    state = play(combat("hulk", content=content), 6, "keep", 8)
    assert (state.phase, state.range, state.cp) == ("unit", "melee", 2)


def dealing(wounds, enemies, **setup):
    state = play(combat(enemies, "rifle engineer", **setup), 5).copy()
    state.actor, state.waiting, state.wounds, state.phase = "rifle-1", ("engineer-1",), wounds, "target"
    phases.settle(state)
    return state


@pytest.mark.parametrize(
    ("wounds", "spread"), [(4, [2, 1, 1]), (5, [3, 1, 1]), (3, [2, 1]), (1, [1, 0, 0]), (4, [4])]
)
def test_half_the_wounds_go_to_one_enemy_and_the_rest_round_the_others(wounds, spread):
    state = dealing(wounds, "hulk " * len(spread), content={"enemies": {"hulk": {"armour": 0, "hp": 5}}})
    assert hit(state.enemies) == spread


def test_the_player_aims_and_orders_the_spread_and_the_excess_is_lost():
    state = play(dealing(2, "mite spitter hulk"), "spitter-1")
    assert RULES.request(state) == Choice("spread", ("mite-1", "hulk-1"))
    assert hit(play(state, "mite-1").enemies) == [1, 1, 0]
    assert hit(play(dealing(5, "mite mite spitter"), "mite-1").enemies) == [1, 1, 1]
    assert hit(play(dealing(6, "spitter mite spitter"), "spitter-1").enemies) == [2, 1, 2]


def test_armour_is_rolled_for_each_wound_unless_it_is_pierced():
    assert hit(play(dealing(2, "hulk"), 6, 5).enemies) == [1]
    assert hit(dealing(2, "hulk", content={"units": {"rifle": {"piercing": True}}}).enemies) == [2]


def test_cp_are_not_offered_for_a_wound_that_would_be_lost():
    state = play(combat("mite mite mite"), 6, "keep", 8, "rifle-1", 7)
    assert (hit(state.enemies), state.phase) == ([1, 1, 0], "check")


def test_an_enemy_with_no_hp_left_still_attacks_unless_it_was_ambushed():
    state = play(combat("spitter"), 3, "keep", 8, "rifle-1", 6)
    assert (state.phase, state.enemies["spitter-1"].left) == ("attack", 0)
    state = play(combat("spitter"), 3, "ambush")
    assert (state.cp, state.resources["intel"]) == (0, 1)
    assert play(state, 8, "rifle-1", 6).enemies == {}


def test_an_ambush_lasts_one_round():
    state = play(combat("spitter"), 3, "ambush", 8, "rifle-1", 0, 0)
    assert state.round == 2
    assert play(state, 0, 8, "rifle-1", 0, 0).phase == "attack"


@pytest.mark.parametrize(
    ("setup", "before", "answer"),
    [
        ({}, [2], "ambush"),
        ({"intel": "0"}, [3], "ambush"),
        ({}, [0, 8, "rifle-1", 0, 0, 3], "ambush"),
        ({}, [0, 8], "grenade"),
        ({}, [0, 0, "grenade", 0], "grenade"),
    ],
    ids=["no CP", "no Intel", "round 2", "at Fire range", "a second Grenade"],
)
def test_what_the_rules_forbid_is_refused_and_nothing_is_spent(setup, before, answer):
    state = play(combat("hulk", **setup), *before)
    was = RULES.to_json(state)
    with pytest.raises(RulesError):
        RULES.answer(state, answer)
    assert RULES.to_json(state) == was


def test_a_grenade_is_an_attack_at_skill_2():
    state = play(combat("spitter", "engineer"), 0, "grenade", 4)
    assert (hit(state.enemies), state.resources["grenades"]) == ([2], 1)


def under_attack(squad, **setup):
    """A Hulk has dealt two wounds."""
    state = play(combat("hulk", squad, grenades="0", **setup), 0)
    while state.phase != "attack":
        state = play(state, 0 if state.phase == "check" else options(state)[0])
    return play(state, 6)


def test_no_unit_takes_more_wounds_than_it_has_hp():
    state = play(under_attack("engineer rifle breacher", intel="8"), "engineer-1")
    with pytest.raises(RulesError, match="choose from rifle-1, breacher-1"):
        play(state, "engineer-1")
    assert not state.squad["engineer-1"].out
    assert play(state, "rifle-1").squad["engineer-1"].out


def test_armour_comes_before_a_medkit_which_is_offered_for_a_last_wound():
    state = play(under_attack("engineer breacher"), "breacher-1", 6, "engineer-1")
    assert RULES.request(state) == Choice("medkit", ("keep", "medkit"))
    state = play(state, "medkit")
    assert (hit(state.squad), state.resources["medkits"], state.round) == ([0, 0], 5, 2)


def test_the_goal_on_the_last_turn_wins_and_anything_less_loses():
    assert RULES.request(play(combat("mite", at="relay", turns="1"), 0, 8, "rifle-1", 3)) == End("won", 2)
    assert play(combat("mite", at="tunnel", turns="1"), 0, 8, "rifle-1", 3).phase == "out-of-time"


def test_falling_with_the_last_enemy_loses():
    state = play(combat("mite", "engineer", at="relay"), 0, "grenade", 2, 5, "keep")
    assert (RULES.request(state), state.phase) == (End("lost", 0), "wiped-out")


def test_a_stalemate_ends():
    content = {
        "races": {"swarm": {"starts-in-melee": -1, "closes": -1}},
        "units": {"rifle": {"skills": {"fire": 0}}},
    }
    state, end = played_out(RULES, combat("mite", "rifle", content=content), pilot.choose, Random(0))
    assert (state.phase, state.round, end) == ("pinned-down", 50, End("lost", 0))


def test_one_plain_die_can_give_the_numbers():
    state = play(RULES.start({"numbers": "d6"}), "command")
    assert RULES.request(state) == Roll({"plain": 1})
    assert play(state, {"plain": [6]}).cp == 2


def test_dice_only_gives_numbers_and_counts_turns():
    state = play(RULES.start({"mission": "bare", "turns": "2"}), "number", 7, "next-turn")
    assert (state.rn, state.turn) == (7, 2)
    assert [play(state, last).phase for last in ("next-turn", "won", "lost")] == [
        "out-of-time",
        "won",
        "given-up",
    ]


@pytest.mark.parametrize(
    ("setup", "complaint"),
    [
        ({"mission": "rellay"}, "did you mean relay"),
        ({"turns": "0"}, "turns .* from 1 to 60"),
        ({"grenades": "5", "intel": "4"}, "a squad carries 8"),
        ({"numbers": "chits"}, "black-red or d6"),
    ],
)
def test_a_bad_set_up_is_named(setup, complaint):
    with pytest.raises(RulesError, match=complaint):
        RULES.start(setup)


@pytest.mark.parametrize(
    "damage", [{"phase": "nap"}, {"at": "moon"}, {"turn": "3"}, {"squad": [{"kind": "cook"}]}, {"memory": {}}]
)
def test_a_damaged_position_is_refused(damage):
    with pytest.raises(RulesError, match="not a position"):
        RULES.from_json(RULES.to_json(RULES.start({})) | damage)


def test_edits_can_end_a_combat_or_the_mission():
    assert edits.edited(combat("hulk"), "enemy.hulk-1", "0").cleared == ("ridge",)
    assert edits.edited(combat("hulk", "rifle"), "squad.rifle-1", "0").phase == "wiped-out"
    with pytest.raises(RulesError, match="cannot be set"):
        edits.edited(combat("hulk"), "at", "start")


@pytest.mark.parametrize("seed", range(6))
def test_a_mission_goes_on_after_any_edit(seed):
    rng, state = Random(seed), RULES.start({})
    while not isinstance(request := RULES.request(state), End):
        if rng.random() < 0.15:
            key, (_, values) = rng.choice(list(edits.editable(state).items()))
            state = edits.edited(state, key, rng.choice(values))
        else:
            state = play(
                state, request.thrown(rng) if isinstance(request, Roll) else rng.choice(request.options)
            )
        assert RULES.from_json(json.loads(json.dumps(RULES.to_json(state)))) == state


def test_the_pilot_wins_most_missions():
    ends = [played_out(RULES, RULES.start({}), pilot.choose, Random(seed))[1] for seed in range(20)]
    assert sum(end.result == "won" for end in ends) >= 16
