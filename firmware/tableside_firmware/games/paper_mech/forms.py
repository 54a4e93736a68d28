"""The load-out and the state as fields that a menu can change."""

from tableside_firmware.core.host import Text
from tableside_firmware.games.paper_mech.names import LOCATIONS, enemy_name
from tableside_firmware.pages.game import Field
from tableside_rules.paper_mech import edits
from tableside_rules.paper_mech.loadout import ARMOURS, weapons_for
from tableside_rules.paper_mech.radar import BANDS
from tableside_rules.paper_mech.state import State
from tableside_rules.paper_mech.tables import MOUNTS

PARTS = (*MOUNTS, "torso", "legs")
"""In the order of a load-out's text."""
BAND_NAMES = dict(zip(BANDS, ("Close", "Short", "Medium", "Long"), strict=True))
ENEMY_LABELS = {"sector": "Sector", "band": "Range", "damage": "Hits", "attack": "Attack", "time": "Time"}


def loadout_fields(state: State) -> list[Field]:
    fields = []
    for part, value in zip(PARTS, state.loadout.text.split(","), strict=True):
        if part in MOUNTS:
            names = {key: state.edition.weapons[key].name for key in weapons_for(part, state.edition)}
            fields.append(Field(part, LOCATIONS[part], value, names))
        else:
            fields.append(Field(part, f"{LOCATIONS[part]} armour", value, {str(n): str(n) for n in ARMOURS}))
    return fields


def loadout_with(state: State, part: str, value: str) -> str:
    return ",".join((dict(zip(PARTS, state.loadout.text.split(","), strict=True)) | {part: value}).values())


def loadout_note(state: State, part: str | None) -> Text:
    loadout = state.loadout
    weight = f"{loadout.weight}W" + f" T+{loadout.time_penalty}" * bool(loadout.time_penalty)
    if part is None or part not in MOUNTS:
        return f"Weight {weight}" + ", no penalty" * (not loadout.time_penalty)
    weapon = loadout.weapons[part]
    reach = "" if weapon.reach is None else f" {BANDS[weapon.reach]}"
    return f"{weapon.keyword}{reach}; mech {weight}", f"{weapon.keyword}{reach}; {weight}"


def state_fields(state: State) -> dict[str, list[Field]]:
    groups: dict[str, list[Field]] = {}
    for key, (value, values) in edits.editable(state).items():
        owner, _, part = key.partition(".")
        shown = {each: each for each in values}
        if not part:
            group, label = "Stance and time", key.capitalize()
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
