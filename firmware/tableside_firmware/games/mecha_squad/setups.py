"""A new game's stage, pilots and city, as fields that a menu can change."""

from tableside_firmware.game import Field, Setup, Text
from tableside_firmware.screens.words import counted
from tableside_rules.mecha_squad import SETUPS, MechaSquad, chosen

HELP = {
    "stage": "The stage: 1 (the default), 2 or 3.",
    "pilots": "How many play: 1 (the default) to 4.",
    "city": "Who keeps the map: box (the default), or paper if you draw it.",
}
_SHOWN = {"box": "In the box", "paper": "On paper"}


def setup_fields(setup: Setup) -> list[Field]:
    return [
        Field(
            key, key.capitalize(), chosen(setup, key), {value: _SHOWN.get(value, value) for value in values}
        )
        for key, values in SETUPS.items()
    ]


def setup_note(setup: Setup, key: str | None) -> Text:
    state = MechaSquad().start(setup)
    sheet = state.sheet
    match key:
        case "stage":
            return f"{sheet.life} life, {counted(len(sheet.moods), 'state')}"
        case "pilots":
            return f"Head start: {len(state.mechas)} of the grid"
        case "city":
            return "You draw, and report zones" if state.on_paper else "No sheet is needed"
    return "Your data and starter data" if sheet.content else "Uses our own starter data"
