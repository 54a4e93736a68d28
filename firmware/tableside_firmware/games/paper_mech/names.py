"""The sheet's things, in words short enough for the OLED."""

from collections.abc import Iterable

from tableside_rules.paper_mech.mech import BOXES
from tableside_rules.paper_mech.state import State

LOCATIONS = {
    "left-shoulder": "L.shldr",
    "right-shoulder": "R.shldr",
    "left-arm": "L.arm",
    "right-arm": "R.arm",
    "legs": "Legs",
    "torso": "Torso",
}
BRIEF_LOCATIONS = dict(zip(LOCATIONS, ("LS", "RS", "LA", "RA", "Legs", "Torso"), strict=True))
MOVES = {
    "forwards": "Walk forwards",
    "backwards": "Walk backwards",
    "left": "Turn left",
    "right": "Turn right",
}


def enemy_name(state: State, code: str) -> str:
    return state.edition.enemies[code].name.split()[-1]


def move_name(state: State, move: str) -> str:
    return MOVES.get(move) or ("Squat" if state.standing else "Stand up")


def box_name(action: str, names: dict[str, str] = LOCATIONS) -> str:
    location, row = BOXES[action]
    return f"{names[location]} {row}"


def space_name(space: str) -> str:
    return space.removeprefix("radar.")


def numbers(values: Iterable[int], gap: str = " ") -> str:
    return gap.join(map(str, values))


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"


def enemy_times(state: State) -> str:
    return " ".join(f"{enemy.code}{enemy.time}" for enemy in state.enemies)
