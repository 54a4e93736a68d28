"""The player's own decisions: actions, moves, repairs and stance, each with its likely answer first."""

from tableside_firmware.game import Option, Piece, Prompt, Text
from tableside_firmware.games.paper_mech import cubes
from tableside_firmware.games.paper_mech.names import (
    LOCATIONS,
    enemy_name,
    move_name,
    space_words,
)
from tableside_firmware.games.paper_mech.odds import escape_words
from tableside_firmware.games.paper_mech.waiting import Lookahead
from tableside_rules.game import Choice
from tableside_rules.paper_mech import foresight, mech, pilot
from tableside_rules.paper_mech.mech import BOXES, Shot
from tableside_rules.paper_mech.player_turn import NONE, Pull, move_mech
from tableside_rules.paper_mech.state import State
from tableside_rules.paper_mech.tables import ARCS, LEG_MOVES


def turn_prompt(state: State, first_release: bool) -> Prompt:
    """The next action, which declines any pull or free move. Those lie just above it, under Up."""
    choose = pilot.rule_of_thumb if first_release else pilot.choose
    path, extras = Lookahead(state), list[Option]()
    while (choice := path.choice("pull", "move")) and NONE in choice.options:
        extras += (_extra(path, choice, answer) for answer in choice.options if answer != NONE)
        path = path.then(NONE)
    unlisted = []
    if choice := path.choice("action"):
        listed = _likeliest_first(path.state, choice, first_release)
        caption = ("Free move, or action", "Move or action") if extras else "Your action"
        options = [_action(path, action, caption) for action in listed]
        unlisted = [_action(path, action, caption) for action in choice.options if action not in listed]
    elif only := path.first("action"):
        ways = ({cubes.ACTION: only["action"]},) if only["action"] in BOXES else ()
        options = [Option(only["name"], "Your only action", only["name"], answers=path.answers, ways=ways)]
    else:
        choice = path.choice("move")
        assert choice
        likeliest = choose(state, choice)
        options = [
            _extra(path, choice, move) for move in sorted(choice.options, key=lambda m: m != likeliest)
        ]
    return Prompt([options + extras[::-1]], up="move" if extras else "", unlisted=unlisted)


def _default_action(state: State, choice: Choice) -> str:
    """The last attack again, if it will land. A repeated move could go round in circles."""
    if state.last_action in choice.options and _lands(state, state.last_action):
        return state.last_action
    useful = tuple(it for it in choice.options if _lands(state, it) or not mech.row_of(state, it).power)
    return pilot.choose(state, Choice("action", useful or choice.options))


def _lands(state: State, action: str) -> bool:
    return bool(mech.row_of(state, action).power) and foresight.will_land(
        state, action, mech.time_for(state, action)
    )


def _likeliest_first(state: State, choice: Choice, first_release: bool) -> list[str]:
    """The default, then those with a target; the legs come last, where Up reaches them."""
    first = _default_action(state, choice)
    if first_release:
        last = state.last_action
        first = last if last and last in choice.options else pilot.rule_of_thumb(state, choice)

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
        name = f"Pull to {space_words(answer)}"
        caption = f"Pull {enemy_name(state, pull.code)}", f"Pull {pull.code}"
        moved = {
            piece: answer if piece.owner == pull.code else space
            for piece, space in cubes.on_radar(state).items()
        }
    else:
        name, caption = move_name(state, answer), "Free move" if NONE in choice.options else "Which way?"
        moved = _after_move(state, answer)
    spaces = [(enemy_name(state, it.code), it.code, it.space) for it in after.state.enemies]
    note = (
        ", ".join(f"{name} at {space_words(space)}" for name, _, space in spaces),
        ", ".join(f"{name} {space}" for name, _, space in spaces),
        " ".join(f"{code} {space}" for _, code, space in spaces),
    )
    ways = (moved, moved | cubes.stance(after.state))  # a turn and squat is chosen by its turn
    return Option(name, caption, name, note, answers=after.answers, ways=ways)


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
    futile = mech.row_of(state, action).power and not _lands(state, action)
    return Option(
        name,
        caption,
        name,
        note,
        f"Time {mech.time_for(state, action)}",
        answers=(*path.answers, action),
        ways=(placed, *(placed | _after_move(state, move) for move in moves)),
        warning="No target when it lands!" if futile else "",
    )


def _about(state: State, action: str) -> Text:
    (location, number), row = BOXES[action], mech.row_of(state, action)
    if not row.power:
        return f"{LOCATIONS[location]}, row {number}"
    time, dice = mech.time_for(state, action), f"{row.power} {'die' if row.power == 1 else 'dice'}"
    if _lands(state, action):
        targets = [it.target for it in foresight.prospects(state, action, time)]
        return (
            f"{dice} at {', '.join(enemy_name(state, it) for it in targets)}",
            f"{dice} at {' '.join(targets)}",
        )
    if words := escape_words(state, action, time):
        return words
    in_arc = any(enemy.space.sector in ARCS[location] for enemy in state.enemies)
    hurts = (
        "Cannot hurt it"
        if Shot(state, action).targets()
        else "Nobody in its range"
        if in_arc
        else "Nobody in its arc"
    )
    return f"{hurts}!"
