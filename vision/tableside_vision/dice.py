"""What a reader reports about the dice in one frame."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

Frame: TypeAlias = NDArray[np.uint8]
"""Height x width x 3, in OpenCV's blue, green, red order."""


def check_frame(frame: object) -> None:
    if not isinstance(frame, np.ndarray):
        raise TypeError(
            f"a frame is a numpy array, not {type(frame).__name__}: load_picture reads one from a file"
        )
    if frame.ndim != 3 or frame.shape[2] != 3 or frame.dtype != np.uint8 or not frame.size:
        raise ValueError(f"a frame is height x width x 3 bytes, not {frame.shape} of {frame.dtype}")


COLOURS = ("white", "black", "red", "green", "blue", "yellow", "orange", "purple", "other")

SIDES = (6, 8, 10, 12, 20)
"""Of the numbered dice that can be read."""

Doubt: TypeAlias = Literal["unclear", "cocked", "cut-off", "small"]


@dataclass(frozen=True)
class Die:
    """One die's top face; its place and width are in the frame's pixels."""

    value: int
    colour: str
    x: int
    y: int
    size: int
    doubt: Doubt | None = None
    body: tuple[int, int, int] = (0, 0, 0)
    """The face's colour as the camera saw it (blue, green, red), for learning a player's own dice."""
    sides: int | None = None
    """Of a die with numerals, on which a d10's 0 has the value 10. A die with pips has none."""


@dataclass(frozen=True)
class Reading:
    """The dice in a frame, left to right.

    `sure` is false if any die is in doubt, or if something that might be a die could not be read.
    """

    dice: tuple[Die, ...]
    sure: bool
