"""Tells a hand from loose things, among whatever has come into view."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np
from cv2.typing import MatLike

from tableside_vision.dice import Die
from tableside_vision.read.throws.stencil import Mask, Stencil

# Lengths are in dice.
HAND_LENGTH = 2.6
"""Anything longer that reaches in from the edge of the view is taken for a hand."""
HAND_AREA = 3
HAND_REACH = 0.5
DIE_REACH = 1.05
"""From a die's centre to the end of its corners, sides and shadow."""
NEAR = 0.6
ISLAND = 3.2
LOOSE_WIDTH = 0.7
LOOSE_AREA = 0.5


SOLID = 0.6
"""The share of a neighbourhood that bears traces where a die has come."""
CROWDED = 0.12
NOISE_MULTIPLE = 3
"""A neighbourhood is crowded when that share of it bears traces, over this multiple of the quiet half's."""

_HALO = 2
"""Pixels of a glimpse by which a change spreads beyond the thing that made it."""
TRACE_HALO = 5
_SLIVER = np.ones((5, 5), np.uint8)


@dataclass(frozen=True)
class Shapes:
    """Works on a glimpse's masks, but takes and gives places in the view's own pixels."""

    stencil: Stencil
    die_size: float

    @property
    def scale(self) -> float:
        return self.stencil.scale

    def without(self, mask: Mask, dice: Iterable[Die], halo: int = _HALO) -> Mask:
        rest = mask.copy()
        for die in dice:
            centre = (round(die.x * self.scale), round(die.y * self.scale))
            cv2.circle(rest, centre, round(DIE_REACH * die.size * self.scale) + halo, (0,), -1)
        return rest

    def crowded(self, traces: Mask, share: float = CROWDED) -> Mask:
        """Where traces lie more thickly than noise would put them."""
        # Uneven light leaves traces in the outermost pixels.
        density = cv2.blur(cv2.bitwise_and(traces, self.stencil.inner), (5, 5))
        samples = np.sort(self.stencil.sample(density, 5))
        usual = float(np.mean(samples[: len(samples) // 2 + 1]))
        crowded = cv2.threshold(density, 255 * share + NOISE_MULTIPLE * usual, 255, cv2.THRESH_BINARY)[1]
        return cv2.morphologyEx(crowded, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))

    def hand(self, crowded: Mask, dice: Iterable[Die] = (), unread: Mask | None = None) -> Mask | None:
        """All that a hand may be hiding or holding, if there is more in view than dice account for."""
        beside_dice = np.full_like(crowded, 255) if unread is None else cv2.bitwise_not(unread)
        beside_dice = self.without(beside_dice, dice, TRACE_HALO)
        parts = []
        for outline in self._outlines(crowded):
            length = max(cv2.boundingRect(outline)[2:]) - _HALO
            if length > HAND_LENGTH * self._die and self._at_border(outline):
                inside = cv2.drawContours(np.zeros_like(crowded), [outline], 0, (255,), cv2.FILLED)
                # The ends of several dice's shadows add up, but only in slivers.
                bulk = cv2.morphologyEx(cv2.bitwise_and(inside, beside_dice), cv2.MORPH_OPEN, _SLIVER)
                if cv2.countNonZero(bulk) > HAND_AREA * self._die**2:
                    parts.append(outline)
        if not parts:
            return None
        hand = np.zeros_like(crowded)
        hull = cv2.convexHull(np.vstack(parts))
        cv2.fillConvexPoly(hand, hull, (255,))
        cv2.polylines(hand, [hull], True, (255,), 2 * math.ceil(HAND_REACH * self._die))
        return hand

    def loose(self, arrivals: Mask, hand: Mask | None, *, at_border: bool) -> list[tuple[float, float]]:
        """The middles of things as big as a die, or bigger, that are clear of the hand."""
        places = []
        for outline in self._outlines(arrivals):
            columns, rows = np.asarray(outline, int).reshape(-1, 2).T
            if hand is not None and hand[rows, columns].any():
                continue
            if not at_border and self._at_border(outline):
                continue
            (x, y), sides, _ = cv2.minAreaRect(outline)
            solid = cv2.contourArea(outline) >= LOOSE_AREA * self._die**2
            if solid and min(sides) >= LOOSE_WIDTH * self._die:
                places.append((x / self.scale, y / self.scale))
        return places

    def islands(self, arrivals: Mask) -> Mask:
        """The traces that a die or two could have left. A string of them is as long as a hand."""
        islands = np.zeros_like(arrivals)
        for outline in self._outlines(arrivals):
            sides = cv2.minAreaRect(outline)[1]
            if LOOSE_WIDTH < min(sides) / self._die <= max(sides) / self._die < ISLAND:
                cv2.drawContours(islands, [outline], 0, (255,), cv2.FILLED)
        return cv2.dilate(cv2.subtract(islands, self.stencil.border), _SLIVER, iterations=2)

    def around(self, mask: Mask, dice: Iterable[Die]) -> Mask:
        """Wherever the centre may be of one of these dice, or of a die that shows in the mask."""
        reach = 2 * round(NEAR * self._die) + 1
        near = cv2.dilate(mask, np.ones((reach, reach), np.uint8))
        for die in dice:
            cv2.circle(near, (round(die.x * self.scale), round(die.y * self.scale)), reach // 2, (255,), -1)
        return near

    def cover(self, mask: Mask | None, x: float, y: float, reach: float = 0.5) -> float:
        """The share of a square, reaching so many dice from a place, that is in the mask."""
        if mask is None:
            return 0.0
        column, row, half = round(x * self.scale), round(y * self.scale), round(reach * self._die)
        top, bottom, left, right = np.maximum(
            (row - half, row + half + 1, column - half, column + half + 1), 0
        )
        near = mask[top:bottom, left:right]
        return int(np.count_nonzero(near)) / near.size if near.size else 0.0

    @property
    def _die(self) -> float:
        return self.die_size * self.scale

    def _outlines(self, mask: Mask) -> list[MatLike]:
        gap = 2 * max(1, round(self._die / 5)) + 1
        joined = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((gap, gap), np.uint8))
        outlines = cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
        return [outline for outline in outlines if len(outline) >= 4]

    def _at_border(self, outline: MatLike) -> bool:
        """Of the view or of the sheet."""
        columns, rows = np.asarray(outline, int).reshape(-1, 2).T
        return bool(self.stencil.border[rows, columns].any())
