import json
from random import Random

import pytest

from tableside_rules.game import End, Roll, RulesError
from tableside_rules.necromunda import edits, pilot
from tableside_rules.necromunda.turn import Movement, Turn
from tableside_rules.simulation import played_out
from tests.rules.gangs import RULES, Table, fighter


def test_the_pilot_ends_every_game_and_either_gang_can_win():
    ends = [played_out(RULES, RULES.start({}), pilot.choose, Random(seed))[1] for seed in range(12)]
    assert {end.result for end in ends} == {"won", "lost"}


@pytest.mark.parametrize("seed", range(6))
def test_any_edit_at_any_moment_leaves_a_game_that_saves_and_goes_on(seed):
    armed = {
        "a1": fighter("sword", "launcher"),
        "b1": fighter("cannon", w=3),
        "b2": fighter("pistol", "grenade"),
    }
    rng, state = Random(seed), Table(**armed).state
    while not isinstance(request := RULES.request(state), End):
        if rng.random() < 0.3:
            key, (_, values) = rng.choice(list(edits.editable(state).items()))
            state = edits.edited(state, key, rng.choice(values))
        else:
            state, _ = RULES.answer(
                state, request.thrown(rng) if isinstance(request, Roll) else rng.choice(request.options)
            )
        assert RULES.from_json(json.loads(json.dumps(RULES.to_json(state)))) == state


def test_a_fighter_edited_back_to_his_feet_can_act():
    table = Table().edit(a2="down").then(Turn("a")).edit(a2="standing")
    assert table.state.agenda[0] == Movement()
    assert "a2" in table.say("run").request.options


@pytest.mark.parametrize(
    "damage", [{"fighters": {}}, {"side": "c"}, {"fights": [["a1", "z9"]]}, {"memory": {}}]
)
def test_a_damaged_position_is_refused(damage):
    with pytest.raises(RulesError, match="not a position of Necromunda"):
        RULES.from_json(RULES.to_json(RULES.start({})) | damage)
