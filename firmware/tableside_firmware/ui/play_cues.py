"""The prompt of a game as a browser offers it: a hint, the cubes to move, and a tap for each option."""

from collections.abc import Callable, Iterator
from functools import partial

from tableside_firmware.game import CubeMove, Option, Subject
from tableside_firmware.match.asking import Cues, Tap
from tableside_firmware.match.cubes.follower import Follower
from tableside_firmware.screens.canvas import wordings
from tableside_firmware.ui.prompt_state import PromptState


def play_cues(now: PromptState, follower: Follower, choose: Callable[[Option], None]) -> Cues:
    board, moves = follower.board, cubes_to_move(follower)
    choosing, spaces = _chooser(now, follower) if follower.watching else (None, [])
    hint = cube_hint(now, moves[0]) if moves else how_to_answer(now, choosing)
    begun = follower.half_made() if follower.watching else None
    wanted = follower.wanted(now.context.settings.cubes, now.option) if board.wanted else {}
    cubes = {**wanted, **(begun.ways[0] if begun else {})}
    taps = [*_subjects(now), *_taps(now, choose)]
    return Cues(hint, taps, True, moves, cubes, None if moves else choosing, spaces, seat=now.option.seat)


def cubes_to_move(follower: Follower) -> list[CubeMove]:
    """Those that the OLED asks for, or else the rest of a choice that has been begun."""
    board = follower.board
    if not follower.watching:
        return []
    if begun := follower.half_made():
        way = begun.ways[0].items()
        return [CubeMove(it, space, board.colours.name(it)) for it, space in way if board.seen[it] != space]
    return [move for move in follower.cube_moves() if not move.done]


def cube_hint(now: PromptState, move: CubeMove) -> str:
    name, place = move.piece.name, now.context.game.place_name(now.match.state_at(), move.space)
    if move.colour:
        return f"Move the {move.colour} {name} cube to {place}."
    return f"{name} needs a cube: put a spare one, of a colour that is not in use, on {place}."


def how_to_answer(now: PromptState, choosing: CubeMove | None = None) -> str:
    prompt, camera = now.match.prompt, now.context.camera
    several = sum(map(len, prompt.rows)) > 1
    if camera.present and any(option.picked_up for option in prompt.options):
        return "To re-roll, pick up those dice, leave the others lying, and throw. Or pick an option."
    if camera.sheet and any(option.slots for option in prompt.options):
        return "Put the dice of one colour on their slots, and throw the rest again. Or pick an option."
    if now.option.any_dice:
        return (
            f"{'Throw any dice under the camera' if camera.present else 'Photograph a throw'}, or pick some."
        )
    if batch := now.batch:
        dice = (
            batch.told(now.context.game.purposes)
            or f"{batch.count} {batch.shape or ('die' if batch.count == 1 else 'dice')}"
        )
        how = (
            "under the camera"
            if camera.present and not (camera.lost or batch.typed)
            else "and press OK to type the faces in"
        )
        return f"Throw {dice} {how}." + " Or first pick another option." * several
    if choosing:
        cube = f"{choosing.colour} {choosing.piece.name}".strip()
        return f"Choose by moving the {cube} cube, or pick an option."
    if several and any(option.spot for option in prompt.options):
        return "Pick an option, or tap what is marked in green."
    if several:
        return "Pick an option. Up and Down go through them, and OK takes one."
    return "Press OK, and the box rolls." if now.option.dice else "Press OK to go on."


def _chooser(now: PromptState, follower: Follower) -> tuple[CubeMove | None, list[str]]:
    board = follower.board
    if (
        not now.option.ways
        or len(way := now.option.ways[0]) != 1
        or (piece := next(iter(way))) not in board.seen
    ):
        return None, []
    spaces = [it.ways[0][piece] for it in now.match.prompt.options if it.ways and piece in it.ways[0]]
    return CubeMove(piece, board.seen[piece] or "", board.colours.name(piece)), spaces


def _subjects(now: PromptState) -> Iterator[Tap]:
    firsts: dict[Subject, Option] = {}
    for option in (option for row in now.match.prompt.rows for option in row):
        if option.subject:
            firsts.setdefault(option.subject, option)
    for subject, first in firsts.items() if len(firsts) > 1 else ():
        show, selected = partial(now.show, first), subject == now.option.subject
        yield Tap(
            subject.label, show, "", now.match.prompt.subjects, selected, None, subject.spot, first.seat
        )


def _taps(now: PromptState, choose: Callable[[Option], None]) -> Iterator[Tap]:
    options = [option for row in now.match.prompt.rows for option in row]
    subjects = {option.subject for option in options if option.subject}
    listed = [it for it in options if len(subjects) < 2 or it.subject in (None, now.option.subject)]
    for option in listed if len(options) > 1 or not now.batch else ():
        caption, main, note = (wordings(it)[0] for it in (option.caption, option.main, option.note))
        own_words = main and not option.dice and not main.startswith("OK")
        label, group = (main, caption) if own_words else (caption, "")
        if option.label:
            label, group = option.label, option.group or (option.subject.label if option.subject else caption)
        about = [line.text.rstrip("?") for line in option.preview] or [note] * (
            note[:2] not in ("OK", "▼ ", "▲ ")
        )
        about = [words for words in about if words != label]
        yield Tap(label, partial(choose, option), ", ".join(about), group, option is now.option, option)
