"""Tells a hand from loose things, among whatever has come into view."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np
from cv2.typing import MatLike

from tableside_vision.dice import Die
from tableside_vision.read.throws.glimpse import Mask

# Lengths are in dice.
HAND_LENGTH = 2.2
"""Anything longer that reaches in from the edge of the view is taken for a hand."""
HAND_REACH = 0.5
DIE_REACH = 1.05
"""From a die's centre to the end of its corners, sides and shadow."""
LOOSE_WIDTH = 0.7
LOOSE_AREA = 0.5

_HALO = 2
"""Pixels of a glimpse by which a change spreads beyond the thing that made it."""
_BORDER = 2


@dataclass(frozen=True)
class Shapes:
    """Works on a glimpse's masks, but takes and gives places in the view's own pixels."""

    scale: float
    die_size: float

    def without(self, mask: Mask, dice: Iterable[Die]) -> Mask:
        rest = mask.copy()
        for die in dice:
            centre = (round(die.x * self.scale), round(die.y * self.scale))
            cv2.circle(rest, centre, round(DIE_REACH * die.size * self.scale) + _HALO, (0,), -1)
        return rest

    def hand(self, arrivals: Mask) -> Mask | None:
        """All that a hand may be hiding or holding, if one is in view."""
        height, width = arrivals.shape
        parts = []
        for outline in self._outlines(arrivals):
            left, top, wide, tall = cv2.boundingRect(outline)
            reaches_in = min(left, top, width - left - wide, height - top - tall) <= _BORDER
            if reaches_in and max(wide, tall) > HAND_LENGTH * self._die + _HALO:
                parts.append(outline)
        if not parts:
            return None
        hand = np.zeros_like(arrivals)
        hull = cv2.convexHull(np.vstack(parts))
        cv2.fillConvexPoly(hand, hull, (255,))
        cv2.polylines(hand, [hull], True, (255,), 2 * math.ceil(HAND_REACH * self._die))
        return hand

    def loose(self, arrivals: Mask, hand: Mask | None) -> list[tuple[float, float]]:
        """The middles of things as big as a die, or bigger, that are clear of the hand."""
        places = []
        for outline in self._outlines(arrivals):
            columns, rows = np.asarray(outline, int).reshape(-1, 2).T
            if hand is not None and hand[rows, columns].any():
                continue
            (x, y), sides, _ = cv2.minAreaRect(outline)
            solid = cv2.contourArea(outline) >= LOOSE_AREA * self._die**2
            if solid and min(sides) >= LOOSE_WIDTH * self._die:
                places.append((x / self.scale, y / self.scale))
        return places

    def cover(self, mask: Mask | None, x: float, y: float, reach: float = 0.5) -> float:
        """The share of a square, reaching so many dice from a place, that is in the mask."""
        if mask is None:
            return 0.0
        column, row, half = round(x * self.scale), round(y * self.scale), max(1, round(reach * self._die))
        square = mask[
            max(row - half, 0) : max(row + half + 1, 0), max(column - half, 0) : max(column + half + 1, 0)
        ]
        return np.count_nonzero(square) / square.size if square.size else 0.0

    @property
    def _die(self) -> float:
        return self.die_size * self.scale

    def _outlines(self, mask: Mask) -> list[MatLike]:
        gap = 2 * max(1, round(self._die / 5)) + 1
        joined = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((gap, gap), np.uint8))
        outlines = cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        return [outline for outline in outlines if len(outline) >= 4]
