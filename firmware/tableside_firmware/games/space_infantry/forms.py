"""The state as fields that a menu can change."""

from tableside_firmware.game import Field
from tableside_firmware.games.space_infantry.names import RESOURCE_NAMES, node_name
from tableside_rules.space_infantry import edits
from tableside_rules.space_infantry.state import State

LABELS = {"turn": "Turn", "cp": "CP", "at": "Squad at", **RESOURCE_NAMES}


def state_fields(state: State) -> dict[str, list[Field]]:
    groups: dict[str, list[Field]] = {}
    for key, (value, values) in edits.editable(state).items():
        shown = {each: each.capitalize() for each in values}
        match key.split(".", 1):
            case ["squad" | "enemy" as side, unit]:
                group, label = (
                    f"{side.capitalize()} HP",
                    (state.squad if side == "squad" else state.enemies)[unit].name,
                )
                shown["0"] = "Out"
            case ["levels", node]:
                group, label = "Node SL", node_name(state, node)
                shown[values[-1]] = "Resolved"
            case ["cleared", node]:
                group, label = "Event marks", node_name(state, node)
            case _:
                group, label = "Mission", LABELS[key]
                if key == "at":
                    shown = {node: node_name(state, node) for node in values}
        groups.setdefault(group, []).append(Field(key, label, value, shown))
    return groups
