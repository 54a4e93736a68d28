"""What a browser can ask for in one go, where the buttons would need many presses."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, get_args

from tableside_firmware.game import Game, Purpose, Setup
from tableside_firmware.game.builds import built
from tableside_firmware.inputs import Order, Throw
from tableside_firmware.match.match import Match
from tableside_firmware.storage.content import carried_over
from tableside_firmware.storage.save_folder import SaveFolder
from tableside_firmware.storage.saves import SaveError
from tableside_firmware.storage.timeline import Step
from tableside_firmware.ui.context import Context
from tableside_firmware.ui.dice_entry import DiceEntry, no_such_face
from tableside_firmware.ui.play import Play, resume_game, start_game
from tableside_firmware.ui.setup import suited
from tableside_rules.content import CONTENT
from tableside_rules.game import RulesError
from tableside_vision.dice import COLOURS, SIDES, Die, Doubt


def planned(context: Context, order: Order) -> Callable[[], object]:
    """What carries the order out. Raises RulesError, having changed nothing."""
    match, dialog = context.match, context.dialogs[-1]
    steps = match.timeline.steps if match else []
    match order.details:
        case {"start": str(name), "build": dict(build)} if name in context.games and _all_words(build):
            game = context.games[name]
            return partial(_start, context, game, built(game, _next_setup(context, game), build))
        case {"enter": list(values)} if isinstance(dialog, DiceEntry):
            _check(values, [slot.purpose for slot in dialog.slots], context.game.purposes, blanks=True)
            return partial(dialog.enter, values)
        case {"enter": list(values)} if isinstance(dialog, Play) and (batch := dialog.now.batch):
            purposes = [group.purpose for group in batch.groups for _ in range(group.count)]
            _check(values, purposes, context.game.purposes)
            return partial(_match(context).take, dialog.now.option, _sorted(values, purposes))
        case {"photographed": list(dice), "sure": bool(sure)}:
            return partial(dialog.throw, _photographed(dice, sure, dialog.cues().takes_photograph))
        case {"asked": str() | None as asked} if context.game.endless:
            if asked:
                context.game.edited(
                    match.state_at() if match else context.game.rules.start({}), "asked", asked
                )
            return partial(_ask, context, asked)
        case {"tables": str(content), "game": str(name)} if name in context.games:
            (game := context.games[name]).rules.start(own := {CONTENT: content} if content else {})
            return partial(
                context.setups.update, {name: carried_over(game, context.setups.get(name, {}), own)}
            )
        case {"tap": int(number)} if 0 <= number < len(taps := dialog.cues().taps):
            return taps[number].run
        case {"undo": int(number)} if 0 <= number < len(steps) - 1:
            return lambda: _play(context).go_to(number)
        case {"redo": int(number)} if match and 0 <= number - len(steps) < len(match.timeline.undone):
            return lambda: _play(context).go_to(number)
        case {"resign": True} if match and not match.over and not match.game.endless:
            return partial(_resign, context)
        case {"resume": str(name)} if context.files.saves:
            return partial(resume_game, context, _saved(context, context.files.saves, name))
        case {"correct": int(n), "dice": list(values)} if 0 <= n < len(steps) and steps[n].thrown:
            _check(values, purposes := _purposes_in(steps[n]), context.game.purposes)
            return lambda: _play(context).correct(n, _sorted(values, purposes))
        case {"edit": str(key), "value": str(value)} if match and not steps[-1].resigned:
            for group, fields in context.game.editable(match.state_at()).items():
                if any(field.key == key and value in field.values for field in fields):
                    match.trial().edit("", key, value)
                    return partial(_edit, context, f"Edit {group}", key, value)
    raise RulesError("that cannot be done now")


def _photographed(dice: list[Any], sure: bool, wanted: bool) -> Throw:
    if not (wanted and dice):
        raise RulesError("no dice were seen in it" if wanted else "no throw is needed now")
    return Throw(tuple(map(_die, dice)), sure)


def _die(read: object) -> Die:
    match read:
        case {"value": int(value), "colour": str(colour), "doubt": doubt, "sides": int() | None as sides} if (
            colour in COLOURS
            and doubt in (None, *get_args(Doubt))
            and sides in (None, *SIDES)
            and 1 <= value <= (sides or 6)
        ):
            return Die(value, colour, 0, 0, 0, doubt, sides=sides)
    raise RulesError("that is not a reading of a photograph")


def _purposes_in(step: Step[Any]) -> list[str]:
    """Of each of its dice."""
    return [purpose for purpose, values in step.dice.items() for _ in values]


def _match(context: Context) -> Match[Any]:
    assert context.match
    return context.match


def _next_setup(context: Context, game: Game[Any]) -> Setup:
    """Suited to the sheet in view first, so that the sheet cannot overrule what is then chosen."""
    return suited(context, game, context.setups.get(game.name, {}))


def _all_words(build: dict[Any, Any]) -> bool:
    return all(isinstance(value, str) for value in build.values())


def _check(
    values: list[Any], purposes: list[str], known: Mapping[str, Purpose], blanks: bool = False
) -> None:
    if len(values) != len(purposes):
        raise RulesError(f"that throw has {len(purposes)} dice, not {len(values)}")
    for value, sides in zip(values, (known[purpose].sides for purpose in purposes), strict=True):
        if not ((type(value) is int and 1 <= value <= sides) or (blanks and value is None)):
            raise RulesError(no_such_face(sides))


def _sorted(values: list[int], purposes: list[str]) -> dict[str, list[int]]:
    return {it: [value for value, own in zip(values, purposes, strict=True) if own == it] for it in purposes}


def _play(context: Context) -> Play:
    """With whatever lay over it put away."""
    if not isinstance(context.dialogs[0], Play):
        resume_game(context, _match(context))
    play = context.dialogs[0].back_to_play()
    assert isinstance(play, Play)
    return play


def _start(context: Context, game: Game[Any], setup: Setup) -> None:
    context.next_game = game
    context.setup = setup
    start_game(context)


def _saved(context: Context, save_folder: SaveFolder, name: str) -> Match[Any]:
    try:
        return Match(save_folder.load(name, context.games), context.preferences)
    except SaveError as error:
        raise RulesError(str(error)) from error


def _ask(context: Context, asked: str | None) -> None:
    """With nothing to ask, it only brings the tray up."""
    if context.match is None:
        start_game(context)
    _play(context)
    if asked:
        _match(context).edit("Asked for", "asked", asked)


def _resign(context: Context) -> None:
    _play(context)
    _match(context).resign()


def _edit(context: Context, name: str, key: str, value: str) -> None:
    _play(context)
    _match(context).edit(name, key, value)
