"""The twelve cubes: where each belongs, what to call it, and what the table can overrule."""

from collections.abc import Iterator, Sequence

from tableside_firmware.game import Arrangement, CubeMove, Line, Piece
from tableside_firmware.games.paper_mech.names import (
    BRIEF_LOCATIONS,
    SHORT_LOCATIONS,
    box_name,
    enemy_name,
    has_card,
    space_name,
    space_words,
)
from tableside_rules.paper_mech import mech
from tableside_rules.paper_mech.mech import BOXES
from tableside_rules.paper_mech.state import State
from tableside_rules.paper_mech.tables import CIRCLES, LAST_TIME

YOU = "you"
RADAR, TIME = ("radar.",), ("time.",)
ACTION = Piece(YOU, "action", "Action", tuple(CIRCLES), chooses=True, home="torso")
STANCE = Piece(YOU, "stance", "Stance", ("stance.",), chooses=True)


def on_radar(state: State) -> dict[Piece, str]:
    return {
        Piece(it.code, "radar", enemy_name(state, it.code), RADAR, shared=True, chooses=True): it.space.name
        for it in state.enemies
        if not it.away
    }


def stance(state: State) -> dict[Piece, str]:
    return {STANCE: f"stance.{state.stance}"}


def cubes(state: State, level: str) -> Arrangement:
    if level == "none":
        return {}
    action = state.last_action if state.last_action in BOXES else None
    spaces = on_radar(state) | stance(state) | {ACTION: action or "torso"}
    if level == "all":
        times = {Piece(YOU, "time", "You", TIME, shared=True): state.time}
        for enemy in state.enemies:
            name, rows = enemy_name(state, enemy.code), f"enemy.{enemy.code}."
            if has_card(state.edition, enemy.code):
                spaces[Piece(enemy.code, "attack", name, (rows,))] = f"{rows}{enemy.attack}"
            times[Piece(enemy.code, "time", name, TIME, shared=True)] = enemy.time
        spaces |= {piece: f"time.{min(time, LAST_TIME)}" for piece, time in times.items()}
    return spaces


def zones(state: State, level: str) -> list[tuple[str, ...]]:
    attacks = [(f"enemy.{code}.",) for code in state.edition.enemies]
    return [RADAR, STANCE.zone, ACTION.zone, *([TIME, *attacks] if level == "all" else ())]


def place_name(state: State, space: str) -> str:
    match space.split("."):
        case ["radar", _]:
            return space_words(space)
        case ["stance", name]:
            return name
        case ["time", time]:
            return f"time {time}"
        case ["enemy", code, row] if row.isdecimal():
            return f"{code} row {row}"
    return box_name(space) if space in BOXES else space.split(".")[-1]


def cube_move_lines(state: State, cube_moves: Sequence[CubeMove]) -> Iterator[Line]:
    lead = "Time "
    for piece, space, colour, done in cube_moves:
        name, code, place = (
            f"{colour} {piece.name}".strip() if piece.owner != YOU else piece.name,
            piece.owner,
            place_name(state, space),
        )
        match piece.role:
            case "radar":
                brief = f"{colour} {code} to {space_name(space)}".strip()
                line = Line(f"{name} to {place}", brief, short=f"{name} to {space_name(space)}")
            case "attack":
                line = Line(f"{name}: {state.enemy(code).row.name}", place)
            case "time":
                line = Line(f"{name} to {place}", f"{lead}{'you ' if code == YOU else code}{space[-1]}")
                lead = lead if done else ""
            case "stance":
                line = Line(f"Stance to {place}", place.capitalize())
            case _:
                brief = box_name(space, BRIEF_LOCATIONS) if space in BOXES else place
                short = box_name(space, SHORT_LOCATIONS) if space in BOXES else place
                line = Line(f"Action to {place}", f"Act {brief}", short=f"Action to {short}")
        yield Line(f"✓ {line.text}", "", short=f"✓ {line.short or line.text}") if done else line


def objection(state: State, piece: Piece, space: str) -> str | None:
    if piece != ACTION or space not in BOXES or mech.can_use(state, space):
        return None
    location, row = BOXES[space]
    if location == "legs":
        return "its circle is filled" if row in state.damage[location] else "you must be standing"
    if {2 * row - 1, 2 * row} <= set(state.damage[location]):
        return "both circles filled"
    return "not twice running" if location == state.recoiling else "you must be squatting"


def edits_for(piece: Piece, space: str) -> list[tuple[str, str]]:
    value, owner = space.split(".")[-1], "" if piece.owner == YOU else f"{piece.owner}."
    if piece.role == "radar":
        return [(f"{owner}sector", value[0]), (f"{owner}band", value[1])]
    return [(f"{owner}{piece.role}", value)]
