"""Cut-outs that are drawn once and then moved about, since moving frames must be cheap."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import cv2
import numpy as np
from cv2.typing import MatLike

from tableside_vision.dice import Frame
from tableside_vision.render.dice import Lamp, PlacedDie, draw_dice
from tableside_vision.render.styles import DieStyle

SHUTTER = 1 / 60
"""Seconds."""
SPIN = 1130
"""Degrees a second."""

_POSES = 4
_BAND = 96
"""Rows."""


@dataclass(frozen=True)
class Sprite:
    paint: MatLike | None
    """A shadow has none."""
    clear: MatLike
    """How much of the table shows through, from 0 to 255."""
    centre: complex

    def paste(self, frame: Frame, place: complex, gains: Frame) -> None:
        """`gains` is the light at each pixel of the frame, with 128 for no change."""
        x, y = round((place - self.centre).real), round((place - self.centre).imag)
        for top, bottom, left, right in self._bands:
            top, bottom = max(top, -y), min(bottom, frame.shape[0] - y)
            left, right = max(left, -x), min(right, frame.shape[1] - x)
            if top < bottom and left < right:
                part, under = np.s_[top:bottom, left:right], np.s_[y + top : y + bottom, x + left : x + right]
                patch = frame[under]
                cv2.multiply(patch, self.clear[part], patch, 1 / 255)
                if self.paint is not None:
                    cv2.add(patch, cv2.multiply(self.paint[part], gains[under], scale=1 / 128), patch)

    @cached_property
    def _bands(self) -> list[tuple[int, int, int, int]]:
        """Boxes around all that shows. One box around a slanting arm would be mostly empty."""
        shows, bands = cv2.bitwise_not(cv2.extractChannel(self.clear, 1)), []
        for row in range(0, len(shows), _BAND):
            left, top, width, height = cv2.boundingRect(shows[row : row + _BAND])
            bands.append((row + top, row + top + height, left, left + width))
        return bands


@dataclass(frozen=True)
class Roll:
    """A die on its way from the hand to where it will lie. Times are the table's."""

    die: PlacedDie
    start: complex
    thrown: float
    arrives: float
    stops: float
    """Later than it arrives, if it spins."""

    def at(self, seconds: float) -> tuple[Sprite, complex]:
        die, time = self.die, self.arrives - self.thrown
        way, left = complex(die.x, die.y) - self.start, max(self.arrives - seconds, 0) / time
        pose = (die.seed + int(seconds * 23)) % _POSES
        layers, to_go = _tumbling(die.style, round(die.size / 4) * 4, pose), self.stops - seconds
        side, turn = len(layers), die.turn + SPIN * min(to_go, to_go**1.5)
        turning = cv2.getRotationMatrix2D((side / 2, side / 2), turn, 1)
        layers = cv2.warpAffine(layers, turning, (side, side), borderValue=(0, 0, 0, 255))
        layers = _smeared(layers, way * 2 * left * SHUTTER / time)
        clear = cv2.cvtColor(cv2.extractChannel(layers, 3), cv2.COLOR_GRAY2BGR)
        sprite = Sprite(cv2.cvtColor(layers, cv2.COLOR_BGRA2BGR), clear, complex(side, side) / 2)
        return sprite, self.start + way * (1 - left**2)


@lru_cache(maxsize=128)
def _tumbling(style: DieStyle, size: int, pose: int) -> MatLike:
    """A die between two faces: three channels of a sprite's `paint`, and one of its `clear`."""
    side = math.ceil(size * 2.4)
    value, lean = (2, 3, 5, 6)[pose], 15 + 8 * pose
    die = PlacedDie(value, side / 2, side / 2, size, style, cocked=lean, cocked_towards=100 * pose)
    on_black, on_white = np.zeros((side, side, 3), np.uint8), np.full((side, side, 3), 255, np.uint8)
    for ground in (on_black, on_white):
        draw_dice(ground, [die], lamp=Lamp(height=80))
    return np.dstack([on_black, cv2.subtract(on_white, on_black)[..., 1]])


def _smeared(layer: MatLike, smear: complex) -> MatLike:
    """Blurred along the pixels that it travels while the shutter is open."""
    for step in (smear / 4, smear / 8):
        across, down = round(step.real), round(step.imag)
        ahead, behind = (np.roll(layer, (way * down, way * across), (0, 1)) for way in (1, -1))
        layer = cv2.addWeighted(ahead, 0.5, behind, 0.5, 0)
    return layer
