"""The state as fields that a menu can change."""

from tableside_firmware.game import Field
from tableside_firmware.games.paper_mech.names import BAND_NAMES, LOCATIONS, enemy_name
from tableside_rules.paper_mech import edits
from tableside_rules.paper_mech.state import State

ENEMY_LABELS = {
    "sector": "Sector",
    "band": "Range",
    "damage": "Hits",
    "attack": "Attack",
    "time": "Time",
    "flight": "Flight",
}


def state_fields(state: State) -> dict[str, list[Field]]:
    groups: dict[str, list[Field]] = {}
    for key, (value, values) in edits.editable(state).items():
        owner, _, part = key.partition(".")
        shown = {each: each for each in values}
        if not part:
            group, label = "Stance and time", key.capitalize()
        elif owner == "skills":
            group, label = "Pilot skills", part
        elif owner in LOCATIONS:
            group, label = LOCATIONS[owner], f"Circle {part[1:]}"
        else:
            group, label = enemy_name(state, owner), ENEMY_LABELS[part]
            if part == "band":
                shown = BAND_NAMES
            elif part == "attack":
                shown = {row: state.enemy(owner).kind.rows[int(row) - 1].name for row in (*values, value)}
        groups.setdefault(group, []).append(Field(key, label, value, shown))
    return groups
