"""Cut-outs that are drawn once and then moved about, since moving frames must be cheap."""

import math
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from cv2.typing import MatLike

from tableside_vision.dice import Frame
from tableside_vision.render.dice import Lamp, PlacedDie, draw_dice
from tableside_vision.render.styles import Colour, DieStyle

TUMBLING_POSES = 6

_WHITE = (255, 255, 255)

# A hand is modelled in dice, with its palm at the origin and its fingers up the picture.
# Each limb is two ends and the radius at each.
_Limb = tuple[tuple[float, float], tuple[float, float], float, float]
_PALM: tuple[_Limb, ...] = (
    ((-0.8, -1.0), (-0.3, 1.6), 1.35, 1.4),
    ((0.9, -0.8), (0.3, 1.6), 1.3, 1.4),
)
_OPEN: tuple[_Limb, ...] = (
    ((-1.55, -1.7), (-2.0, -5.1), 0.56, 0.42),
    ((-0.45, -1.9), (-0.55, -5.7), 0.56, 0.44),
    ((0.65, -1.8), (0.85, -5.3), 0.54, 0.42),
    ((1.65, -1.4), (2.2, -4.1), 0.5, 0.37),
    ((-1.3, 1.2), (-3.6, -1.5), 0.95, 0.48),
)
_CLOSED: tuple[_Limb, ...] = (
    ((-1.55, -1.7), (-1.6, -3.0), 0.58, 0.54),
    ((-0.45, -1.9), (-0.48, -3.3), 0.58, 0.55),
    ((0.65, -1.8), (0.64, -3.1), 0.56, 0.53),
    ((1.65, -1.4), (1.65, -2.6), 0.52, 0.48),
    ((-1.3, 1.2), (-2.6, -1.7), 0.95, 0.5),
)
_HAND_REACH = (5.5, 7.5)
"""From the palm to the side and to the top of a hand's sprite, shadow included."""
_HAND_DETAIL = 16
"""Pixels to a die. A hand is nearer the lens than the table is, and out of focus."""


@dataclass(frozen=True)
class Sprite:
    paint: MatLike
    clear: MatLike
    """How much of the table shows through, from 0 to 255. Shadows are in here."""
    centre: tuple[float, float]

    def paste(self, frame: Frame, x: float, y: float) -> None:
        left, top = round(x - self.centre[0]), round(y - self.centre[1])
        height, width = self.paint.shape[:2]
        patch = frame[max(top, 0) : max(top + height, 0), max(left, 0) : max(left + width, 0)]
        if patch.size:
            part = np.s_[max(-top, 0) :, max(-left, 0) :]
            fits = np.s_[: patch.shape[0], : patch.shape[1]]
            behind = cv2.multiply(patch, self.clear[part][fits], scale=1 / 255)
            patch[:] = cv2.add(behind, self.paint[part][fits])

    def in_motion(self, turn: float, smear: complex) -> "Sprite":
        """Turned by so many degrees, and blurred along the pixels it travels while the shutter is open."""
        size = self.paint.shape[1], self.paint.shape[0]
        paints, clears = [], []
        for moment in (-0.5, -0.17, 0.17, 0.5):
            move = np.asarray(cv2.getRotationMatrix2D(self.centre, turn, 1), float)
            move[:, 2] += (smear.real * moment, smear.imag * moment)
            paints.append(cv2.warpAffine(self.paint, move, size))
            clears.append(cv2.warpAffine(self.clear, move, size, borderValue=_WHITE))
        return Sprite(_average(paints), _average(clears), self.centre)


@lru_cache(maxsize=128)
def tumbling_die(style: DieStyle, size: float, pose: int) -> Sprite:
    """A die between two faces."""
    side = math.ceil(size * 2.6)
    die = PlacedDie(pose + 1, side / 2, side / 2, size, style, cocked=15 + 5 * pose, cocked_towards=70 * pose)
    on_black, on_white = np.zeros((side, side, 3), np.uint8), np.full((side, side, 3), 255, np.uint8)
    for ground in (on_black, on_white):
        draw_dice(ground, [die], lamp=Lamp(height=80))
    return Sprite(on_black, cv2.subtract(on_white, on_black), (side / 2, side / 2))


@lru_cache(maxsize=4)
def hand(skin: Colour, die_size: float, arm: float, closed: bool) -> Sprite:
    """A hand seen from above, on an arm that runs `arm` pixels down the picture."""
    length = arm / die_size
    origin = np.array(_HAND_REACH)
    shape = (round((origin[1] + length) * _HAND_DETAIL), round(2 * origin[0] * _HAND_DETAIL))
    heights = np.zeros(shape, np.float32)
    forearm: _Limb = ((0, 2.0), (0.08 * length, length + 3), 1.55, 2.3)
    for start, end, first, last in (*_PALM, forearm, *(_CLOSED if closed else _OPEN)):
        limb = np.zeros(shape, np.uint8)
        for centre, radius in zip(np.linspace(start, end, 80), np.linspace(first, last, 80), strict=True):
            x, y = (centre + origin) * _HAND_DETAIL
            cv2.circle(limb, (round(x), round(y)), round(radius * _HAND_DETAIL), (255,), -1)
        heights = np.maximum(heights, np.sqrt(cv2.distanceTransform(limb, cv2.DIST_L2, 5) / _HAND_DETAIL))
    cover = cv2.GaussianBlur((heights > 0).astype(np.float32), (0, 0), 0.7)
    rounded = cv2.GaussianBlur(heights, (0, 0), 2.5)
    slope = np.gradient(rounded, axis=0) + np.gradient(rounded, axis=1)
    shade = np.clip(0.72 + 0.22 * np.minimum(rounded, 1.1) + 1.3 * slope, 0.45, 1.1)
    shadow = cv2.GaussianBlur(np.roll(cover, _HAND_DETAIL // 2, axis=1), (0, 0), _HAND_DETAIL * 0.4)
    paint = cv2.convertScaleAbs((shade * cover)[..., None] * np.array(skin, np.float32))
    clear = cv2.cvtColor(
        cv2.convertScaleAbs((1 - cover) * (1 - 0.35 * shadow), alpha=255), cv2.COLOR_GRAY2BGR
    )
    zoom = die_size / _HAND_DETAIL
    paint, clear = (cv2.resize(layer, None, fx=zoom, fy=zoom) for layer in (paint, clear))
    return Sprite(paint, clear, (origin[0] * die_size, origin[1] * die_size))


def _average(four: list[MatLike]) -> MatLike:
    first, second = (
        cv2.addWeighted(four[0], 0.5, four[1], 0.5, 0),
        cv2.addWeighted(four[2], 0.5, four[3], 0.5, 0),
    )
    return cv2.addWeighted(first, 0.5, second, 0.5, 0)
