"""Everything that can happen to the box, and the one thing that it asks of the camera."""

import math
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from PIL.Image import Image

from tableside_rules.game import Json
from tableside_vision.dice import Die, Frame, Reading
from tableside_vision.read.area import Area
from tableside_vision.read.look import Look

Task: TypeAlias = Literal["watch", "aim", "focus", "light"]
SKETCH = (86, 46)
"""The OLED's room for what the camera sees."""


@dataclass(frozen=True)
class CameraRequest:
    """What the camera is to be doing. Any task but `watch` brings views in place of sightings.

    A request that differs from the last starts the watcher afresh, unless only the last three fields do.
    """

    game: str
    area: Area
    mains_hz: int
    task: Task = "watch"
    idle: bool = field(default=False, compare=False)
    """The box has no use just now for what is seen, so a film may wait."""
    palette: str = field(default="", compare=False)
    """The colours of the player's dice, as the settings keep them."""
    learning: bool = field(default=False, compare=False)
    """The next throw is of all the player's dice, and is to give a new palette."""


@dataclass(frozen=True)
class Press:
    """A button ("ok"), a held one ("hold-ok") or a typed digit."""

    key: str


@dataclass(frozen=True)
class Order:
    """From a browser, such as `{"undo": 12}`. box/orders.py knows them all."""

    details: Json


@dataclass(frozen=True)
class Throw(Reading):
    """With its dice named by the colours that the player owns."""

    palette: str = ""
    """One that was learnt from it."""
    picked_up: tuple[Die, ...] = ()
    left: tuple[Die, ...] = ()
    """As in its `Look`."""


@dataclass(frozen=True)
class Correction:
    """What a throw really showed, by the player's word. It is known by its `Sighting`'s time."""

    seconds: float
    values: list[int]


@dataclass(frozen=True)
class Sighting:
    """A frame that matters, at the camera's time, and what was made of it."""

    frame: Frame
    seconds: float
    look: Look
    lying_since: float = math.inf
    """When the dice of a throw were first seen, by `time.monotonic`."""
    late: bool = False
    """The player moved the game on before this throw had been read, so it answers nothing."""
    throw: Throw | None = None

    @property
    def throw_frame(self) -> Frame:
        return self.frame if self.look.throw_frame is None else self.look.throw_frame


@dataclass(frozen=True)
class CameraNews:
    """A working camera says so each time that it starts to watch afresh."""

    working: bool
    absent: bool = False
    """There has been no camera since the box was switched on."""
    words: str = ""
    """The camera's name, or else the trouble and its mend."""


@dataclass(frozen=True)
class SetUpView:
    """What the camera sees while it is being set up. Places are fractions of the frame's sides."""

    task: Task
    hint: str = ""
    """What most needs putting right."""
    corners: tuple[tuple[float, float], ...] = ()
    """Of the sheet, which may reach out of the frame."""
    sharpness: float | None = None
    """From 0 to 1. None if there is nothing to judge it by."""
    adjustable: bool = False
    motorised: bool = False
    locked_hz: int = 0
    """The mains frequency that the exposure is locked to, if it is."""
    sketch: Image | None = None
    """The outlines in the frame, at the OLED's size."""


@dataclass(frozen=True)
class AdviceReady:
    """The adviser has finished. As an input it is recorded, so a replay keeps its timing."""

    led_to: Json | None = None
    """In a replay, the position after the advice was taken. Another release's adviser may think otherwise."""


Input: TypeAlias = Press | Order | Sighting | CameraNews | SetUpView | AdviceReady
