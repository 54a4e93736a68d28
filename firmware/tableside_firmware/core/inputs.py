"""Everything that can happen to the box."""

from dataclasses import dataclass
from typing import TypeAlias

from tableside_vision.dice import Frame
from tableside_vision.read.throws import Look


@dataclass(frozen=True)
class Press:
    """A button ("ok"), a held one ("hold-ok") or a typed digit."""

    key: str


@dataclass(frozen=True)
class Sighting:
    """A frame that matters, at the camera's time, and what was made of it."""

    frame: Frame
    seconds: float
    look: Look


@dataclass(frozen=True)
class CameraNews:
    working: bool


Input: TypeAlias = Press | Sighting | CameraNews
