"""The state as fields that a menu can change."""

from tableside_firmware.game import Field
from tableside_firmware.games.mecha_squad.names import ABILITIES, BONUSES, ZONES
from tableside_rules.mecha_squad import edits
from tableside_rules.mecha_squad.state import State
from tableside_rules.mecha_squad.tables import PARTS


def state_fields(state: State) -> dict[str, list[Field]]:
    groups: dict[str, list[Field]] = {}
    for key, (value, values) in edits.editable(state).items():
        owner, thing = key.split(".")
        if not owner.isdecimal():
            group, label = owner.capitalize(), ZONES.get(thing, thing.capitalize())
        elif thing in PARTS:
            group, label = f"Pilot {owner}", f"{thing.capitalize()} left"
        elif thing in ABILITIES:
            group, label = f"P{owner} abilities", ABILITIES[thing].capitalize()
        else:
            group, label = f"P{owner} grid", f"{thing.upper()}: the {state.sheet.grid.boxes[thing]}"
        groups.setdefault(group, []).append(
            Field(key, label, value, {it: BONUSES.get(it, it) for it in values})
        )
    return groups
