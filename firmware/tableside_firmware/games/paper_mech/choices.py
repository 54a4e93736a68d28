"""The player's own decisions: actions, moves, repairs and stance, each with its likely answer first."""

from tableside_firmware.game import Option, Piece, Prompt, Text
from tableside_firmware.games.paper_mech import cubes
from tableside_firmware.games.paper_mech.names import (
    LOCATIONS,
    enemy_name,
    enemy_times,
    move_name,
    space_name,
)
from tableside_firmware.games.paper_mech.waiting import Lookahead
from tableside_rules.game import Choice
from tableside_rules.paper_mech import mech, pilot
from tableside_rules.paper_mech.mech import BOXES, Shot
from tableside_rules.paper_mech.player_turn import NONE, Pull, move_mech
from tableside_rules.paper_mech.state import State
from tableside_rules.paper_mech.tables import ARCS, LEG_MOVES


def turn_prompt(state: State) -> Prompt:
    """The next action, which declines any pull or free move. Those lie just above it, under Up."""
    path, extras = Lookahead(state), list[Option]()
    while (choice := path.choice("pull", "move")) and NONE in choice.options:
        extras += (_extra(path, choice, answer) for answer in choice.options if answer != NONE)
        path = path.then(NONE)
    unlisted = []
    if choice := path.choice("action"):
        listed = _likeliest_first(path.state, choice)
        caption = ("Free move, or action", "Move or action") if extras else "Your action"
        options = [_action(path, action, caption) for action in listed]
        unlisted = [_action(path, action, caption) for action in choice.options if action not in listed]
    elif only := path.first("action"):
        ways = ({cubes.ACTION: only["action"]},) if only["action"] in BOXES else ()
        options = [Option(only["name"], "Your only action", only["name"], answers=path.answers, ways=ways)]
    else:
        choice = path.choice("move")
        assert choice
        likeliest = pilot.choose(state, choice)
        options = [
            _extra(path, choice, move) for move in sorted(choice.options, key=lambda m: m != likeliest)
        ]
    return Prompt([options + extras[::-1]], up="move" if extras else "", unlisted=unlisted)


def _likeliest_first(state: State, choice: Choice) -> list[str]:
    """The last action, then those with a target; the legs come last, where Up reaches them."""
    first = state.last_action if state.last_action in choice.options else pilot.choose(state, choice)
    assert first

    def rank(action: str) -> int:
        return 2 if BOXES[action][0] == "legs" else 0 if Shot(state, action).targets() else 1

    unlike: dict[object, str] = {}  # a shield's rows are all the same
    for action in (first, *sorted(choice.options, key=rank)):
        unlike.setdefault((BOXES[action][0], mech.row_of(state, action)), action)
    return list(unlike.values())


def _extra(path: Lookahead, choice: Choice, answer: str) -> Option:
    state, after = path.state, path.then(answer)
    caption: Text
    if isinstance(pull := state.agenda[0], Pull):
        name = f"Pull to {space_name(answer)}"
        caption = f"Pull {enemy_name(state, pull.code)}", f"Pull {pull.code}"
        moved = {
            piece: answer if piece.owner == pull.code else space
            for piece, space in cubes.on_radar(state).items()
        }
    else:
        name, caption = move_name(state, answer), "Free move" if NONE in choice.options else "Which way?"
        moved = _after_move(state, answer)
    outcome = "  ".join(f"{enemy.code} {enemy.space}" for enemy in after.state.enemies)
    ways = (moved, moved | cubes.stance(after.state))  # a turn and squat is chosen by its turn
    note = f"Then: {outcome}", outcome, outcome.replace("  ", " ")
    return Option(name, caption, name, note, enemy_times(state), answers=after.answers, ways=ways)


def _after_move(before: State, move: str) -> dict[Piece, str]:
    """The cubes that show a move, before any enemy answers it."""
    state = before.copy()
    move_mech(state, move)
    return cubes.stance(state) if move == "stance" else cubes.on_radar(state)


def _action(path: Lookahead, action: str, caption: Text) -> Option:
    state, (location, row) = path.state, BOXES[action]
    name, note, placed = mech.row_of(state, action).name, _about(state, action), {cubes.ACTION: action}
    foreseeable = not any(enemy.away for enemy in state.enemies)  # one may come back before the move
    moves = LEG_MOVES[row - 1] if location == "legs" and foreseeable else ()
    futile = mech.row_of(state, action).power and not Shot(state, action).targets()
    return Option(
        name,
        caption,
        name,
        note,
        enemy_times(state),
        answers=(*path.answers, action),
        ways=(placed, *(placed | _after_move(state, move) for move in moves)),
        warning="No target for it yet!" if futile else "",
    )


def _about(state: State, action: str) -> Text:
    (location, number), row = BOXES[action], mech.row_of(state, action)
    place, time = LOCATIONS[location], f"T{mech.time_for(state, action)}"
    if not row.power:
        return f"{place} row {number}, {time}"
    shot = Shot(state, action)
    if targets := [enemy.code for enemy in state.enemies if shot.power_against(enemy)]:
        outlooks = [f"at {' '.join(targets)}", "".join(targets)]
    elif any(enemy.space.sector in ARCS[location] for enemy in state.enemies):
        outlooks = ["out of range!", "no range!"]
    else:
        outlooks = ["none in arc!", "no arc!"]
    return tuple(f"{place} P{row.power} {time} {outlook}" for outlook in outlooks)
