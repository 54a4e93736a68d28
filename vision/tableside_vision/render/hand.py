"""A player's hand and arm, seen from above: where they are at any moment, and what they look like."""

import cmath
import math
from collections.abc import Sequence
from functools import lru_cache

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import ArrayLike, NDArray

from tableside_vision.render.cube import Floats
from tableside_vision.render.dice import Lamp
from tableside_vision.render.sprites import Sprite
from tableside_vision.render.styles import Colour

Places = NDArray[np.complex128]

UNIT = 17
"""Millimetres to the unit of every length here but places, which are pixels as complex numbers."""
RAISED, LYING = 7.0, 3.5
"""Heights above the table, which set how far off the shadow falls."""
FINGERTIPS = 6.2
"""From the palm, when the hand is open."""

# The palm is at the origin and the fingers point up the picture. A limb is two ends and the radius at each.
_Limb = tuple[complex, complex, float, float]
_ARM: tuple[_Limb, ...] = (
    (-0.8 - 1j, -0.3 + 1.6j, 1.35, 1.4),
    (0.9 - 0.8j, 0.3 + 1.6j, 1.3, 1.4),
    (2j, 1 + 14j, 1.55, 2.3),
    (1 + 14j, 2 + 30j, 2.3, 2.4),
)
_OPEN: tuple[_Limb, ...] = (
    (-1.55 - 1.7j, -2 - 5.1j, 0.56, 0.42),
    (-0.45 - 1.9j, -0.55 - 5.7j, 0.56, 0.44),
    (0.65 - 1.8j, 0.85 - 5.3j, 0.54, 0.42),
    (1.65 - 1.4j, 2.2 - 4.1j, 0.5, 0.37),
    (-1.3 + 1.2j, -3.6 - 1.5j, 0.95, 0.48),
)
_CLOSED: tuple[_Limb, ...] = (
    (-1.55 - 1.7j, -1.6 - 3j, 0.58, 0.54),
    (-0.45 - 1.9j, -0.48 - 3.3j, 0.58, 0.55),
    (0.65 - 1.8j, 0.64 - 3.1j, 0.56, 0.53),
    (1.65 - 1.4j, 1.65 - 2.6j, 0.52, 0.48),
    (-1.3 + 1.2j, -2.6 - 1.7j, 0.95, 0.5),
)
_MODEL_SIZE, _MODEL_PALM = 13 + 38j, 6.5 + 8j
_DETAIL = 12
"""Pixels to a unit. A hand is nearer the lens than the table is, and out of focus."""
_TREMOR = 0.07
_TREMOR_RATES = np.array([1.1, -2.7, 5.3, -8.9])
"""Radians a second."""


class Hand:
    def __init__(self, size: tuple[int, int], unit: float, skin: Colour, side: float) -> None:
        """`unit` is in pixels."""
        self.unit, self.side, self.closed = unit, side, False
        self._size, self._skin = size, skin
        self._start: tuple[complex, float] | None = None
        self._end: tuple[complex, float] = 0j, RAISED
        self._began = self._arrives = 0.0
        self._leaving = False

    def offset(self, units: complex) -> complex:
        """In pixels, of a step that is given for a hand whose arm runs down the picture."""
        return units * cmath.rect(self.unit, math.radians(self.side - 90))

    def palm(self, seconds: float) -> complex | None:
        """None while it is out of view."""
        return pose[0] if (pose := self._pose(seconds)) else None

    def edge(self, place: complex, beyond: float = 0) -> complex:
        """Where an arm that reaches to this place crosses the edge of the view, or a line beyond it."""
        way, rim = self.offset(1j), beyond * self.unit
        axes = zip((place.real, place.imag), (way.real, way.imag), self._size, strict=True)
        steps = [
            ((end + rim if step > 0 else -rim) - at) / step for at, step, end in axes if abs(step) > 1e-6
        ]
        return place + way * min(steps)

    def move(self, palm: complex | None, began: float, seconds: float, height: float = RAISED) -> None:
        """From wherever it is when it has `began`; None is out of view, shadow and all."""
        self._start = self._pose(began) or (None if palm is None else (self._outside(palm), RAISED))
        if self._start:
            self._end = self._outside(self._start[0]) if palm is None else palm, height
        self._began, self._arrives, self._leaving = began, began + seconds, palm is None

    def clearance(self, palm: ArrayLike, places: ArrayLike) -> Floats:
        """How many pixels each place would be from the open hand and its arm; negative under them."""
        points, gaps = np.subtract(places, palm) / self.offset(1), []
        for start, end, first, last in (*_ARM, *_OPEN):
            along = ((points - start) / (end - start)).real.clip(0, 1)
            gaps.append(np.abs(points - start - along * (end - start)) - first - along * (last - first))
        return np.asarray(np.min(gaps, axis=0) * self.unit)

    def furthest(self, aims: Sequence[complex] | Places, obstacles: ArrayLike) -> complex:
        """The palm when it has reached as far into the view as it can, towards any aim, and hides nothing."""
        edges, step = np.array([*map(self.edge, aims)]), self.offset(-1j)
        steps = np.arange(-FINGERTIPS - 2, 25)[:, None]
        palms = edges + step * np.minimum(steps, ((aims - edges) / step).real)
        free = np.logical_and.accumulate(
            self.clearance(palms[..., None], obstacles).min(-1) > 0.8 * self.unit
        )
        return complex(palms.flat[np.argmax(np.where(free, ((palms - edges) / step).real, -math.inf))])

    def at(self, seconds: float, lamp: Lamp) -> list[tuple[Sprite, complex]]:
        """Its shadow and itself, which are never quite still. The lamp's direction is the picture's."""
        if not (pose := self._pose(seconds)):
            return []
        sways = np.exp(1j * _TREMOR_RATES * seconds) / np.abs(_TREMOR_RATES) ** 0.5
        palm, height = pose[0] + _TREMOR * self.unit * sways.sum(), pose[1] + 3 * _TREMOR * sways.sum().real
        length = height * min(1, 0.2 + 1 / math.tan(math.radians(lamp.height)))
        shadow, hand = _sprites(self._skin, self.unit, self.side, self.closed, 0.9 * (1 - lamp.ambient))
        return [(shadow, palm - cmath.rect(length * self.unit, math.radians(lamp.direction))), (hand, palm)]

    def _outside(self, place: complex) -> complex:
        return self.edge(place, FINGERTIPS + RAISED / 2)

    def _pose(self, seconds: float) -> tuple[complex, float] | None:
        """The palm's place and height."""
        if seconds > self._arrives - 1e-6 or not self._start:
            return self._end if self._start and not self._leaving else None
        done = math.sin((seconds - self._began) / (self._arrives - self._began) * math.pi / 2) ** 2
        (palm, height), (last_palm, last_height) = self._start, self._end
        return palm + (last_palm - palm) * done, height + (last_height - height) * done


