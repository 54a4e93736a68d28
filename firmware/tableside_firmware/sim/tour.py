"""Every screen, reached by playing and drawn by the real code."""

import re
from collections.abc import Iterator
from typing import Any

from tableside_firmware.box.box import Box
from tableside_firmware.game import Game, Setup
from tableside_firmware.inputs import AdviceReady, Press
from tableside_firmware.match.batches import Batch
from tableside_firmware.screens.canvas import Screen
from tableside_firmware.screens.lists import MenuScreen
from tableside_firmware.screens.prompt import PromptScreen
from tableside_firmware.sim.hands import FilmedHand, PlainHand
from tableside_firmware.sim.player import SimulatedPlayer
from tableside_firmware.sim.set_up_tour import box_screens
from tableside_firmware.sim.simulated_game import SimulatedGame
from tableside_firmware.sim.tabletops import PlainTabletop
from tableside_firmware.storage.recording import StartUp
from tableside_firmware.storage.settings import Settings
from tableside_firmware.ui.confirm import Confirm
from tableside_rules.game import Choice, End, Roll
from tableside_vision.read.look import Look
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.table import SimulatedTable
from tableside_vision.render.things import ON_THE_STAND, Sheet
from tableside_vision.sheets.raster import raster

SHEET_SIGNS = {
    "cube to move": r"[a-z]+ [A-Z]\w+ to ",
    "cube ticked off": r"✓ .* to ",
    "chosen by cube": r"✓ \w+ \w+$",
    "cube to take off": r"Take ",
    "cube out of place": r"Cube out",
    "half a move": r"Half a move",
    "illegal choice": r"Not .*:",
    "die on the sheet": r"Die on sheet",
}
"""Screens that only come up with a sheet in view, by how one of their lines begins."""

LONG_WAIT = 200
"""After this many throws, one of any size is used."""

Named = Iterator[tuple[str, Screen]]


def screens(game: Game[Any], games_played: int = 10, setup: Setup | None = None) -> dict[str, Screen]:
    """The first screen of each kind. Those of play come from games with that set-up."""
    found: dict[str, Screen] = {}
    for name, screen in (
        *_switching_on(game),
        *_playing(game, games_played, setup or {}),
        *_advice(game, setup or {}),
        *_asides(game),
        *_with_the_sheet(game),
    ):
        found.setdefault(name, screen)
    return found


def _table(
    game: Game[Any], seed: int = 0, camera: bool = True, setup: Setup | None = None, **settings: Any
) -> tuple[Box, SimulatedPlayer]:
    box = Box(
        game,
        StartUp(
            game.name,
            dict(setup or {}),
            seed,
            camera,
            Settings.parse({"dice": game.usual_dice} | settings),
        ),
    )
    return box, SimulatedPlayer(box, box.handle, PlainHand(box.handle), seed)


def _after(box: Box, keys: str) -> Screen:
    for key in keys.split():
        box.handle(Press(key))
    return box.screen()


def _switching_on(game: Game[Any]) -> Named:
    box, _ = _table(game, dice={})
    yield "switched on", box.screen()
    yield "new game", _after(box, "ok")
    yield "set-up being changed", _after(box, "down ok up")
    box, _ = _table(game, dice={})
    yield "show your dice", _after(box, "ok ok")
    owned = [(5, colour) for colour, count in game.usual_dice.items() for _ in range(count)]
    FilmedHand(SimulatedTable(FIRST_TEST_SEED), box.handle).throw(owned)
    yield "dice learnt", box.screen()


def _playing(game: Game[Any], games: int, setup: Setup) -> Named:
    for seed in range(games):
        box, player = _table(game, seed, setup=setup)
        while not player.finished:
            player.act()
            if box.context.match:
                yield _kind(box), box.screen()
                yield from _alternatives(box)
    box, player = _table(game, camera=False, cubes="all")
    yield "box rolls", max(_whole_game(box, player), key=lambda screen: len(screen.lines))
    box, player = _table(game, camera=False, box_rolls_without_camera="dull")
    yield "no camera", _after(box, "ok ok")


def _advice(game: Game[Any], setup: Setup) -> Named:
    box, player = _table(game, setup=setup)
    while game.has_adviser and not player.finished:
        player.act()
        if box.context.match and isinstance(box.context.match.timeline.request, Choice):
            yield "thinking", _from_menu(box, "Advice")
            box.handle(AdviceReady())
            yield "advice", box.screen()
            return


def _whole_game(box: Box, player: SimulatedPlayer) -> Iterator[PromptScreen]:
    while not player.finished:
        player.act()
        if isinstance(screen := box.screen(), PromptScreen):
            yield screen


