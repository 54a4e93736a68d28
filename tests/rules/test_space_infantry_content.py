"""A player's own cards and missions for Space Infantry."""

import json
import re
import tomllib
from pathlib import Path
from random import Random

import pytest

from tableside_rules.content import ContentError
from tableside_rules.simulation import played_out
from tableside_rules.space_infantry import SpaceInfantry, pilot
from tableside_rules.space_infantry.starter import STARTER

RULES = SpaceInfantry()
MANUAL = Path(__file__).parents[2] / "docs" / "space-infantry.md"
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]


def started(toml, **setup):
    return RULES.start({"content": json.dumps(tomllib.loads(toml)), **setup})


def test_the_manuals_example_is_the_default_and_plays_to_its_end():
    state = started(EXAMPLE)
    assert (state.mission.name, state.at, state.briefing.turns) == ("The Mast", "camp", 10)
    assert [unit.name for unit in state.squad.values()] == [
        "Leader",
        "Rifle A",
        "Rifle B",
        "Sniper",
        "Engineer",
    ]
    assert state.squad["rifle-1"].card.skills == {"fire": 3, "melee": 5, "advance": 4, "climb": 5}
    last, end = played_out(RULES, state, pilot.choose, Random(1))
    assert (end.result, last.looted) == ("won", ("cliff",))
    assert RULES.from_json(json.loads(json.dumps(RULES.to_json(last)))) == last


def test_the_starter_mission_stays_on_offer():
    assert started(EXAMPLE, mission="relay").mission == STARTER.missions["relay"]


def test_a_card_may_have_a_skill_that_no_mission_calls_for_yet():
    assert started("units.engineer.skills.demolition = 3").squad["engineer-1"].card.skills["demolition"] == 3


def test_one_figure_of_the_starter_mission_can_be_changed_however_it_is_typed():
    nodes = started('[Missions.Relay.nodes.GATE]\nLevels = "4"\nevent = " 3+ / c"').mission.nodes
    assert (nodes["gate"].levels, str(nodes["gate"].threat), nodes["gate"].skill) == (4, "3+/C", "tech")
    assert nodes["tunnel"] == STARTER.missions["relay"].nodes["tunnel"]


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("fire = 2", "fier = 2", "units.sniper.skills.fier is never used: did you mean fire"),
        ("{ climb = 5 }", "{ climbs = 5 }", "units.rifle.skills.climbs .* did you mean climb"),
        ("hp = 1\n", "", "units.sniper.hp is missing"),
        ("cost = 25", "cost = 71", "squads.recon costs 111 points: expected at most 110"),
        ('"sniper", "e', '"snipper", "e', "squads.recon.units.4 .* did you mean sniper"),
        ("{ fire = 4 }", "{ fier = 4 }", "enemies.drone cannot attack"),
        ("5-8", "6-8", "races.machines.presence.a has no enemies for RN 5"),
        ("5-8", "4-8", "has RN 4 twice"),
        ("5-8", "8-5", "a band such as 3-5"),
        ('"5+/A"', '"5+/B"', r"nodes.cliff.event is .* a class \(A\)"),
        ("presence.a", "presence.b", r"nodes.cliff.event is .* a class \(B\)"),
        (', links = ["cliff"]', "", "nodes.mast cannot be reached"),
        ('skill = "climb"', 'skill = "clim"', "nodes.cliff.skill .* did you mean climb"),
        ("camp = {}", "camp = { levels = 2 }", "nodes.camp comes first"),
        ('goals = ["mast"]', "", "missions.mast.goals is missing"),
        ("missions.mast", "missions.bare", "missions.bare is the box's own"),
        ("[squads.recon]", "[sqauds.recon]", "did you mean squads"),
    ],
)
def test_a_mistake_is_named_by_its_key(right, wrong, complaint):
    assert right in EXAMPLE
    with pytest.raises(ContentError, match=complaint):
        started(EXAMPLE.replace(right, wrong))


def test_a_race_must_have_every_class_that_its_mission_calls_for():
    with pytest.raises(ContentError, match=r"missions\.relay\.nodes\.ravine\.event is 5\+/B"):
        started(EXAMPLE + '[missions.relay]\nrace = "machines"')
