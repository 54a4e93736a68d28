"""The sheet's things, in words short enough for the OLED."""

from collections.abc import Iterable, Sequence

from tableside_firmware.game import Line
from tableside_firmware.screens.font import SMALL
from tableside_rules.paper_mech.mech import BOXES
from tableside_rules.paper_mech.radar import BANDS
from tableside_rules.paper_mech.state import State
from tableside_rules.paper_mech.tables import CIRCLES, EDITIONS, Edition

WIDEST_NAME = 60  # pixels
LOCATIONS = {location: location.replace("-", " ").capitalize() for location in CIRCLES}
SHORT_LOCATIONS = {
    "left-shoulder": "L.shldr",
    "right-shoulder": "R.shldr",
    "left-arm": "L.arm",
    "right-arm": "R.arm",
    "legs": "Legs",
    "torso": "Torso",
}
BRIEF_LOCATIONS = dict(zip(LOCATIONS, ("LS", "RS", "LA", "RA", "Legs", "Torso"), strict=True))
BAND_NAMES = dict(zip(BANDS, ("Close", "Short", "Medium", "Long"), strict=True))
MOVES = {
    "forwards": "Walk forwards",
    "backwards": "Walk backwards",
    "left": "Turn left",
    "right": "Turn right",
}


def enemy_name(state: State, code: str) -> str:
    """One word that is no other enemy's, if it has one. The code stands in for a name that is too wide."""
    name = state.edition.enemies[code].name
    taken = " ".join(kind.name for other, kind in state.edition.enemies.items() if other != code).split()
    name = next((word for word in reversed(name.split()) if word not in taken and len(word) > 2), name)
    return name if SMALL.measure(name) <= WIDEST_NAME else code


def has_card(edition: Edition, code: str) -> bool:
    """Whether the sheet has its rows and circles, which the player's own enemies may lack."""
    printed, rows = EDITIONS[edition.name].enemies.get(code), edition.enemies[code].rows
    return printed is not None and [row.circles for row in printed.rows] == [row.circles for row in rows]


def move_name(state: State, move: str) -> str:
    return MOVES.get(move) or ("Squat" if state.standing else "Stand up")


def box_name(action: str, names: dict[str, str] = LOCATIONS) -> str:
    location, row = BOXES[action]
    return f"{names[location]} {row}"


def space_name(space: str) -> str:
    return space.removeprefix("radar.")


def space_words(space: object) -> str:
    """Such as "3 Medium"."""
    name = space_name(str(space))
    return f"{name[0]} {BAND_NAMES[name[1]]}" if name[0].isdecimal() else name


def target_name(state: State, target: str) -> str:
    return " and ".join(enemy_name(state, code) for code in target.split("+"))


def circles_line(location: str, verb: str, circles: Sequence[int], lead: str) -> Line:
    """`lead` begins the brief form."""
    text, short = (f"{names[location]}: {verb} {numbers(circles)}" for names in (LOCATIONS, SHORT_LOCATIONS))
    return Line(text, f"{lead} {numbers(circles, '')}", short=short)


def as_question(line: Line) -> Line:
    return Line(f"{line.text}?", f"{line.brief}?", short=f"{line.short}?")


def numbers(values: Iterable[int], gap: str = " ") -> str:
    return gap.join(map(str, values))