def _kind(box: Box) -> str:
    assert box.context.match
    match box.context.match.timeline.request:
        case End(result):
            return result
        case Roll(dice):
            return f"throw {' '.join(dice)}"
        case Choice(about):
            return f"{about}, then {' '.join(box.context.match.prompt.default.dice) or 'OK'}"


def _alternatives(box: Box) -> Named:
    match = box.context.match
    if match and isinstance(request := match.timeline.request, Choice):
        rows = match.prompt.rows
        if len(rows) > 1 or len(rows[0]) > 1:
            name = f"{request.about}, up to {'throw' if rows[min(1, len(rows) - 1)][0].dice else 'OK'}"
            yield name, _after(box, "up")
            _after(box, "back" if len(rows) > 1 else "down")


def _asides(game: Game[Any]) -> Named:
    """From a throw of several dice that comes well into a game."""
    box, player = _table(game, seed=2)
    while not (len(player.thrown) > 8 and (batch := _big_throw(box, len(player.thrown)))):
        player.act()
        if player.presses > 10 * LONG_WAIT * (1 + len(player.thrown)):
            return  # it has no dice for the camera
    hand, match = PlainHand(box.handle), box.context.match
    assert match
    colours = [group.colour or "white" for group in batch.groups for _ in range(group.count)]
    right = [(1 + place * 5 % 6, colour) for place, colour in enumerate(colours)]
    for name, dice in (("too many", right * 4), ("wrong colour", [(5, "purple")] * (len(batch.groups) > 1))):
        if dice:
            hand.throw(dice)
            yield name, box.screen()
    hand.show(Look(muddled=True))
    yield "muddled", box.screen()
    hand.throw(right, last="cocked")
    yield "doubt", box.screen()
    box.close_menus()
    yield "typing", _after(box, "ok up ok down")
    box.close_menus()
    hand.throw(right[:1])
    yield "too few", box.screen()
    _after(box, "back")
    hand.throw(right)
    yield "result", box.screen()
    yield "log", _after(box, "hold-back")
    yield "correcting", _after(box, "ok ok")
    box.close_menus()
    yield "undo", _after(box, "back")
    yield "asked first", Confirm(box.context, "Later steps lost: 2", "Correct it?", lambda: None).screen()
    yield game.view_names[0].lower(), _after(box, "hold-up")
    yield game.view_names[1].lower(), _after(box, "down")
    yield "menu", _after(box, "back hold-ok")
    if game.editable(match.timeline.state):
        yield "edit", _from_menu(box, "Edit the game")
        yield "editing", _after(box, "ok ok up")
    yield "settings", _from_menu(box, "Settings")
    start_up = StartUp(game.name, {}, 0, True, box.context.settings)
    yield "resume", Box(game, start_up, resumed=match.timeline).screen()
    yield "save set aside", Box(game, start_up, notices=["Damaged save set aside"]).screen()


def _big_throw(box: Box, throws: int) -> Batch | None:
    """One of mixed colours, if the game has any."""
    batch = box.asking().batch if box.asking().selected else None
    if batch and throws > LONG_WAIT and not any(it.sides != 6 for it in batch.groups):
        return batch
    if not batch or any(it.sides != 6 for it in batch.groups) or batch.count < 2:
        return None
    assert box.context.match
    return batch if len(batch.groups) > 1 or len(box.context.match.timeline.steps) > 40 else None


def _from_menu(box: Box, label: str) -> Screen:
    box.close_menus()
    menu = _after(box, "hold-ok")
    assert isinstance(menu, MenuScreen)
    return _after(box, "down " * [row[0] for row in menu.rows].index(label) + "ok")


def _with_the_sheet(game: Game[Any]) -> Named:
    """The first start, and what a clumsy player comes to see."""
    if (layout := game.sheet_layout({})) is None:
        return
    sheet = Sheet(layout, raster(game.sheet({}), 3), ON_THE_STAND)
    frame, _ = next(SimulatedTable(FIRST_TEST_SEED, (1280, 720), sheet=sheet).wait(1))
    yield from box_screens(game, frame)
    box, _ = _table(game, seed=1)
    tabletop, seen = PlainTabletop(layout, box.handle), list[tuple[str, Screen]]()
    simulated = SimulatedGame(box, box.handle, tabletop, seed=1, clumsy=0.15)

    def note(doing: str) -> None:
        for words in (simulated.shown.caption, *simulated.shown.lines):
            seen.extend((name, box.screen()) for name, sign in SHEET_SIGNS.items() if re.match(sign, words))

    simulated.narrate = note
    simulated.play()
    yield from seen
    tabletop.mark(next(iter(layout.circles)), True)
    yield "pencil marks", _from_menu(box, "Pencil marks")
