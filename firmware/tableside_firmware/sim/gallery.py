"""Every screen, reached by playing and drawn by the real code."""

from collections.abc import Iterator, Mapping
from typing import Any

from PIL import Image

from tableside_firmware.core.batches import next_batch
from tableside_firmware.core.inputs import Press
from tableside_firmware.core.recording import Opening
from tableside_firmware.core.settings import Settings
from tableside_firmware.pages.box import Box
from tableside_firmware.pages.confirm import Confirm
from tableside_firmware.pages.game import Game
from tableside_firmware.screens.canvas import Screen
from tableside_firmware.screens.font import MEDIUM
from tableside_firmware.screens.prompt import PromptScreen
from tableside_firmware.sim.hands import FilmedHand, PlainHand
from tableside_firmware.sim.player import DICE, SimulatedPlayer
from tableside_hardware.display import HEIGHT, WIDTH
from tableside_rules.game import Choice, End, Roll
from tableside_vision.read.throws import Look
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.table import SimulatedTable

GAMES_PLAYED = 10
GLOW, GLASS, PAPER, INK = (190, 230, 255), (8, 10, 14), (40, 44, 52), (200, 200, 200)

Named = Iterator[tuple[str, Screen]]


def screens(game: Game[Any]) -> dict[str, Screen]:
    """The first screen of each kind."""
    found: dict[str, Screen] = {}
    for name, screen in (*_switching_on(game), *_playing(game), *_asides(game)):
        found.setdefault(name, screen)
    return found


def enlarged(picture: Image.Image, scale: int) -> Image.Image:
    """As on the panel, with a dark border."""
    lit = picture.resize((WIDTH * scale, HEIGHT * scale), Image.Resampling.NEAREST)
    panel = Image.new("RGB", (lit.width + 4 * scale, lit.height + 4 * scale), GLASS)
    panel.paste(GLOW, (2 * scale, 2 * scale), lit)
    return panel


def contact_sheet(pictures: Mapping[str, Image.Image], columns: int = 5) -> Image.Image:
    width, height = (side + 24 for side in next(iter(pictures.values())).size)
    sheet = Image.new("RGB", (columns * width, -(-len(pictures) // columns) * height + 8), PAPER)
    for number, (name, picture) in enumerate(pictures.items()):
        x, y = number % columns * width + 12, number // columns * height + 22
        sheet.paste(picture, (x, y))
        for place, letter in enumerate(name):
            sheet.paste(INK, (x + MEDIUM.measure(name[:place]), y - 13), MEDIUM.glyph(letter))
    return sheet


def _table(
    game: Game[Any], seed: int = 0, camera: bool = True, **settings: Any
) -> tuple[Box, SimulatedPlayer]:
    box = Box(game, Opening(game.name, {}, seed, camera, Settings.parse({"dice": DICE} | settings)))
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
    yield "show your dice", _after(box, "back up ok")
    owned = [(5, colour) for colour, count in DICE.items() for _ in range(count)]
    FilmedHand(SimulatedTable(FIRST_TEST_SEED), box.handle).throw(owned)
    yield "dice learnt", box.screen()


def _playing(game: Game[Any]) -> Named:
    for seed in range(GAMES_PLAYED):
        box, player = _table(game, seed)
        while not player.finished:
            player.act()
            if box.table.match:
                yield _kind(box), box.screen()
                yield from _alternatives(box)
    box, player = _table(game, camera=False, cubes="all")
    yield "box rolls", max(_whole_game(box, player), key=lambda screen: len(screen.lines))
    box, player = _table(game, camera=False, box_rolls_without_camera="dull")
    yield "no camera", _after(box, "ok ok")


def _whole_game(box: Box, player: SimulatedPlayer) -> Iterator[PromptScreen]:
    while not player.finished:
        player.act()
        if isinstance(screen := box.screen(), PromptScreen):
            yield screen


def _kind(box: Box) -> str:
    assert box.table.match
    match box.table.match.history.request:
        case End(result):
            return result
        case Roll(dice):
            return f"throw {' '.join(dice)}"
        case Choice(about):
            return f"{about}, then {' '.join(box.table.match.prompt.default.dice) or 'OK'}"


def _alternatives(box: Box) -> Named:
    match = box.table.match
    if match and isinstance(request := match.history.request, Choice):
        rows = match.prompt.rows
        if len(rows) > 1 or len(rows[0]) > 1:
            name = f"{request.about}, up to {'throw' if rows[min(1, len(rows) - 1)][0].dice else 'OK'}"
            yield name, _after(box, "up")
            _after(box, "back" if len(rows) > 1 else "down")


def _asides(game: Game[Any]) -> Named:
    """From the first throw of mixed colours that comes well into a game."""
    box, player = _table(game, seed=2)
    while not (len(player.thrown) > 30 and _mixed_throw(box)):
        player.act()
    hand, match = PlainHand(box.handle), box.table.match
    assert match
    batch = next_batch(match.prompt.default, game.purposes, DICE)
    colours = [str(group.colour) for group in batch.groups for _ in range(group.count)]
    right = [(1 + place * 5 % 6, colour) for place, colour in enumerate(colours)]
    for name, dice in (("too many", right * 2), ("wrong colour", [(5, "yellow")])):
        hand.throw(dice)
        yield name, box.screen()
    hand.show(Look(muddled=True))
    yield "muddled", box.screen()
    hand.throw(right, last="cocked")
    yield "doubt", box.screen()
    _after(box, "back " * len(right))
    hand.throw(right[:1])
    yield "too few", box.screen()
    yield "typing", _after(box, "ok up ok down")
    _after(box, "back back back")
    hand.throw(right)
    yield "result", box.screen()
    yield "log", _after(box, "hold-back")
    yield "correcting", _after(box, "ok ok")
    yield "undo", _after(box, "back back back back")
    yield "asked first", Confirm(box.table, "Later steps lost: 2", "Correct it?", lambda: None).screen()
    yield game.view_names[0].lower(), _after(box, "hold-up")
    yield game.view_names[1].lower(), _after(box, "down")
    yield "menu", _after(box, "back hold-ok")
    yield "edit", _after(box, "down down down ok")
    yield "editing", _after(box, "ok ok up")
    yield "settings", _after(box, "back back back down ok")
    opening = Opening(game.name, {}, 0, True, box.table.settings)
    yield "resume", Box(game, opening, resumed=match.history).screen()
    yield "save set aside", Box(game, opening, notices=["Damaged save set aside"]).screen()


def _mixed_throw(box: Box) -> bool:
    match = box.table.match
    return match is not None and len(match.prompt.default.dice) > 2
