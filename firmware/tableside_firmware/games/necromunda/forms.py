"""The New game and Edit menus."""

from tableside_firmware.game import Blank, Field, Form, Setup, Text
from tableside_firmware.games.necromunda.names import fighter_name
from tableside_firmware.screens.words import counted
from tableside_rules.necromunda import edits
from tableside_rules.necromunda.own_content import gangs
from tableside_rules.necromunda.scenario import SIDES, Scenario
from tableside_rules.necromunda.state import State
from tableside_rules.necromunda.tables import Gang

HELP = {
    "gang-a": "The first gang: ash, bilge or one of your own. Default: your first, or ash.",
    "gang-b": "The second gang. Default: your second, or a starter gang.",
    "wound-chart": "The chart: sheet (the default), or classic, where a 6 wounds T 3 above S.",
}
FORMS = (
    Form("Gangs", "gangs.<gang>", [Blank("name", "Orlocks")]),
    Form(
        "Fighters",
        "gangs.<gang>.fighters.<fighter>",
        (
            Blank("name", "Boss"),
            Blank("profile", "4 4 3 3 3 2 4 1 8"),
            Blank("weapons", "pistol, blade", "list"),
            Blank("armour", "flak"),
            Blank("leader", "no"),
            Blank("size", "normal"),
            Blank("encumbered", "no"),
        ),
    ),
    Form(
        "Weapons",
        "weapons.<weapon>",
        (
            *(Blank("name", "Lasgun"), Blank("kind", "basic"), Blank("strength", "3"), Blank("damage", "1")),
            *(Blank("save", "-1"), Blank("range", "12, 24", "list"), Blank("to-hit", "1, 0", "list")),
            *(Blank("ammo", "4"), Blank("blast", "no"), Blank("parry", "no"), Blank("two-handed", "no")),
        ),
    ),
)
_CHARTS = {"sheet": "T 3 over S: no wound", "classic": "T 3 over S: wounds on 6"}
_LABELS = {
    "flesh_wounds": "Flesh wounds",
    "foe": "Fights",
    "did": "This turn",
    "debris": "Falling debris",
    "shells": "Unexploded",
}


def setup_fields(setup: Setup) -> list[Field]:
    scenario = Scenario.of(setup)
    names = {key: gang.name for key, gang in gangs(scenario.content).items()}
    sides = (Field(f"gang-{side}", f"Gang {side.upper()}", scenario.gangs[side].key, names) for side in SIDES)
    return [*sides, Field("wound-chart", "Wound chart", scenario.wound_chart, {it: it for it in _CHARTS})]


def setup_with(setup: Setup, key: str, value: str) -> Setup:
    """Choosing one gang leaves the other as it was shown."""
    shown = {field.key: field.value for field in setup_fields(setup)}
    return {**setup, **(shown if key != "wound-chart" else {}), key: value}


def setup_note(setup: Setup, key: str | None) -> Text:
    scenario = Scenario.of(setup)
    if key == "wound-chart":
        return _CHARTS[scenario.wound_chart]
    if key is not None:
        return _about(scenario.gangs[key[-1]])
    starter = any(gang.starter for gang in scenario.gangs.values())
    return f"{'Starter' if starter else 'Your'} gangs; house rules"


def _about(gang: Gang) -> str:
    return (
        "Our starter, not the book's" if gang.starter else f"Yours: {counted(len(gang.fighters), 'fighter')}"
    )


def state_fields(state: State) -> dict[str, list[Field]]:
    groups: dict[str, list[Field]] = {}
    for key, (value, allowed) in edits.editable(state).items():
        owner, part, *weapon = key.split(".")
        label = state[owner].weapon(weapon[0]).name if weapon else _LABELS.get(part, part.capitalize())
        values = {
            it: fighter_name(state, it) if it in state.fighters else it.replace("-", " ") for it in allowed
        }
        group = fighter_name(state, owner) if owner in state.fighters else "The hive dome"
        groups.setdefault(group, []).append(Field(key, label, value, values))
    return groups
