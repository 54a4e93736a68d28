"""The box at one moment, as values that never change. Taking one is all that the page costs the loop."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from PIL.Image import Image

from tableside_firmware.core.batches import Batch
from tableside_firmware.core.history import Step
from tableside_firmware.core.inputs import Input, Sighting
from tableside_firmware.core.settings import Settings
from tableside_firmware.pages.box import Box
from tableside_firmware.pages.confirm import Confirm
from tableside_firmware.pages.dice_entry import DiceEntry, Slot, TypeDice
from tableside_firmware.pages.game import Game, Setup
from tableside_firmware.pages.play import Play
from tableside_firmware.pages.show_dice import ShowDice
from tableside_firmware.screens.canvas import Screen
from tableside_rules.game import Dice
from tableside_vision.cubes import SheetReading
from tableside_vision.dice import Die


@dataclass(frozen=True)
class Lying:
    """A throw that is still in view, and the step that it became, if any."""

    dice: tuple[Die, ...]
    step: int | None = None
    played: Dice | None = None
    """That step's dice before any correction."""


@dataclass(frozen=True)
class Snapshot:
    picture: Image
    screen: Screen
    games: Mapping[str, Game[Any]]
    setups: Mapping[str, Setup]
    game: Game[Any]
    setup: Setup
    settings: Settings
    match: object
    """Only to tell one game from the next."""
    save: str
    steps: tuple[Step[Any], ...]
    undone: tuple[Step[Any], ...]
    over: bool
    unsaved: str
    question: str
    """What the box wants a yes or a no to."""
    content_mistakes: Sequence[str]
    state: Any
    asking: object
    """It differs whenever the same answer could mean something else."""
    batch: Batch | None
    wants_all_dice: bool
    entry: tuple[Slot, ...]
    """The dice that are being typed or checked."""
    refused: bool
    has_camera: bool
    camera_trouble: str
    frame_size: tuple[int, ...] | None
    sheet: SheetReading | None
    lying: Lying | None


def snapshot(box: Box, picture: Image, happened: Input | None, before: Snapshot | None) -> Snapshot:
    screen, table = box.screen(), box.table
    match, page = table.match, table.pages[-1]
    now = table.pages[0].now if isinstance(table.pages[0], Play) else None
    seen = happened if isinstance(happened, Sighting) else None
    taken = Snapshot(
        picture,
        screen,
        table.games,
        dict(table.setups),
        table.game,
        match.history.setup if match else table.setup,
        table.settings,
        match,
        match.history.save_name if match else "",
        tuple(match.history.steps) if match else (),
        tuple(match.history.undone) if match else (),
        bool(match and match.over),
        table.unsaved,
        page.words if isinstance(page, Confirm) else "",
        table.content_mistakes,
        match.state_at() if match else None,
        asking=(box.progress, page, now and (now.row, now.column, now.refused)),
        batch=now.batch if now and isinstance(page, Play | DiceEntry) else None,
        wants_all_dice=isinstance(page, ShowDice),
        entry=tuple(replace(slot) for slot in page.slots) if isinstance(page, DiceEntry) else (),
        refused=bool(now and now.refused and isinstance(page, Play)),
        has_camera=table.has_camera,
        camera_trouble=table.camera_trouble,
        frame_size=seen.frame.shape[1::-1] if seen else before.frame_size if before else None,
        sheet=table.sheet,
        lying=None,
    )
    gone = (
        table.camera_trouble
        or isinstance(page, TypeDice)
        or (seen and (seen.look.cleared or seen.look.muddled))
    )
    return taken if gone or not before else replace(taken, lying=_lying(seen, before, taken))


def _lying(seen: Sighting | None, before: Snapshot, now: Snapshot) -> Lying | None:
    thrown = seen.look.throw if seen and not seen.late else None
    if seen and thrown and (palette := now.settings.learnt_colours):
        thrown = palette.apply(seen.frame, thrown)
    lying = Lying(thrown.dice) if thrown else before.lying
    if lying is None or now.match is not before.match:
        return None
    if lying.step is not None:
        return lying if lying.step < len(now.steps) else None
    if thrown or before.entry:
        for number in range(len(before.steps), len(now.steps)):
            if now.steps[number].thrown:
                return replace(lying, step=number, played=now.steps[number].dice)
    return lying