@lru_cache(maxsize=4)
def _sprites(skin: Colour, unit: float, side: float, closed: bool, darkness: float) -> tuple[Sprite, Sprite]:
    """The shadow and the hand."""
    cover, shade = _model(closed)
    turn = cmath.rect(1, math.radians(side - 90))
    corners = np.array([0, _MODEL_SIZE.real, 1j * _MODEL_SIZE.imag, _MODEL_SIZE]) * _DETAIL * turn
    origin = -complex(corners.real.min(), corners.imag.min())
    size = round(np.ptp(corners.real)), round(np.ptp(corners.imag))
    turning = np.array([(turn.real, -turn.imag, origin.real), (turn.imag, turn.real, origin.imag)])
    zoom, palm = unit / _DETAIL, (origin / _DETAIL + _MODEL_PALM * turn) * unit

    def layer(levels: MatLike, colour: Colour = (255, 255, 255)) -> MatLike:
        turned = cv2.warpAffine(levels, turning, size)
        return cv2.resize(
            cv2.merge([cv2.convertScaleAbs(turned, alpha=it) for it in colour]), None, None, zoom, zoom
        )

    shadow = layer(cv2.GaussianBlur(cover * darkness, (0, 0), 0.7 * _DETAIL))
    hand = Sprite(layer(cover * shade, skin), cv2.bitwise_not(layer(cover)), palm)
    return Sprite(None, cv2.bitwise_not(shadow), palm), hand


@lru_cache(maxsize=2)
def _model(closed: bool) -> tuple[Floats, Floats]:
    """How much of each pixel it covers, and how bright it is there."""
    heights = np.zeros((round(_MODEL_SIZE.imag * _DETAIL), round(_MODEL_SIZE.real * _DETAIL)), np.float32)
    for start, end, first, last in (*_ARM, *(_CLOSED if closed else _OPEN)):
        limb = np.zeros(heights.shape, np.uint8)
        centres = (np.linspace(start, end, 80) + _MODEL_PALM) * _DETAIL
        for centre, radius in zip(centres, np.linspace(first, last, 80) * _DETAIL, strict=True):
            cv2.circle(limb, (round(centre.real), round(centre.imag)), round(radius), (255,), -1)
        heights = np.maximum(heights, np.sqrt(cv2.distanceTransform(limb, cv2.DIST_L2, 5) / _DETAIL))
    cover = cv2.GaussianBlur((heights > 0).astype(np.float32), (0, 0), 0.8)
    rounded = cv2.GaussianBlur(heights, (0, 0), 0.15 * _DETAIL)
    slope = (np.gradient(rounded, axis=0) + np.gradient(rounded, axis=1)) * _DETAIL
    shade = np.clip(0.72 + 0.22 * np.minimum(rounded, 1.1) + 0.08 * slope, 0.45, 1.1)
    return np.asarray(cover, np.float32), np.asarray(shade, np.float32)
