"""A new game's stage, pilots and city, as fields that a menu can change."""

from tableside_firmware.game import Blank, Field, Form, Setup, Text
from tableside_firmware.screens.words import counted
from tableside_rules.mecha_squad import SETUPS, MechaSquad, chosen
from tableside_rules.mecha_squad.tables import STARTERS

HELP = {
    "stage": "The stage: 1 (the default), 2 or 3.",
    "pilots": "How many play: 1 (the default) to 4.",
    "city": "Who keeps the map: box (the default), or paper if you draw it.",
    "level": "The level: standard (the default), or our own harder one.",
}
_SHOWN = {"box": "In the box", "paper": "On paper", "standard": "Standard", "harder": "Harder (ours)"}
_STARTER = STARTERS[1]
FORMS = (
    Form("Monster's life, by stage", "stages.<stage>", [Blank("life", "16, 8", "list")]),
    Form("Boxes in each part", "parts", [Blank(key, str(it)) for key, it in _STARTER.parts.items()]),
    Form("Attack dice, by difference", "pools.<difference>", [Blank("red", "2"), Blank("white", "1")]),
    Form("Damage", "damage", [Blank(key, str(it)) for key, it in _STARTER.damage.items()]),
    Form(
        "Ability grid",
        "grid",
        [
            Blank("boxes", "1 2 3, 4 6 2, 3 4 5", "lists"),
            Blank("rows", "flip, red-step, reroll reroll", "lists"),
            Blank("columns", "reroll, set, white-step", "lists"),
        ],
    ),
    Form("Shapes, by sum", "shapes", [Blank(str(total), it) for total, it in _STARTER.shapes.items()]),
    Form(
        "City, and other shapes",
        "",
        [
            Blank("city", ".LL.PP, S..RR., ......", "list"),
            Blank("panic", _STARTER.panic),
            Blank("tails", ", ".join(_STARTER.tails), "list"),
        ],
    ),
)


def setup_fields(setup: Setup) -> list[Field]:
    return [
        Field(
            key,
            key.capitalize(),
            chosen(setup, key),
            {value: _SHOWN.get(value, value) for value in values},
            usual=values[0] if key == "level" else None,
        )
        for key, values in SETUPS.items()
    ]


def setup_note(setup: Setup, key: str | None) -> Text:
    state = MechaSquad().start(setup)
    sheet = state.sheet
    match key:
        case "stage" | "level":
            return f"{sheet.life} life, {counted(len(sheet.moods), 'state')}"
        case "pilots":
            return f"Head start: {len(state.mechas)} of the grid"
        case "city":
            return "You draw, and report zones" if state.on_paper else "No sheet is needed"
    return "Your data and starter data" if sheet.content else "Uses our own starter data"
