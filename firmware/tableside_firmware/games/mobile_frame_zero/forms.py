"""The state as fields that a menu can change."""

from tableside_firmware.game import Field
from tableside_firmware.games.mobile_frame_zero.names import RANGE_NAMES, short
from tableside_rules.mobile_frame_zero import edits
from tableside_rules.mobile_frame_zero.state import State

LABELS = {
    "clock": "Doomsday clock",
    "per-asset": "Score per asset",
    "whites": "White dice",
    "defence-die": "Defence die",
    "spot": "Spot die",
    "defence": "Defence systems",
    **RANGE_NAMES,
}
_VALUES = {edits.READY: "To go"}


def state_fields(state: State) -> dict[str, list[Field]]:
    groups: dict[str, list[Field]] = {}
    for key, (value, values) in edits.editable(state).items():
        owner, _, part = key.rpartition("/")
        if owner in state.frames:
            group = short(state, owner)
        else:
            group = f"{state.companies[owner].name} score" if owner else "Clock"
        shown = {each: _VALUES.get(each, each) for each in values}
        groups.setdefault(group, []).append(Field(key, LABELS.get(part, part.capitalize()), value, shown))
    return groups
