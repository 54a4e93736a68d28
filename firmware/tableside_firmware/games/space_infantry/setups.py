"""A new game's mission, squad, pack and dice, as fields that a menu can change."""

from collections.abc import Iterable

from tableside_firmware.game import Blank, Field, Form, Setup, Text
from tableside_firmware.games.space_infantry.names import RESOURCE_NAMES, skill_name
from tableside_firmware.screens.words import counted
from tableside_rules.content import CONTENT
from tableside_rules.space_infantry.briefing import Briefing, briefing_for
from tableside_rules.space_infantry.starter import STARTER
from tableside_rules.space_infantry.tables import GRENADES, INTEL, MEDKITS

HELP = {
    "mission": "The mission: relay (the default), bare for dice only, or one of your own.",
    "squad": "The squad: starter (the default), or one of your own.",
    "turns": "The turn limit. Default: the mission's.",
    GRENADES: "Grenades among the 8 resources; MedKits fill the rest. Default: 2",
    INTEL: "Intel among the 8 resources. Default: 2",
    "numbers": "Dice for random numbers: black-red (the default), or d6 for one plain die.",
    "throws": "The squad's checks: squad (the default) for all in one throw, or unit for one at a time.",
}
USUAL_TURNS = range(8, 31)
_DICE = {"black-red": "Black + red", "d6": "One d6"}
_THROWS = {"squad": "Whole squad", "unit": "Each unit"}
_CARD = (
    Blank("name", "Rifle"),
    Blank("hp", "3"),
    Blank("skills", "fire 3, melee 5, advance 4", "pairs"),
    Blank("armour", "6"),
    Blank("piercing", "no"),
)
FORMS = (
    Form("Units", "units.<unit>", (*_CARD, Blank("cost", "20"))),
    Form(
        "Squads", "squads.<squad>", (Blank("name", "Alpha"), Blank("units", "leader, rifle, rifle", "list"))
    ),
    Form("Enemies", "enemies.<enemy>", _CARD),
    Form(
        "Races: range",
        "races.<race>",
        (Blank("starts-in-melee", "2"), Blank("closes", "3"), Blank("opens", "6")),
    ),
    Form(
        "Races: who comes", "races.<race>.presence.<class>.<RN band>", [Blank("", "mite, mite, hulk", "list")]
    ),
    Form(
        "Missions",
        "missions.<mission>",
        (
            Blank("name", "Relay"),
            Blank("turns", "30"),
            Blank("race", "swarm"),
            Blank("goals", "relay", "list"),
            Blank("patrol", "6+/A"),
        ),
    ),
    Form(
        "Nodes, the start first",
        "missions.<mission>.nodes.<node>",
        (
            Blank("name", "Ridge"),
            Blank("skill", "advance"),
            Blank("levels", "3"),
            Blank("event", "5+/A"),
            Blank("links", "start, wreck", "list"),
            Blank("cache", "medkits 2", "pairs"),
        ),
    ),
    Form("Rules", "rules", (Blank("points", "110"), Blank("resources", "8"), Blank("grenade", "2"))),
)


def setup_fields(setup: Setup) -> list[Field]:
    briefing = briefing_for(setup)
    tables, packed = briefing.tables, briefing.resources
    values = {"mission": {key: mission.name for key, mission in tables.missions.items()}}
    if briefing.mission.nodes and len(tables.squads) > 1:
        values["squad"] = {key: squad.name for key, squad in tables.squads.items()}
    values["turns"] = _numbers(sorted({*USUAL_TURNS, briefing.turns, briefing.mission.turns}))
    if briefing.mission.nodes:
        values |= {key: _numbers(range(packed[key] + packed[MEDKITS] + 1)) for key in (GRENADES, INTEL)}
    values["numbers"] = _DICE
    labels = {key: key.capitalize() for key in values} | RESOURCE_NAMES | {"numbers": "Dice"}
    fields = [Field(key, labels[key], briefing.setup[key], shown) for key, shown in values.items()]
    throws = Field("throws", "Throw for", briefing.setup.get("throws", "squad"), _THROWS, usual="squad")
    return fields + [throws] * bool(briefing.mission.nodes)


def _numbers(numbers: Iterable[int]) -> dict[str, str]:
    return {str(number): str(number) for number in numbers}


def setup_with(setup: Setup, key: str, value: str) -> Setup:
    """Another mission brings its own turn limit."""
    new_mission = key == "mission" and value != briefing_for(setup).setup[key]
    return {name: old for name, old in setup.items() if not (new_mission and name == "turns")} | {key: value}


def setup_note(setup: Setup, key: str | None) -> Text:
    briefing = briefing_for(setup)
    mission, squad = briefing.mission, briefing.squad
    if key == "turns":
        return f"The mission allows {mission.turns}"
    if key in RESOURCE_NAMES:
        return f"The rest: {counted(briefing.resources[MEDKITS], 'MedKit')}"
    if key == "throws":
        return "Two dice for each" if "throws" in briefing.setup else "A die each, left to right"
    if key == "numbers":
        return "RN 1 to 6" if briefing.setup[key] == "d6" else "RN 0 to 8"
    if key in (None, "squad") and (lacking := _skills_lacking(briefing)):
        return f"Nobody has {skill_name(lacking[0])}"
    if key == "squad":
        whose = "starter data" if squad in STARTER.squads.values() else "your own"
        return f"{counted(len(squad.units), 'unit')}, {whose}"
    if not mission.nodes:
        return "RN and SL for your board"
    if key == "mission":
        return "Our own, not the game's" if mission in STARTER.missions.values() else "From your file"
    return "Your data, house rules" if briefing.setup[CONTENT] else "Starter data, house rules"


def _skills_lacking(briefing: Briefing) -> list[str]:
    """Of those that the map calls for. Only Intel can resolve such a node."""
    known = {skill for unit in briefing.squad.units for skill in briefing.tables.units[unit].skills}
    return [node.skill for node in briefing.mission.nodes.values() if node.skill and node.skill not in known]
