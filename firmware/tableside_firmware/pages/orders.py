"""What a browser can ask for in one go, where the buttons would need many presses."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from tableside_firmware.core.history import Step
from tableside_firmware.core.host import Purpose
from tableside_firmware.core.inputs import Order
from tableside_firmware.core.match import Match
from tableside_firmware.core.saves import SaveError
from tableside_firmware.core.shelf import Shelf
from tableside_firmware.pages.builds import built
from tableside_firmware.pages.dice_entry import DiceEntry, no_such_face
from tableside_firmware.pages.game import Game, Setup
from tableside_firmware.pages.page import Table
from tableside_firmware.pages.play import Play, resume_game, start_game
from tableside_firmware.pages.setup import suited
from tableside_rules.game import RulesError


def planned(table: Table, order: Order) -> Callable[[], None]:
    """What carries the order out. Raises RulesError, having changed nothing."""
    match, page = table.match, table.pages[-1]
    steps = match.history.steps if match else []
    match order.details:
        case {"start": str(name), "build": dict(build)} if name in table.games and _all_words(build):
            game = table.games[name]
            return partial(_start, table, game, built(game, _next_setup(table, game), build))
        case {"enter": list(values)} if isinstance(page, DiceEntry):
            _check(values, [slot.purpose for slot in page.slots], table.game.purposes, blanks=True)
            return partial(page.enter, values)
        case {"enter": list(values)} if isinstance(page, Play) and (batch := page.now.batch):
            purposes = [group.purpose for group in batch.groups for _ in range(group.count)]
            _check(values, purposes, table.game.purposes)
            return partial(_match(table).take, page.now.option, _sorted(values, purposes))
        case {"undo": int(number)} if 0 <= number < len(steps) - 1:
            return lambda: _play(table).go_to(number)
        case {"redo": int(number)} if match and 0 <= number - len(steps) < len(match.history.undone):
            return lambda: _play(table).go_to(number)
        case {"resign": True} if match and not match.over:
            return partial(_resign, table)
        case {"resume": str(name)} if table.shelf:
            return partial(resume_game, table, _saved(table, table.shelf, name))
        case {"correct": int(n), "dice": list(values)} if 0 <= n < len(steps) and steps[n].thrown:
            _check(values, purposes := _purposes_in(steps[n]), table.game.purposes)
            return lambda: _play(table).correct(n, _sorted(values, purposes))
        case {"edit": str(key), "value": str(value)} if match and not steps[-1].resigned:
            for group, fields in table.game.editable(match.state_at()).items():
                if any(field.key == key and value in field.values for field in fields):
                    match.trial().edit("", key, value)
                    return partial(_edit, table, f"Edit {group}", key, value)
    raise RulesError("that cannot be done now")


def _purposes_in(step: Step[Any]) -> list[str]:
    """Of each of its dice."""
    return [purpose for purpose, values in step.dice.items() for _ in values]


def _match(table: Table) -> Match[Any]:
    assert table.match
    return table.match


def _next_setup(table: Table, game: Game[Any]) -> Setup:
    """Suited to the sheet in view first, so that the sheet cannot overrule what is then chosen."""
    return suited(table, game, table.setups.get(game.name, {}))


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


def _play(table: Table) -> Play:
    """With whatever lay over it put away."""
    if not isinstance(table.pages[0], Play):
        resume_game(table, _match(table))
    play = table.pages[0].back_to_play()
    assert isinstance(play, Play)
    return play


def _start(table: Table, game: Game[Any], setup: Setup) -> None:
    table.next_game = game
    table.setup = setup
    start_game(table)


def _saved(table: Table, shelf: Shelf, name: str) -> Match[Any]:
    try:
        return Match(shelf.load(name, table.games), table.habits)
    except SaveError as error:
        raise RulesError(str(error)) from error


def _resign(table: Table) -> None:
    _play(table)
    _match(table).resign()


def _edit(table: Table, name: str, key: str, value: str) -> None:
    _play(table)
    _match(table).edit(name, key, value)
