"""The box at one moment, as values that never change. Taking one is all that the page costs the loop."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from PIL.Image import Image

from tableside_firmware.box.box import Box
from tableside_firmware.camera.dice_colours import with_throw
from tableside_firmware.game import Game, Setup
from tableside_firmware.inputs import CameraRequest, Input, Sighting
from tableside_firmware.match.asking import Asking, Cues
from tableside_firmware.screens.canvas import Screen
from tableside_firmware.storage.settings import Settings
from tableside_firmware.storage.timeline import Step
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
    content_mistakes: Sequence[str]
    state: Any
    asking: Asking
    cues: Cues
    in_menu: bool
    told_from: int
    """The first of the steps that make up what has just happened."""
    has_camera: bool
    camera_trouble: str
    frame_size: tuple[int, ...] | None
    sheet: SheetReading | None
    lying: Lying | None


def snapshot(box: Box, picture: Image, happened: Input | None, before: Snapshot | None) -> Snapshot:
    screen, context, asking = box.screen(), box.context, box.asking()
    try:
        match, state, cues = context.match, context.match and context.match.state_at(), box.cues()
    except Exception:  # the OLED offers a way out of a position that its game cannot show
        match, state, cues = None, None, Cues("Use the buttons.")
    seen = happened if isinstance(happened, Sighting) else None
    taken = Snapshot(
        picture,
        screen,
        context.games,
        dict(context.setups),
        context.game,
        match.timeline.setup if match else context.setup,
        context.settings,
        match,
        match.timeline.save_name if match else "",
        tuple(match.timeline.steps) if match else (),
        tuple(match.timeline.undone) if match else (),
        bool(match and match.over),
        context.files.unsaved,
        context.start_up.content_mistakes,
        state,
        asking=asking,
        cues=cues,
        in_menu=box.in_menu,
        told_from=match.latest if match else 0,
        has_camera=context.camera.present,
        camera_trouble=context.camera.trouble,
        frame_size=seen.frame.shape[1::-1] if seen else before.frame_size if before else None,
        sheet=context.camera.sheet,
        lying=None,
    )
    gone = context.camera.trouble or asking.typing or (seen and (seen.look.cleared or seen.look.muddled))
    return (
        taken
        if gone or not before
        else replace(taken, lying=_lying(seen, before, taken, box.camera_request()))
    )


def _lying(seen: Sighting | None, before: Snapshot, now: Snapshot, request: CameraRequest) -> Lying | None:
    thrown = with_throw(seen, request).throw if seen and not seen.late else None
    lying = Lying(thrown.dice) if thrown else before.lying
    if lying is None or now.match is not before.match:
        return None
    if lying.step is not None:
        return lying if lying.step < len(now.steps) else None
    if thrown or before.asking.entry:
        for number in range(len(before.steps), len(now.steps)):
            if now.steps[number].thrown:
                return replace(lying, step=number, played=now.steps[number].dice)
    return lying
