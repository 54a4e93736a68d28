"""What must hold in every legal game, whatever the load-out, dice and choices."""

import json
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tableside_rules import End, Roll, RulesError
from tableside_rules.paper_mech import edits, pilot
from tableside_rules.paper_mech.damage import RollCircles, SpillInto, SpillOver
from tableside_rules.paper_mech.editions import OPTIONS
from tableside_rules.paper_mech.loadout import ARMOURS, weapons_for
from tableside_rules.paper_mech.mech import row_of
from tableside_rules.paper_mech.tables import EDITIONS, MOUNTS
from tests.rules.own_tables import OWN_SETUP
from tests.rules.positions import RULES

LONGEST_GAME = 5000

loadouts = st.tuples(
    *(st.sampled_from(weapons_for(mount, EDITIONS["1.5"])) for mount in MOUNTS),
    *[st.sampled_from(ARMOURS).map(str)] * 2,
).map(",".join)

revised = st.fixed_dictionaries(
    {"edition": st.just("1.6"), **{key: st.sampled_from(values) for key, values in OPTIONS.items()}}
)
own = st.sampled_from([{"edition": name, **OWN_SETUP} for name in EDITIONS])
setups = st.one_of(loadouts.map(lambda loadout: {"loadout": loadout}), revised, own)


def random_games(test):
    seeded = settings(max_examples=50, deadline=None, derandomize=True)
    return seeded(given(setup=setups, rng=st.randoms(use_true_random=True))(test))


def turns(setup, rng, edit_rate=0.0):
    """Each state with the one after it. Most choices are the pilot's, so that late waves are reached too."""
    state = RULES.start(setup)
    while not isinstance(request := RULES.request(state), End):
        if rng.random() < edit_rate:
            key, (_, values) = rng.choice(list(edits.editable(state).items()))
            after = edits.edited(state, key, rng.choice(values))
        elif isinstance(request, Roll):
            after, _ = RULES.answer(state, request.thrown(rng))
        else:
            assert len(request.options) > 1
            choice = rng.choice(request.options) if rng.random() < 0.3 else pilot.choose(state, request)
            after, _ = RULES.answer(state, choice)
        yield state, after
        state = after


def filled(state):
    return sum(map(len, state.damage.values()))


@random_games
def test_a_game_ends(setup, rng):
    *_, (_, last) = islice(turns(setup, rng), LONGEST_GAME)
    end = RULES.request(last)
    assert isinstance(end, End)
    assert end.score == (32 - filled(last) if end.result == "won" else 0)


@random_games
def test_no_point_of_damage_is_lost_or_made(setup, rng):
    dealt = repaired = 0
    for _, state in turns(setup, rng):
        for event in state.events:
            if event["event"] == "hit":
                dealt += sum(die > event["armour"] for die in event["dice"])
            repaired += event["event"] == "repair"
        spilling = sum(
            step.points for step in state.agenda if isinstance(step, SpillOver | SpillInto | RollCircles)
        )
        beyond_the_torso = state.events[-1]["left_over"] if not state.unfilled("torso") else 0
        assert dealt == filled(state) + repaired + spilling + beyond_the_torso


@random_games
def test_an_enemy_loses_only_the_circles_that_dice_beat(setup, rng):
    for before, after in turns(setup, rng):
        left = {enemy.code: enemy.unfilled for enemy in after.enemies}
        shots = {event["enemy"]: event for event in after.events if event["event"] == "shot"}
        for enemy in before.enemies:
            shot = shots.get(enemy.code, {"dice": [], "crushed": False})
            points = sum(die - shot["haste"] > shot["armour"] for die in shot["dice"])
            expected = 0 if shot["crushed"] else max(0, enemy.unfilled - points)
            if (
                points
                and before.edition.crush_fills_row
                and row_of(before, before.last_action).name == "Crush"
            ):
                rows = [row.circles for row in enemy.kind.rows]
                expected = max(below for n in range(len(rows) + 1) if (below := sum(rows[n:])) <= expected)
            assert left.get(enemy.code, 0) == expected


@random_games
def test_answering_leaves_earlier_states_as_they_were(setup, rng):
    history = [(after, json.dumps(RULES.to_json(after))) for _, after in turns(setup, rng)]
    assert all(json.dumps(RULES.to_json(state)) == then for state, then in history)


@random_games
def test_a_state_survives_json_even_with_edits(setup, rng):
    for _, state in islice(turns(setup, rng, edit_rate=0.1), LONGEST_GAME):
        assert RULES.from_json(json.loads(json.dumps(RULES.to_json(state)))) == state
    assert isinstance(RULES.request(state), End)


@pytest.mark.parametrize(
    "answer",
    [
        {"wave": [7]},
        {"wave": [0]},
        {"wave": [True]},
        {"wave": [1.0]},
        {"wave": 3},
        {"wave": [1, 2]},
        {},
        "3",
        None,
    ],
)
def test_a_bad_roll_is_refused(answer):
    with pytest.raises(RulesError, match="wave"):
        RULES.answer(RULES.start({}), answer)


@pytest.mark.parametrize(
    "change", [{"wave": 9}, {"stance": "lie"}, {"damage": {}}, {"enemies": [{}]}, {"memory": 3}]
)
def test_a_broken_state_is_refused(change):
    with pytest.raises(RulesError, match="not a position"):
        RULES.from_json(RULES.to_json(RULES.start({})) | change)
