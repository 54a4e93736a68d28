"""Everything that can happen to the box, and the one thing that it asks of the camera."""

import math
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from PIL.Image import Image

from tableside_rules.game import Json
from tableside_vision.dice import Frame
from tableside_vision.read.area import Area
from tableside_vision.read.look import Look

Task: TypeAlias = Literal["watch", "aim", "focus", "light"]
SKETCH = (86, 46)
"""The OLED's room for what the camera sees."""


@dataclass(frozen=True)
class Wish:
    """What the camera is to be doing. Any task but `watch` brings views in place of sightings."""

    game: str
    area: Area
    mains_hz: int
    task: Task = "watch"
    idle: bool = field(default=False, compare=False)
    """The box has no use just now for what is seen, so a film may wait. A change of it restarts nothing."""


@dataclass(frozen=True)
class Press:
    """A button ("ok"), a held one ("hold-ok") or a typed digit."""

    key: str


@dataclass(frozen=True)
class Order:
    """From a browser, such as `{"undo": 12}`. pages/orders.py knows them all."""

    details: Json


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


@dataclass(frozen=True)
class CameraNews:
    """A working camera says so each time that it starts to watch afresh."""

    working: bool
    absent: bool = False
    """There has been no camera since the box was switched on."""
    words: str = ""
    """The camera's name, or else the trouble and its mend."""


@dataclass(frozen=True)
class View:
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
class Thought:
    """The page on top has finished thinking. As an input it is recorded, so a replay keeps its timing."""


Input: TypeAlias = Press | Order | Sighting | CameraNews | View | Thought
